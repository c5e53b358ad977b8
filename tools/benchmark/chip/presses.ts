// Presses on a chip, one a second: how soon each lights, and how soon the player is told.
import { BOARDS, type BoardName } from "../../../firmware/boards/index.ts";
import { BUTTONS, type Button } from "../../../firmware/engine/terms.ts";
import { OFFLINE } from "../../../firmware/prop/topics.ts";
import { playPerfectly, type Turn } from "../../../hardware/manual/example-game.ts";
import type { Lights } from "../../../sim/board/events.ts";
import type { Step } from "../../../sim/bench/steps.ts";
import { byteMs } from "../../../sim/board/line-speeds.ts";
import { PLAYER_BAUD } from "../../../sim/board/parts/dfplayer-frames.ts";
import type { NewBenchOptions } from "../../../sim/hil/targets/rig.ts";
import { GameDriver, TOPICS } from "../game-driver.ts";

export const BOUNCES = 4;
export const SECOND_PRESS_MS = 40;
const HOLD_MS = 100;
/** With the hold, a little over a second, so that presses fall at every phase of the timers. */
const GAP_MS = 907;
const BOUNCE_MS = 2;
const WATCH_PRESSES = 10;
/** How long the radio works on a command's reply, its event and the new state. */
const BUSY_MS = 350;
const BUSY_STEP_MS = 9;
const RESEND_MS = 2000;
const MAX_OFFLINE_MS = 60_000;
const AFTER_SAVE_MS = 20;
/** Espruino's clock has settled by now. */
const SETTLED_MS = 3000;
const DEFAULT_RULES = { level: "full", stages: 5 } as const;

export interface Setup {
  readonly board: BoardName;
  readonly charger: boolean;
  readonly games: number;
}

/** A program that does nothing but write the LEDs: at its start, and from a watch. */
function bareWatch(board: BoardName): string {
  const { buttons, pixels } = BOARDS[board].wiring;
  const bytes = 3 * pixels.perButton;
  return `E.setConsole(null,{force:true});
    var write=require("neopixel").write,rest=new Uint8Array(${bytes * BUTTONS.length}).fill(9);
    write(${pixels.pin},rest);
    [${BUTTONS.map((button) => buttons[button])}].forEach((pin,index)=>{
      var lit=new Uint8Array(rest.length);
      lit.fill(99,${bytes}*index,${bytes}*(index+1));
      pinMode(pin,"input_pullup");
      setWatch(e=>write(${pixels.pin},e.state?rest:lit),pin,{repeat:true,edge:"both"});
    });`;
}

const levelOf = (lights: Lights, button: Button): number => Math.max(...lights[button]);

function isBrightest(lights: Lights, button: Button): boolean {
  const level = levelOf(lights, button);
  return BUTTONS.every((other) => other === button || levelOf(lights, other) < level);
}

/** Plays on a chip, and times its presses. A delay that never ends counts as infinite. */
export class Stopwatch extends GameDriver {
  /** Without the presses of a button that was the brightest already. */
  readonly lightMs: number[] = [];
  /** The same, for the second press of each pair. */
  readonly secondLightMs: number[] = [];
  /** Without the presses that came while the player was playing. */
  readonly playMs: number[] = [];
  /** How often the broker said that the prop had gone, from the first press on. */
  drops = 0;
  private isPlaying = false;
  private virtualMs = 0;
  private processorMs = 0;

  constructor(
    options: NewBenchOptions,
    private readonly bounces: number,
  ) {
    super({ ...options, target: "chip" });
    this.bench.onProbe((it) => it.probe === "speaker" && (this.isPlaying = it.clip !== null));
    this.bench.onEvent((it) => {
      const isWill = it.event === "mqtt" && it.topic === TOPICS.online && it.payload === OFFLINE;
      if (isWill && this.virtualMs) this.drops++;
    });
  }

  /** Virtual time over the processor time that it took. */
  get speed(): number {
    return this.virtualMs / this.processorMs;
  }

  press(button: Button, lightMs = this.lightMs): void {
    const { bench } = this;
    const { lights } = bench.inspect();
    const [edgeMs, wasPlaying, usage] = [bench.nowMs, this.isPlaying, process.cpuUsage()];
    let [litMs, toldMs] = [Infinity, Infinity];
    const stops = [
      bench.onEvent((it) => {
        if (it.event === "leds" && isBrightest(it, button)) litMs = Math.min(litMs, it.t);
      }),
      bench.onProbe((it) => {
        if (it.probe !== "frame" || it.to !== "player" || !it.meaning.startsWith("play ")) return;
        if (it.t > edgeMs) toldMs = Math.min(toldMs, it.t + it.bytes.length * byteMs(PLAYER_BAUD));
      }),
    ];
    this.move({ close: button }, { open: button }, HOLD_MS);
    this.move({ open: button }, { close: button }, GAP_MS);
    stops.forEach((stop) => stop());
    if (!isBrightest(lights, button)) lightMs.push(litMs - edgeMs);
    if (!wasPlaying) this.playMs.push(toldMs - edgeMs);
    const { user, system } = process.cpuUsage(usage);
    this.processorMs += (user + system) / 1000;
    this.virtualMs += bench.nowMs - edgeMs;
  }

