// Each solve that worked a lock is announced once and never late, and nothing else is announced.
import type { StormProp } from "./prop.ts";
import type { Report } from "./report.ts";
import type { Listener } from "./room-software.ts";
import { titleOf, type TrueGame } from "./truth.ts";

/** docs/room-software.md */
export const LATE_MS = 10 * 60_000;

/** Home Assistant is owed a true sensor instead: see cards.ts. */
const OWED: Listener[] = ["Houdini", "xcape", "Node-RED"];

/** The only windows in which a solve may go unannounced, and to whom. It is still never told twice. */
const WINDOWS = {
  /** The console notes a solve before it tells of it, and may die in between. */
  "killed while telling": ["Houdini", "xcape"],
  /** Then neither the prop nor the console has a clock that ran through. */
  "prop and console both restarted": ["Houdini", "xcape"],
  /** `OVER` is not retained, as it would then come late. */
  "listener off the broker": ["xcape"],
  "reset before it was told": OWED,
} satisfies Record<string, Listener[]>;

interface Solve {
  readonly game: TrueGame;
  readonly told: Set<Listener>;
  readonly excused: Map<Listener, string>;
  /** Whether a running console has had a link to the prop since, while this game stood. */
  couldBeHeard: boolean;
}

export class Announcements {
  /** An announcement names no game, so it is taken to be of the last solve. */
  private solve: Solve | undefined;
  private isConsoleUp = false;
  /** The game that had ended when the prop last booted, and the last one that a console was down in. */
  private endedBeforeBoot: TrueGame | undefined;
  private consoleWasDownIn: TrueGame | undefined;
  private hasLockWorked = false;

  constructor(
    private readonly prop: StormProp,
    private readonly report: Report,
    private readonly isListenerAway: () => boolean,
  ) {
    prop.truth.happened.subscribe((happening) => this.follow(happening));
  }

  hear(listener: Listener) {
    const { prop, solve } = this;
    prop.note(`${listener} is told`);
    this.report.count(`told: ${listener}`);
    const fault = (text: string) => prop.find(`${listener} was told ${text}`);
    if (prop.truth.isInLockTest) return fault("of a lock test");
    if (!solve) return fault("of a solve that never was");
    const title = titleOf(solve.game);
    if (solve.told.has(listener)) fault(`twice of ${title}`);
    else if (this.ageMs > LATE_MS) fault(`of ${title} ${Math.round(this.ageMs / 60_000)} min late`);
    else if (!solve.couldBeHeard) fault(`of ${title} after its reset`);
    solve.told.add(listener);
  }

  /** What is still owed. */
  faults() {
    const { solve } = this;
    if (!solve || this.ageMs > LATE_MS) return [];
    return this.untold
      .filter((listener) => !solve.excused.has(listener))
      .map((listener) => `${titleOf(solve.game)}: its lock opened, and ${listener} is never told`);
  }

  consoleStopped(wasKilled: boolean) {
    this.isConsoleUp = false;
    if (wasKilled && this.solve?.couldBeHeard) this.excuse("killed while telling");
  }

  consoleStarted() {
    this.isConsoleUp = true;
    this.consoleWasDownIn = this.prop.game;
    this.review();
  }

  listenerDropped() {
    if (this.isConsoleUp && this.solve?.couldBeHeard) this.excuse("listener off the broker");
  }

  /** Counts what went untold, so that a storm shows how much its windows hide. */
  closeSolve() {
    for (const listener of this.untold) {
      const { couldBeHeard, excused } = this.solve!;
      const why = couldBeHeard ? excused.get(listener) : "reset while cut off";
      this.report.count(
        `untold: ${listener}, ${this.ageMs > LATE_MS ? "too late" : (why ?? "a fault")}`,
      );
    }
  }

  private get ageMs() {
    return this.prop.bench.nowMs - this.solve!.game.openedAtMs!;
  }

  private get untold() {
    return OWED.filter((listener) => this.solve?.told.has(listener) === false);
  }

  private follow({ type, on }: any) {
    const { game, truth } = this.prop;
    if (type === "lock" && on) this.hasLockWorked = true;
    if (type === "boot" && game.result) this.endedBeforeBoot = game;
    if (type === "game") this.excuse("reset before it was told");
    if (type === "game" || (type === "locktest" && !on)) this.hasLockWorked = truth.isLockOn;
    if (type === "opened" && this.solve?.game !== game) {
      if (!this.hasLockWorked) this.prop.find("it says that its lock opened, and the pin did not");
      this.closeSolve();
      this.solve = { game, told: new Set(), excused: new Map(), couldBeHeard: false };
      this.report.count("solves");
    }
    if (["opened", "linked", "boot"].includes(type)) this.review();
  }

  private review() {
    const { solve, prop } = this;
    if (solve?.game !== prop.game) return;
    if (this.endedBeforeBoot === solve.game && this.consoleWasDownIn === solve.game) {
      this.excuse("prop and console both restarted");
    }
    if (!this.isConsoleUp || !prop.isLinked) return;
    solve.couldBeHeard = true;
    if (this.isListenerAway()) this.excuse("listener off the broker");
  }

  private excuse(window: keyof typeof WINDOWS) {
    for (const listener of WINDOWS[window]) {
      if (!this.solve?.excused.has(listener)) this.solve?.excused.set(listener, window);
    }
  }
}
