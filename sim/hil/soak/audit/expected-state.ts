// The state that the prop ought to be in, which the checks share.
import type { Status } from "../../../../firmware/prop/messages.ts";
import {
  MAX_GAME_SECONDS,
  NETWORK_SETTINGS,
  SETTINGS,
} from "../../../../firmware/prop/settings-table.ts";
import type { Bench } from "../../../bench/bench.ts";
import { Rulebook, type Puzzle } from "../rulebook.ts";
import { Closures, type Span } from "./closures.ts";
import { Conditions } from "./conditions.ts";
import { Coverage } from "./coverage.ts";
import { EventLoop } from "./event-loop.ts";
import { PendingCommands } from "./pending-commands.ts";
import { Player } from "./player.ts";

export interface ExpectedMatch {
  readonly number: number;
  readonly book: Rulebook;
  /** 0 is no limit. */
  readonly strikeLimit: number;
  timeLimit: number;
  started: boolean;
  result: Status["result"];
  elapsedMs: number;
  /** The prop's clock may be this far from `elapsedMs`, since it was not seen to start and stop. */
  blurMs: number;
  /** It may be behind by this much more, if it ended with a restart. */
  unsavedMs: number;
  /** It ended with a restart that came in the middle of a change. */
  isUncertain?: boolean;
}

function defaultSettings(): Map<string, string> {
  const specs = Object.entries({ ...SETTINGS, ...NETWORK_SETTINGS });
  return new Map(specs.map(([name, { initial }]) => [name, String(initial)]));
}

/** What test mode sets aside. */
type Session = Pick<ExpectedState, "settings" | "match" | "disabledByCommand" | "unlocked">;

export class ExpectedState {
  readonly pending = new PendingCommands();
  readonly coverage = new Coverage();
  readonly conditions: Conditions;
  readonly closures: Closures;
  readonly player: Player;
  /** As text. One that a held button may have changed is missing. */
  settings = defaultSettings();
  match: ExpectedMatch | undefined;
  disabled = false;
  /** Undefined while a command may or may not have run. */
  disabledByCommand: boolean | undefined = false;
  /** Whether the solved output is to be held on. */
  unlocked = false;
  lockTest: { readonly sinceMs: number; readonly forMs: number } | undefined;
  /** Since when each output has been due to come on. */
  readonly owedSinceMs: { solved?: number; strike?: number } = {};
  /** Counts each press or change that puts an end to what the prop was showing. */
  cuts = 0;
  cutAtMs = 0;
  /** When the prop last entered a state for another reason than a press. */
  entered: Span = { earliestMs: -Infinity, latestMs: -Infinity };
  /** The last press that a strike's quiet second counts from. */
  struckAtMs = -Infinity;
  clearedAtMs = -Infinity;
  warnedAtMs = -Infinity;
  failedAtMs = -Infinity;
  /** What the presses would come to that were not yet reported when the firmware last stopped. */
  verdictsAtStop: string[] = [];
  private setAside: Session | undefined;

  constructor(bench: Bench, target: EventLoop["target"]) {
    this.conditions = new Conditions(bench, this.pending, new EventLoop(target));
    this.closures = new Closures(this.conditions, this.coverage);
    this.player = new Player(this.conditions, bench.card);
  }

  get isTesting(): boolean {
    return this.setAside !== undefined;
  }

  /** The session that has the flash and the outputs. */
  get owner(): Session {
    return this.setAside ?? this;
  }

  get nowMs(): number {
    return this.conditions.nowMs;
  }

  get isRoom(): boolean {
    return this.settings.get("mode") === "room";
  }

  get isSolved(): boolean {
    return this.match?.result === "play" || this.match?.result === "override";
  }

  get looksSolved(): boolean {
    return this.isSolved || this.lockTest !== undefined;
  }

  get isInPlay(): boolean {
    return this.match !== undefined && this.match.started && !this.match.result;
  }

  get isNewGameAsked(): boolean {
    return this.pending.has("reset") || this.pending.has("deal");
  }

  /** Whether a game's clock may show these whole seconds. It stops at the limit, or at 4 hours. */
  fitsClock(match: ExpectedMatch, seconds: number): boolean {
    const { elapsedMs, blurMs, unsavedMs, timeLimit } = match;
    const limitMs = (timeLimit || MAX_GAME_SECONDS) * 1000;
    const leastMs = elapsedMs - blurMs - this.conditions.loop.lagMs;
    return (
      seconds * 1000 <= Math.min(elapsedMs + blurMs, limitMs) &&
      (seconds + 1) * 1000 > Math.min(leastMs, limitMs) - unsavedMs
    );
  }

