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
export function pressesCheck(expected: ExpectedState): Check {
  const { conditions, pending, closures, coverage } = expected;
  /** A press before the first of these must be ignored, and one after the second must not. */
  let deaf: Span = { earliestMs: -Infinity, latestMs: -Infinity };
  let lastEntered: Span | undefined;
  let isQuietTime = false;
  const runs = new Map<Button, { fromMs: number; lastMs: number }>();

  function onProbe(probe: ProbeEvent): void {
    if (probe.probe !== "clock-slip" || deaf.latestMs < probe.t) return;
    deaf = { ...deaf, latestMs: deaf.latestMs + probe.ms };
  }

  function onLine(line: PropLine): void {
    if (line.type !== "press") return;
    const { entered } = expected;
    if (entered !== lastEntered) {
      // A press that was made before the change belongs to the state that its player saw.
      deaf = lastEntered = entered;
      isQuietTime = false;
      runs.clear();
    }
    judge(line);
  }

  function judge(press: Press): void {
    const { button, result } = press;
    const at = claim(button);
    const match = expected.match as ExpectedMatch;
    const { book } = match;
    const isLive =
      !expected.disabled &&
      !expected.lockTest &&
      !match.result &&
      !(conditions.halt && result === "ignored");
    const mayBeDeaf = at.earliestMs < deaf.latestMs + ALLOWANCES.bounce.togetherMs;
    const mustBeDeaf = at.latestMs < deaf.earliestMs - ALLOWANCES.bounce.togetherMs;
    // A press that the rules ignore too has one right result, whichever state it met.
    const matters = isLive && book.verdictOn(button) !== "ignored";
    const isInDoubt = matters && mayBeDeaf && !mustBeDeaf;
    coverage.note("presses", at.metFault, at.excuse ?? (isInDoubt ? "change" : undefined));

    if (isLive && mayBeDeaf && result === "ignored") ignore(button, at, mustBeDeaf || matters);
    else {
      const verdict = isLive && !mustBeDeaf ? book.verdictOn(button) : "ignored";
      if (result !== verdict) {
        throw new Violation("presses", `${button} was judged "${result}" and not "${verdict}"`);
      }
      if (isLive) accept(press, at, match);
    }
    if (press.colors === book.layout && press.stage === book.stage) return;
    const truth = `stage ${book.stage} and ${book.layout}`;
    throw new Violation(
      "presses",
      `it left stage ${press.stage} and ${press.colors}, not ${truth}`,
    );
  }

  function claim(button: Button): Claim {
    const { nowMs } = expected;
    const mayBeCommand = pending.has(`press ${button}`);
    const closure = closures.claim(button, mayBeCommand);
    const turn = { earliestMs: conditions.loop.turnStartMs, latestMs: nowMs };
    if (closure) return mayBeCommand ? { ...closure, ...turn } : closure;
    if (pending.take(`press ${button}`) === "") return { ...turn, metFault: conditions.isFaulty };
    throw new Violation("presses", `${button} counted with no closure of its own`);
  }

  function ignore(button: Button, at: Span, wasDeaf: boolean): void {
    if (expected.match?.book.phase === "ready" && !wasDeaf) expected.cut();
    if (!isQuietTime) return;
    expected.struckAtMs = expected.nowMs;
    const { earliestMs, latestMs } = later(at, STRIKE_QUIET_MS);
    deaf = { earliestMs: wasDeaf ? earliestMs : deaf.earliestMs, latestMs };
    const last = runs.get(button);
    const goesOn = last && wasDeaf && at.latestMs - last.lastMs < STRIKE_QUIET_MS / 2;
    const fromMs = goesOn ? last.fromMs : at.latestMs;
    runs.set(button, { fromMs, lastMs: at.latestMs });
    if (at.latestMs - fromMs <= LONGEST_HOLD_UP_MS) return;
    throw new Violation("presses", `${button} has held the game up for ${LONGEST_HOLD_UP_MS} ms`);
  }

  function later({ earliestMs, latestMs }: Span, byMs: number): Span {
    return {
      earliestMs: earliestMs + conditions.atLeast(byMs, conditions.nowMs + byMs),
      latestMs: latestMs + conditions.atMost(byMs),
    };
  }

  function accept({ button, result, colors }: Press, at: Claim, match: ExpectedMatch): void {
    match.book.press(button);
    if (result !== "ignored" && at.isCertain) closures.startRun(button, at.earliestMs);
    match.started ||= result === "started";
    expected.cut();
    runs.clear();
    isQuietTime = result === "strike";
    if (result === "stage") expected.clearedAtMs = expected.nowMs;
    if (result === "strike") {
      deaf = later(at, STRIKE_QUIET_MS);
      expected.struckAtMs = expected.nowMs;
      if (expected.isRoom && !expected.isTesting) expected.owedSinceMs.strike = expected.nowMs;
      if (match.book.strikes === match.strikeLimit) match.result = "strikes";
    } else if (result === "solved") {
      match.result = "play";
      expected.openLock();
    } else if (button === "stumble") {
      deaf = later(at, SHUFFLE_MS);
      match.book.layout = colors;
    }
  }

  return { onProbe, onLine };
}
