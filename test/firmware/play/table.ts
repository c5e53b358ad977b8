// A prop on a table, a player in front of it, and a referee who reads what the player cannot.
import { expect } from "vitest";
import type { BoardName } from "../../../firmware/boards/index.ts";
import { BUTTONS, POSITIONS, type Level } from "../../../firmware/engine/terms.ts";
import CLIP_MS from "../../../hardware/voice/durations.json" with { type: "json" };
import { Bench } from "../../../sim/bench/bench.ts";
import type { FaultName } from "../../../sim/board/faults.ts";
import { readBundle } from "../../../support/package-files.ts";
import { CarefulTeam } from "../../../sim/hil/soak/careful-team.ts";
import type { Step } from "../../../sim/bench/steps.ts";
import { messagesIn } from "../../../sim/bench/lines.ts";
import { Random } from "../../../sim/board/random.ts";

const MISTAKES_PER_100 = 3;

export interface Setup {
  board?: BoardName;
  faults?: FaultName[];
  settings?: { stages?: number; level?: Level; [name: string]: unknown };
  games: number;
}

export function playGames({ board = "pico", faults = [], settings = {}, games }: Setup) {
  const bench = new Bench({ board, bundle: readBundle(board) });
  const tally = { solved: 0, presses: 0, strikes: 0, howevers: 0, voice: 0, light: 0 };
  const leadInsMs: number[] = [];
  let reported: string[] = [];
  let tappedAtMs = 0;

  let busyAtMs = -Infinity;
  const busyAtFlash = new Map<number, number>();
  const spokenMs = new Map<number, number>();
  let speakingSinceMs = 0;
  const speakingAtFlash = new Map<number, number>();
  bench.onProbe((probe) => {
    if (probe.probe === "pin" && probe.signal === "busy" && !probe.level) busyAtMs = probe.t;
    if (probe.probe === "speaker") {
      spokenMs.set(speakingSinceMs, probe.t - speakingSinceMs);
      speakingSinceMs = probe.t;
    }
    if (probe.probe !== "pixels") return;
    busyAtFlash.set(probe.t, busyAtMs);
    speakingAtFlash.set(probe.t, speakingSinceMs);
  });

  function step(next: Step) {
    if ("tap" in next) tappedAtMs = bench.nowMs;
    const events = bench.step(next);
    for (const event of events) {
      if (event.event === "crash" || event.event === "output") expect.fail(JSON.stringify(event));
    }
    for (const line of messagesIn(events)) {
      if (line.type === "error") expect.fail(line.message);
      if (line.type === "press") reported.push(`${line.button} ${line.result}`);
    }
    return events;
  }

  function watchRound(player: CarefulTeam) {
    const round = player.watchRound();
    leadInsMs.push(round[0].t - tappedAtMs);
    for (const [index, { t, word, by }] of round.entries()) {
      tally[by!]++;
      if (by !== "voice") continue;
      const lateMs = t - busyAtFlash.get(t)!;
      if (!(lateMs <= 50)) expect.fail(`A flash began ${lateMs} ms after BUSY fell`);
      const shortMs = CLIP_MS[word!] - spokenMs.get(speakingAtFlash.get(t)!)!;
      const isLast = index === round.length - 1;
      if (!isLast && !(shortMs < 0.01)) expect.fail(`"${word}" was cut short by ${shortMs} ms`);
    }
    for (const times of [busyAtFlash, speakingAtFlash, spokenMs]) times.clear();
  }

  function play(seed: number) {
    const random = new Random(seed, "mistakes");
    const { stages = 5, level = "full" } = settings;
    step({ send: `reset ${seed}` });
    step({ wait: 2000 });
    const player = new CarefulTeam(step, bench.inspect().lights, { stages, level });
    const { book } = player;
    const expected: string[] = [];
    reported = [];
    while (book.phase !== "solved") {
      if (book.phase === "playing" && book.puzzle.flashes.length < book.stage) watchRound(player);
      const right = player.rightButton();
      const errs = random.below(100) < MISTAKES_PER_100;
      const button = errs ? random.pick(BUTTONS.filter((other) => other !== right)) : right;
      const isAnswer = book.phase === "playing" && POSITIONS.some((at) => at === button);
      if (book.isHowever && isAnswer && !errs) tally.howevers++;
      expected.push(`${button} ${player.press(button)}`);
    }
    expect(reported, `the presses of seed ${seed}`).toEqual(expected);
    tally.solved++;
    tally.presses += expected.length;
    tally.strikes += book.strikes;
  }

  for (const fault of faults) step({ fault });
  for (const [name, value] of Object.entries(settings)) step({ send: `set ${name} ${value}` });
  // The slowest player has started by now, and has been asked with both kinds of frame.
  step({ wait: 12_000 });
  for (let seed = 1; seed <= games; seed++) play(seed);
  return { ...tally, leadInsMs };
}
