// Presses on a chip, one a second: how soon each lights, and how soon the player is told.
import { BOARDS, type BoardName } from "../../../firmware/boards/index.ts";
import { BUTTONS, type Button } from "../../../firmware/engine/terms.ts";
import { OFFLINE } from "../../../firmware/prop/topics.ts";
import { playPerfectly, type Turn } from "../../../hardware/manual/example-game.ts";
import type { Lights } from "../../../sim/bench/events.ts";
import type { Step } from "../../../sim/bench/steps.ts";
import { byteMs } from "../../../sim/board/line-speeds.ts";
import { PLAYER_BAUD } from "../../../sim/board/parts/dfplayer-frames.ts";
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
}

export interface Delays {
  /** Without the presses of a button that was the brightest already. */
  readonly lightMs: number[];
  /** Without the presses that came while the player was playing. */
  readonly playMs: number[];
  /** How often the broker said that the prop had gone, from the first press on. */
  readonly drops: number;
  /** Virtual time over the processor time that it took. */
  readonly speed: number;
}

/** A program that does nothing but write the LEDs: at its start, and from a watch. */
export function bareWatch(board: BoardName): string {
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

/** A delay that never ends counts as infinite. */
class Stopwatch {
  readonly lightMs: number[] = [];
  readonly playMs: number[] = [];
  private drops = 0;
  private isPlaying = false;
  private virtualMs = 0;
  private processorMs = 0;

  constructor(
    private readonly player: GameDriver,
    private readonly bounces: number,
  ) {
    player.bench.onProbe((it) => it.probe === "speaker" && (this.isPlaying = it.clip !== null));
    player.bench.onEvent((it) => {
      const isWill = it.event === "mqtt" && it.topic === TOPICS.online && it.payload === OFFLINE;
      if (isWill && this.virtualMs) this.drops++;
    });
  }

  get delays(): Delays {
    const { lightMs, playMs, drops } = this;
    return { lightMs, playMs, drops, speed: this.virtualMs / this.processorMs };
  }

  press(button: Button): void {
    const { bench } = this.player;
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
    if (!isBrightest(lights, button)) this.lightMs.push(litMs - edgeMs);
    if (!wasPlaying) this.playMs.push(toldMs - edgeMs);
    const { user, system } = process.cpuUsage(usage);
    this.processorMs += (user + system) / 1000;
    this.virtualMs += bench.nowMs - edgeMs;
  }

  /** Times only the second. The first is let go just before the second closes. */
  pressTwo(first: Button, second: Button): void {
    this.move({ close: first }, { open: first }, SECOND_PRESS_MS - 2 * BOUNCE_MS);
    this.move({ open: first }, { close: first }, 0);
    this.press(second);
  }

  private move(edge: Step, back: Step, thenMs: number): void {
    const dwell = { wait: BOUNCE_MS / 2 / this.bounces };
    this.player.step(edge);
    for (let left = this.bounces; left > 0; left--) this.player.step(dwell, back, dwell, edge);
    this.player.step({ wait: thenMs });
  }
}

/** Whole games in room mode, online if the board has a radio. */
function timeGames(
  { board, charger }: Setup,
  bounces: number,
  games: number,
  play: (stopwatch: Stopwatch, turns: readonly Turn[]) => void,
): Delays {
  const player = new GameDriver({ board, target: "chip" });
  const stopwatch = new Stopwatch(player, bounces);
  let opened = 0;
  player.bench.onEvent((it) => it.event === "output" && it.name === "solved" && it.on && opened++);
  player.setUp();
  player.set({ mode: "room" });
  for (let game = 1; game <= games; game++) {
    player.step({ repair: "usb-unplugged" }, { wait: GAP_MS });
    player.command(`reset ${game}`);
    player.step(...(charger ? [{ fault: "usb-unplugged" } as const] : []), { wait: GAP_MS });
    // There are no hints on a charger.
    play(stopwatch, playPerfectly(game, DEFAULT_RULES));
    if (opened !== game) throw new Error(`The right presses did not open the lock of game ${game}`);
  }
  player.bench.close();
  return stopwatch.delays;
}

export function timePresses(setup: Setup, bounces: number, games: number): Delays {
  return timeGames(setup, bounces, games, (stopwatch, turns) =>
    turns.forEach(({ move }) => stopwatch.press(move.button)),
  );
}

/** Presses come in pairs wherever the rules allow: on two buttons, with no shuffle in between. */
export function timeSecondPresses(setup: Setup, games: number): Pick<Delays, "lightMs"> {
  const lightMs: number[] = [];
  timeGames(setup, BOUNCES, games, (stopwatch, turns) => {
    for (let at = 0; at < turns.length; at++) {
      const [{ button }, next] = [turns[at].move, turns[at + 1]?.move.button];
      const { before, after } = turns[at];
      if (next && next !== button && button !== "stumble" && before.stage === after.stage) {
        const timed = stopwatch.lightMs.length;
        stopwatch.pressTwo(button, next);
        lightMs.push(...stopwatch.lightMs.slice(timed));
        at++;
      } else stopwatch.press(button);
    }
  });
  return { lightMs };
}

/**
 * Presses aimed at each part of the radio's work in turn. Each follows a command over MQTT. A sweep
 * has more presses than a game, and each sweep falls between the moments of the others.
 */
export function timeBusyPresses({ board, charger }: Setup, sweeps: number): Delays {
  const player = new GameDriver({ board, target: "chip" });
  const stopwatch = new Stopwatch(player, BOUNCES);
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
    if (levelOf(player.bench.inspect().lights, "up")) stopwatch.press(BUTTONS[count++ % 4]);
    else player.step({ wait: GAP_MS });
  }
  player.bench.close();
  return stopwatch.delays;
}

export function timeBareWatch({ board, charger }: Setup, bounces: number): Delays {
  const player = new GameDriver({ board, charger, target: "chip", bundle: bareWatch(board) });
  const stopwatch = new Stopwatch(player, bounces);
  player.step({ wait: SETTLED_MS });
  for (let count = 0; count < WATCH_PRESSES; count++)
    stopwatch.press(BUTTONS[count % BUTTONS.length]);
  player.bench.close();
  return stopwatch.delays;
}