  cut(): void {
    this.cuts++;
    this.cutAtMs = this.nowMs;
  }

  /** The change was made in this turn, or for a boot will be in this callback. */
  enter(isBoot = false): void {
    const { turnStartMs, scriptMs } = this.conditions.loop;
    this.entered = { earliestMs: turnStartMs, latestMs: this.nowMs + (isBoot ? scriptMs : 0) };
    this.conditions.inSelfTest = false;
    this.cut();
  }

  /** What the prop does with no command, as at a tabletop's power-on. */
  expect(command: string): void {
    this.pending.add({ command, isRemote: false, sentAtMs: this.nowMs });
  }

  deal(number: number, puzzle: Puzzle, strikeLimit: number, timeLimit: number): void {
    const clock = { elapsedMs: 0, blurMs: 0, unsavedMs: 0 };
    const book = new Rulebook(puzzle);
    this.match = { number, book, strikeLimit, timeLimit, started: false, result: null, ...clock };
    this.unlocked = false;
  }

  startTest(): void {
    const { settings, match, disabledByCommand, unlocked } = this;
    this.setAside ??= { settings, match, disabledByCommand, unlocked };
    this.resume({
      settings: defaultSettings(),
      match: undefined,
      disabledByCommand: false,
      unlocked: false,
    });
    this.expect("reset");
  }

  endTest(): void {
    const { setAside } = this;
    // First, as the network's commands count again from here.
    this.setAside = undefined;
    if (setAside) this.resume(setAside);
  }

  private resume(session: Session): void {
    Object.assign(this, session);
    this.doubtDisabling();
  }

  doubtDisabling(): void {
    if (this.pending.has("enable") || this.pending.has("disable"))
      this.disabledByCommand = undefined;
  }

  /** A solve, or a lock test. Only a room has a lock. */
  openLock(): void {
    this.unlocked = this.isRoom && this.settings.get("lock") === "held";
    if (this.isRoom && !this.isTesting) this.owedSinceMs.solved = this.nowMs;
  }

  endLockTest(): void {
    if (!this.lockTest) return;
    this.lockTest = undefined;
    if (this.isSolved) return;
    this.unlocked = false;
    this.cancelPulse();
    this.enter();
  }

  /** A solenoid's pulse that is still waiting must now never come. */
  cancelPulse(): void {
    if (!this.owner.unlocked) this.owedSinceMs.solved = undefined;
  }

  /** Follows `forgive`, `skip` or `addtime`. False if the command does not apply to this game. */
  help(how: string, seconds: number): boolean {
    const { match } = this;
    if (!match || this.isSolved) return false;
    const { book, result } = match;
    if (how === "forgive" && book.strikes > 0) book.strikes--;
    else if (how === "skip" && !result && book.stage < book.puzzle.stages) book.stage++;
    else if (how === "addtime" && match.timeLimit > 0) {
      match.elapsedMs = Math.min(match.elapsedMs, match.timeLimit * 1000);
      match.timeLimit += seconds;
    } else return false;
    if (how === "skip" || result === (how === "forgive" ? "strikes" : "time")) {
      book.restartStage();
      match.result = null;
      this.enter();
    }
    return true;
  }

  /** The first field in which a status differs from the game, in words. */
  differenceFrom(status: Status): string | undefined {
    if (!this.match) return undefined;
    const { number, book, result, started, strikeLimit, timeLimit } = this.match;
    const phase = this.isSolved ? "solved" : result ? "failed" : book.phase;
    const truth: Partial<Status> = {
      ...{ game: number, stage: book.stage, strikes: book.strikes, colors: book.layout },
      ...{ result, started, strikeLimit, timeLimit, unlocked: this.unlocked },
      ...{ testing: this.isTesting, lockTest: this.lockTest !== undefined },
      phase: this.disabled ? "disabled" : phase,
    };
    const names = Object.keys(truth) as (keyof Status)[];
    const wrong = names.find((name) => status[name] !== truth[name]);
    return wrong && `${wrong} ${status[wrong]} where it should be ${truth[wrong]}`;
  }
}
