// The state that the prop ought to be in, which the checks share.
import { POSITIONS, type Button } from "../../../../firmware/engine/terms.ts";
import type { Fault, Status } from "../../../../firmware/prop/messages.ts";
import {
  MAX_GAME_SECONDS,
  NETWORK_SETTINGS,
  SETTINGS,
} from "../../../../firmware/prop/settings-table.ts";
import type { Bench, BenchOptions } from "../../../bench/bench.ts";
import { DIFFICULTIES, Rulebook, type Puzzle } from "../rulebook.ts";
import { Closures, type Span } from "./closures.ts";
import { Conditions } from "./conditions.ts";
import { Coverage } from "./coverage.ts";
import { EventLoop } from "./event-loop.ts";
import { PendingCommands } from "./pending-commands.ts";
import { Player } from "./player.ts";

/** What staff have chosen for one team, or "" for nothing. More than one if that is in doubt. */
export type Team = Record<"language" | "difficulty", readonly string[]>;

export interface ExpectedMatch {
  readonly number: number;
  book: Rulebook;
  team: Team;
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
  /** By staff, or by a restart, which forgets whether they did. */
  isHelped?: boolean;
  /** The time that the prop gave at its end. */
  seconds?: number;
  /** Set for a win that could have been a best. */
  isBest?: boolean;
}

export const OPTION_HOLD_MS = 1990;
const NEW_GAME_HOLD_MS = 2990;
const GIVE_UP_HOLD_MS = 4990;

function defaultSettings(): Map<string, string> {
  const specs = Object.entries({ ...SETTINGS, ...NETWORK_SETTINGS });
  return new Map(specs.map(([name, { initial }]) => [name, String(initial)]));
}