  /** Times only the second. The first is let go just before the second closes. */
  pressTwo(first: Button, second: Button): void {
    this.move({ close: first }, { open: first }, SECOND_PRESS_MS - 2 * BOUNCE_MS);
    this.move({ open: first }, { close: first }, 0);
    this.press(second, this.secondLightMs);
  }

  private move(edge: Step, back: Step, thenMs: number): void {
    const dwell = { wait: BOUNCE_MS / 2 / this.bounces };
    this.step(edge);
    for (let left = this.bounces; left > 0; left--) this.step(dwell, back, dwell, edge);
    this.step({ wait: thenMs });
  }
}

/** Whole games in room mode, online if the board has a radio. */
function timeGames(
  { board, charger, games }: Setup,
  bounces: number,
  play: (player: Stopwatch, turns: readonly Turn[]) => void,
): Stopwatch {
  const player = new Stopwatch({ board }, bounces);
  let opened = 0;
  player.bench.onEvent((it) => it.event === "output" && it.name === "solved" && it.on && opened++);
  player.setUp();
  player.set({ mode: "room" });
  for (let game = 1; game <= games; game++) {
    player.step({ repair: "usb-unplugged" }, { wait: GAP_MS });
    player.command(`reset ${game}`);
    player.step(...(charger ? [{ fault: "usb-unplugged" } as const] : []), { wait: GAP_MS });
    // There are no hints on a charger.
    play(player, playPerfectly(game, DEFAULT_RULES));
    if (opened !== game) throw new Error(`The right presses did not open the lock of game ${game}`);
  }
  player.bench.close();
  return player;
}

export function timePresses(setup: Setup, bounces: number): Stopwatch {
  return timeGames(setup, bounces, (player, turns) =>
    turns.forEach(({ move }) => player.press(move.button)),
  );
}

/** Presses come in pairs wherever the rules allow: on two buttons, with no shuffle in between. */
export function timeSecondPresses(setup: Setup): Stopwatch {
  return timeGames(setup, BOUNCES, (player, turns) => {
    for (let at = 0; at < turns.length; at++) {
      const [{ button }, next] = [turns[at].move, turns[at + 1]?.move.button];
      const { before, after } = turns[at];
      if (next && next !== button && button !== "stumble" && before.stage === after.stage) {
        player.pressTwo(button, next);
        at++;
      } else player.press(button);
    }
  });
}

/**
 * Presses aimed at each part of the radio's work in turn. Each follows a command over MQTT. A sweep
 * has more presses than a game, and each sweep falls between the moments of the others.
 */
export function timeBusyPresses({ board, charger, games: sweeps }: Setup): Stopwatch {
  const player = new Stopwatch({ board }, BOUNCES);
  player.setUp();
  player.set({ mode: "room" });
  if (charger) player.step({ fault: "usb-unplugged" });
  let [writes, commands] = [0, 0];
  player.bench.onProbe((it) => it.probe === "flash" && writes++);
  const stepMs = BUSY_STEP_MS / sweeps;
  for (let count = 0; count * stepMs < BUSY_MS;) {
    const publish = { topic: TOPICS.command, payload: `set volume ${10 + (commands++ % 2)}` };
    // The command itself holds up everything, as a press that is being judged does.
    for (let before = writes, waitedMs = 0; writes === before; waitedMs++) {
      if (waitedMs > MAX_OFFLINE_MS) throw new Error("The prop no longer takes commands");
      // A press can cost the radio its connection.
      if (waitedMs % RESEND_MS === 0) player.step({ publish });
      player.step({ wait: 1 });
    }
    player.step({ wait: AFTER_SAVE_MS + count * stepMs });
    // Now and then the command goes on to an erase, with the buttons dark. Then aim again.
    if (levelOf(player.bench.inspect().lights, "up")) player.press(BUTTONS[count++ % 4]);
    else player.step({ wait: GAP_MS });
  }
  player.bench.close();
  return player;
}

export function timeBareWatch({ board, charger }: Setup): Stopwatch {
  const player = new Stopwatch({ board, charger, bundle: bareWatch(board) }, 0);
  player.step({ wait: SETTLED_MS });
  for (let count = 0; count < WATCH_PRESSES; count++) player.press(BUTTONS[count % BUTTONS.length]);
  player.bench.close();
  return player;
}
