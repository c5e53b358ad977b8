import type { Button } from "../../../../firmware/engine/terms.ts";
import type { ProbeEvent } from "../../../bench/events.ts";
import type { PropLine } from "../../../bench/lines.ts";
import { ALLOWANCES } from "./allowances.ts";
import { Violation, type Check } from "./check.ts";
import type { Claim, Span } from "./closures.ts";
import type { ExpectedState, ExpectedMatch } from "./expected-state.ts";

const SHUFFLE_MS = 380;
export const STRIKE_QUIET_MS = 1000;
/** A button whose presses keep a strike's quiet time going for this long should be masked. */
const LONGEST_HOLD_UP_MS = 15_000;

type Press = Extract<PropLine, { type: "press" }>;

/** Holds each reported press to a closure of its button, and its result to the rulebook's. */
export class PressesCheck implements Check {
  /** A press before the first of these must be ignored, and one after the second must not. */
  private deaf: Span = { earliestMs: -Infinity, latestMs: -Infinity };
  private entered: Span | undefined;
  private isQuietTime = false;
  private readonly runs = new Map<Button, { fromMs: number; lastMs: number }>();

  constructor(private readonly expected: ExpectedState) {}

  onProbe(probe: ProbeEvent): void {
    if (probe.probe !== "clock-slip" || this.deaf.latestMs < probe.t) return;
    this.deaf = { ...this.deaf, latestMs: this.deaf.latestMs + probe.ms };
  }

  onLine(line: PropLine): void {
    if (line.type !== "press") return;
    const { entered } = this.expected;
    if (entered !== this.entered) {
      // A press that was made before the change belongs to the state that its player saw.
      this.deaf = this.entered = entered;
      this.isQuietTime = false;
      this.runs.clear();
    }
    this.judge(line);
  }

  private judge(press: Press): void {
    const { expected } = this;
    const { button, result } = press;
    const at = this.claim(button);
    const match = expected.match as ExpectedMatch;
    const { book } = match;
    const isLive =
      !expected.disabled && !match.result && !(expected.conditions.halt && result === "ignored");
    const mayBeDeaf = at.earliestMs < this.deaf.latestMs + ALLOWANCES.bounce.togetherMs;
    const mustBeDeaf = at.latestMs < this.deaf.earliestMs - ALLOWANCES.bounce.togetherMs;
    // A press that the rules ignore too has one right result, whichever state it met.
    const matters = isLive && book.verdictOn(button) !== "ignored";
    const isInDoubt = matters && mayBeDeaf && !mustBeDeaf;
    expected.coverage.note("presses", at.metFault, at.excuse ?? (isInDoubt ? "change" : undefined));

    if (isLive && mayBeDeaf && result === "ignored") this.ignore(button, at, mustBeDeaf || matters);
    else {
      const verdict = isLive && !mustBeDeaf ? book.verdictOn(button) : "ignored";
      if (result !== verdict) {
        throw new Violation("presses", `${button} was judged "${result}" and not "${verdict}"`);
      }
      if (isLive) this.accept(press, at, match);
    }
    if (press.colors === book.layout && press.stage === book.stage) return;
    const truth = `stage ${book.stage} and ${book.layout}`;
    throw new Violation(
      "presses",
      `it left stage ${press.stage} and ${press.colors}, not ${truth}`,
    );
  }

  private claim(button: Button): Claim {
    const { closures, pending, conditions, nowMs } = this.expected;
    const mayBeCommand = pending.has(`press ${button}`);
    const closure = closures.claim(button, mayBeCommand);
    const turn = { earliestMs: conditions.loop.turnStartMs, latestMs: nowMs };
    if (closure) return mayBeCommand ? { ...closure, ...turn } : closure;
    if (pending.take(`press ${button}`) === "") return { ...turn, metFault: conditions.isFaulty };
    throw new Violation("presses", `${button} counted with no closure of its own`);
  }

  private ignore(button: Button, at: Span, wasDeaf: boolean): void {
    const { expected } = this;
    if (expected.match?.book.phase === "ready" && !wasDeaf) expected.cut();
    if (!this.isQuietTime) return;
    expected.struckAtMs = expected.nowMs;
    const { earliestMs, latestMs } = this.later(at, STRIKE_QUIET_MS);
    this.deaf = { earliestMs: wasDeaf ? earliestMs : this.deaf.earliestMs, latestMs };
    const last = this.runs.get(button);
    const goesOn = last && wasDeaf && at.latestMs - last.lastMs < STRIKE_QUIET_MS / 2;
    const fromMs = goesOn ? last.fromMs : at.latestMs;
    this.runs.set(button, { fromMs, lastMs: at.latestMs });
    if (at.latestMs - fromMs <= LONGEST_HOLD_UP_MS) return;
    throw new Violation("presses", `${button} has held the game up for ${LONGEST_HOLD_UP_MS} ms`);
  }

  private later({ earliestMs, latestMs }: Span, byMs: number): Span {
    const { conditions } = this.expected;
    return {
      earliestMs: earliestMs + conditions.atLeast(byMs, conditions.nowMs + byMs),
      latestMs: latestMs + conditions.atMost(byMs),
    };
  }

  private accept({ button, result, colors }: Press, at: Claim, match: ExpectedMatch): void {
    const { expected } = this;
    match.book.press(button);
    if (result !== "ignored" && at.isCertain) expected.closures.startRun(button, at.earliestMs);
    match.started ||= result === "started";
    expected.cut();
    this.runs.clear();
    this.isQuietTime = result === "strike";
    if (result === "stage") expected.clearedAtMs = expected.nowMs;
    if (result === "strike") {
      this.deaf = this.later(at, STRIKE_QUIET_MS);
      expected.struckAtMs = expected.nowMs;
      if (expected.isRoom && !expected.isTesting) expected.owedSinceMs.strike = expected.nowMs;
      if (match.book.strikes === match.strikeLimit) match.result = "strikes";
    } else if (result === "solved") {
      match.result = "play";
      expected.openLock();
    } else if (button === "stumble") {
      this.deaf = this.later(at, SHUFFLE_MS);
      match.book.layout = colors;
    }
  }
}
