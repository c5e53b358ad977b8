// A room's life, long enough to fill the journal, with what the prop held around each flash operation.
import { expect } from "vitest";
import type { BoardName } from "../../../firmware/boards/index.ts";
import type { Bench } from "../../../sim/bench/bench.ts";
import type { Step } from "../../../sim/bench/steps.ts";
import { messagesIn } from "../../../sim/bench/lines.ts";
import { tappedBench, type Operation } from "./cuts.ts";

/** Longer than a boot or a command that has to erase. */
export const STALL_MS = 2500;
const FULL_SETTINGS = [
  ...["volume 21", "brightness 100", "tempo 110", "colorblind on", "wordlights on", "stages 3"],
  ...["level stumbles", "time-limit 14400", "seed 4294967295", `name ${"crypt".repeat(6)}`],
];
const NETWORK_SETTINGS = ["mqtt-user", "mqtt-password", "wifi-password"].map(
  (name) => `${name} ${"secret".repeat(10)}`,
);

/** The erase that follows a game can fall on any command. */
export function ask(bench: Bench, command: string): any {
  bench.step({ send: command });
  for (let waitedMs = 0; waitedMs < STALL_MS; waitedMs += 200) {
    const reply = messagesIn(bench.step({ wait: 200 })).find(({ type }) => type === command);
    if (reply) return reply;
  }
  throw new Error(`${command} got no reply`);
}

/** All that a power cut must leave as it is, and the clock. */
export function keptBy(bench: Bench) {
  const { game, seed, level, stage, stages, strikes, result, started, ...status } = ask(
    bench,
    "status",
  );
  const { strikeLimit, timeLimit, unlocked, colorblind, wordlights, phase, seconds } = status;
  const { initial, flashes } = ask(bench, "position");
  return {
    kept: {
      ...{ game, seed, level, stage, stages, strikes, result, started, initial, flashes },
      ...{ strikeLimit, timeLimit, unlocked, colorblind, wordlights },
      disabled: phase === "disabled",
      settings: ask(bench, "settings"),
    },
    seconds: seconds as number,
    status,
  };
}

export type Snapshot = ReturnType<typeof keptBy>;

export interface Moment extends Operation {
  action: string;
  before: Snapshot;
  after: Snapshot;
  /** Whether the action's effect had reached a light, an output or the port before this. */
  isShown: boolean;
}

export function longRun(board: BoardName, bundle?: string) {
  const { bench, operations } = tappedBench(board, bundle);
  const moments: Moment[] = [];
  let shownAfter = Infinity;
  let done = 0;
  bench.onProbe(({ probe }) => probe === "flash" && done++);
  bench.onEvent((event) => {
    const isRed = event.event === "leds" && event.stumble[0] > 0 && event.stumble[1] === 0;
    const isOn = event.event === "output" && event.on;
    const isTold = event.event === "serial" && !/"(fault|mended)"/.test(event.line);
    if (isRed || isOn || isTold) shownAfter = Math.min(shownAfter, done);
  });

  bench.step({ wait: STALL_MS });
  bench.step({ send: "set mode room" });
  bench.step({ wait: STALL_MS });
  let now = keptBy(bench);

  function act(step: Step) {
    const before = now;
    operations.length = done = 0;
    shownAfter = Infinity;
    const events = [...bench.step(step), ...bench.step({ wait: STALL_MS })];
    expect(messagesIn(events).filter(({ type }) => type === "error")).toEqual([]);
    const noted = operations.slice();
    const shown = shownAfter;
    const after = (now = keptBy(bench));
    const action = JSON.stringify(step);
    // A save of the clock may fall anywhere, so only an action that changed something has a show.
    const hasChanged = JSON.stringify(before.kept) !== JSON.stringify(after.kept);
    for (const [index, operation] of operations.entries()) {
      const isShown = hasChanged && index >= (index < noted.length ? shown : 0);
      moments.push({ ...operation, action, before, after, isShown });
    }
  }
  const send = (command: string) => act({ send: command });
  const playTo = (isThere: () => boolean) => {
    while (!isThere()) act({ tap: ask(bench, "hint").button });
  };
  const strike = () => {
    playTo(() => now.status.phase === "playing");
    act({ tap: ask(bench, "hint").button === "up" ? "down" : "up" });
  };

  function game(number: number) {
    send(`set lock ${number % 2 ? "pulse" : "held"}`);
    send(`set strike-limit ${number % 3 === 2 ? 2 : 99}`);
    send(`reset ${number}`);
    strike();
    playTo(() => now.kept.stage === 2);
    for (const command of ["disable", `set volume ${10 + (number % 9)}`, "enable"]) send(command);
    for (let beat = 0; beat < 5; beat++) act({ wait: 5000 });
    strike();
    if (number % 3 === 0) playTo(() => now.kept.result === "play");
    if (number % 3 === 1) send("solve");
    send("disable");
    for (let turn = 0; turn < 8; turn++) send(`set tempo ${110 + turn + (number % 2) * 10}`);
    send("enable");
  }

  send("assist colorblind on");
  send("assist wordlights on");
  for (const setting of FULL_SETTINGS) send(`set ${setting}`);
  if (board !== "pico") for (const setting of NETWORK_SETTINGS) send(`set ${setting}`);
  // Six games have each ending with each kind of lock.
  const hasErased = () => moments.some(({ kind }) => kind === "erase");
  for (let number = 0, isLast = false; !isLast; number++) {
    isLast = number >= 5 && hasErased();
    game(number);
  }
  return moments;
}