function difficultyOf({ level, stages }: Puzzle): Status["difficulty"] {
  const named = Object.entries(DIFFICULTIES);
  const found = named.find(([, rules]) => rules.level === level && rules.stages === stages);
  return (found?.[0] ?? "custom") as Status["difficulty"];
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
  isAsleep = false;
  /** It has just woken, and only a press can have been the cause. */
  isWaking = false;
  menuMayCloseAtMs = Infinity;
  tabletopAtMs = 0;
  /** Those that an event has reported, and none has taken back. */
  readonly faults = new Set<Fault>();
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

  constructor(
    bench: Bench,
    readonly options: BenchOptions,
  ) {
    const target = options.emulator ? "chip" : "virtual";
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

  /** What a tabletop has begun to say or show, it may finish as a room. */
  get wasTabletop(): boolean {
    return !this.isRoom || this.tabletopAtMs > this.cutAtMs;
  }

  /** Each that may be the one in use. */
  get languages(): string[] {
    const chosen = this.match?.team.language ?? [""];
    return chosen.map((language) => language || (this.settings.get("language") as string));
  }

  /** A tabletop's hold of stumble deals a game after the last, or gives one up. */
  get isNewGameHeld(): boolean {
    const forMs = this.match?.result ? NEW_GAME_HOLD_MS : GIVE_UP_HOLD_MS;
    const hasBegun = this.isInPlay || Boolean(this.match?.result);
    return !this.isRoom && hasBegun && this.closures.wasHeld("stumble", forMs);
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

  isOptionHeld(withinMs = 0): boolean {
    return POSITIONS.some((button) => this.closures.wasHeld(button, OPTION_HOLD_MS, withinMs));
  }

  /** By a closure or a command that has yet to be reported. */
  isPressed(button: Button): boolean {
    return this.closures.isUnreported(button) || this.pending.has(`press ${button}`);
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
    this.conditions.inSelfTest = this.conditions.inMenu = false;
    this.cut();
  }

  /** What the prop does with no command, as at a tabletop's power-on. */
  expect(command: string): void {
    this.pending.add({ command, isRemote: false, sentAtMs: this.nowMs });
  }

  /** Staff's reset is for a new team. In a lock test, and for any other cause, the team stays. */
  nextTeam(mayBeStaffs: boolean, mayBeOther: boolean): Team {
    const after = (chosen: readonly string[] = [""]): readonly string[] =>
      this.lockTest || !mayBeStaffs ? chosen : mayBeOther ? [...chosen, ""] : [""];
    const { language, difficulty } = this.match?.team ?? {};
    return { language: after(language), difficulty: after(difficulty) };
  }

  deal(
    puzzle: Puzzle,
    terms: Pick<ExpectedMatch, "number" | "team" | "strikeLimit" | "timeLimit">,
  ): void {
    const clock = { elapsedMs: 0, blurMs: 0, unsavedMs: 0 };
    this.match = { book: new Rulebook(puzzle), started: false, result: null, ...terms, ...clock };
    this.unlocked = false;
  }

  /** Follows `assist difficulty`. False if that does not account for this puzzle. */
  redeal(puzzle: Puzzle): boolean {
    const match = this.match as ExpectedMatch;
    const { stage, puzzle: old } = match.book;
    const difficulty = difficultyOf(puzzle);
    const isSameDeal = puzzle.initial === old.initial && puzzle.ruleSet === old.ruleSet;
    if (match.started || match.result || !isSameDeal) return false;
    if (this.pending.take(`assist difficulty ${difficulty}`) === undefined) return false;
    match.book = new Rulebook(puzzle, Math.min(stage, puzzle.stages));
    match.team = { ...match.team, difficulty: [difficulty] };
    return true;
  }

  startTest(): void {
    const { settings, match, disabledByCommand, unlocked } = this;
    this.setAside ??= { settings, match, disabledByCommand, unlocked };
    this.settings = defaultSettings();
    this.match = undefined;
    this.unlocked = false;
    this.startDisabledIf(false);
    this.expect("reset");
  }

  endTest(): void {
    if (!this.setAside) return;
    Object.assign(this, this.setAside);
    // Before the doubt, as the network's commands count again from here.
    this.setAside = undefined;
    this.startDisabledIf(this.disabledByCommand);
  }

  /** A session starts so, but a command that is on its way will still reach it. */
  startDisabledIf(byCommand: boolean | undefined): void {
    const isInDoubt = this.pending.has("enable") || this.pending.has("disable");
    this.disabledByCommand = isInDoubt ? undefined : byCommand;
  }

  /** A solve, or a lock test. Only a room has a lock. */
  openLock(): void {
    this.unlocked = this.isRoom && this.settings.get("lock") === "held";
    if (this.isRoom && !this.isTesting) this.owedSinceMs.solved = this.nowMs;
  }

  /** A second `solve` has no event, and its pulse may wait for the solenoid to cool. */
  get mayOwePulse(): boolean {
    return this.isSolved && this.settings.get("lock") === "pulse";
  }

  /** A room's second output pulses for one of these. */
  signal(cause: "strikes" | "failure"): void {
    const isDue = this.isRoom && !this.isTesting && this.settings.get("signal") === cause;
    if (isDue) this.owedSinceMs.strike = this.nowMs;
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
      Object.assign(match, { result: null, seconds: undefined });
      this.enter();
    }
    return true;
  }

  /** The first field in which a status differs from the game, in words. */
  differenceFrom(status: Status): string | undefined {
    if (!this.match) return undefined;
    const { number, book, result, started, strikeLimit, timeLimit } = this.match;
    const phase = this.isSolved ? "solved" : result ? "failed" : book.phase;
    const { level, stages, ruleSet } = book.puzzle;
    const aside = this.isAsleep ? "asleep" : this.conditions.inMenu ? "menu" : undefined;
    if (aside ? status.state !== aside : ["asleep", "menu"].includes(status.state))
      return `state ${status.state} where it should be ${aside ?? "awake"}`;
    if (!this.languages.includes(status.language))
      return `language ${status.language} where it should be ${this.languages[0]}`;
    const truth: Partial<Status> = {
      ...{ game: number, stage: book.stage, strikes: book.strikes, colors: book.layout },
      ...{ result, started, strikeLimit, timeLimit, unlocked: this.unlocked },
      ...{ testing: this.isTesting, lockTest: this.lockTest !== undefined },
      ...{ level, stages, ruleSet, difficulty: difficultyOf(book.puzzle) },
      phase: this.disabled ? "disabled" : phase,
    };
    const names = Object.keys(truth) as (keyof Status)[];
    const wrong = names.find((name) => status[name] !== truth[name]);
    return wrong && `${wrong} ${status[wrong]} where it should be ${truth[wrong]}`;
  }
}
