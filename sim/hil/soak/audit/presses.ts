import type { Button } from "../../../../firmware/engine/terms.ts";
import type { ProbeEvent } from "../../../board/events.ts";
import type { LineOf, PropLine } from "../../../bench/lines.ts";
import { ALLOWANCES } from "./allowances.ts";
import { failing, type Check, type Fail } from "./check.ts";
import type { Claim, Span } from "./closures.ts";
import type { ExpectedState, ExpectedMatch } from "./expected-state.ts";

const fail: Fail = failing("presses");
const SHUFFLE_MS = 380;
export const STRIKE_QUIET_MS = 1000;
/** A button whose presses keep a strike's quiet time going for this long should be masked. */
const LONGEST_HOLD_UP_MS = 15_000;

const { togetherMs } = ALLOWANCES.bounce;

/** When a deaf time ends, and when the audit learned of it. */
type Ending = Span & { readonly notedAtMs: number };

/** Holds each reported press to a closure of its button, and its result to the rulebook's. */
export function pressesCheck(expected: ExpectedState): Check {
  const { conditions, pending, closures, coverage } = expected;
  /** A press before the first of these must be ignored, and one after the second must not. */
  let deaf: Ending = { earliestMs: -Infinity, latestMs: -Infinity, notedAtMs: 0 };
  /** The same for the one button that last cleared a stage, when a finger presses it. */
  let double: (Ending & { button: Button }) | undefined;
  /** The last press was taken for a closure, and may have been a command that came just before it. */
  let swapped: Button | undefined;
  let lastEntered: Span | undefined;
  let isQuietTime = false;
  const runs = new Map<Button, { fromMs: number; lastMs: number }>();

  function onProbe(probe: ProbeEvent): void {
    if (probe.probe === "start") double = undefined;
  }

  /** A clock that steps back may date a press to before an ending, even one that had passed. */
  function latestOf({ latestMs, notedAtMs }: Ending): number {
    const { blindUntilMs, lostMs } = conditions.loop.slip;
    return notedAtMs <= blindUntilMs ? latestMs + lostMs : latestMs;
  }

  function onLine(line: PropLine): void {
    if (line.type !== "press") return;
    const { entered } = expected;
    if (entered !== lastEntered) {
      // A press that was made before the change belongs to the state that its player saw.
      deaf = { ...entered, notedAtMs: entered.latestMs };
      lastEntered = entered;
      isQuietTime = false;
      runs.clear();
    }
    judge(line);
  }

  function judge(press: LineOf<"press">): void {
    const { button, result } = press;
    const isClosed = closures.isUnreported(button);
    const mayBeCommand = pending.has(`press ${button}`);
    const mayBeFinger = isClosed || swapped === button;
    swapped = isClosed && mayBeCommand ? button : undefined;
    const at = claim(button, mayBeCommand);
    const match = expected.match as ExpectedMatch;
    const { book } = match;
    const isLive =
      !expected.disabled &&
      !expected.isWaking &&
      !expected.lockTest &&
      !match.result &&
      !(conditions.halt && result === "ignored");
    expected.isWaking = false;
    const spans = mayBeFinger && double?.button === button ? [deaf, double] : [deaf];
    const mayBeDeaf = spans.some((span) => at.earliestMs < latestOf(span) + togetherMs);
    const mustBeDeaf = (mayBeCommand ? [deaf] : spans).some(
      ({ earliestMs }) => at.latestMs < earliestMs - togetherMs,
    );
    // A press that the rules ignore too has one right result, whichever state it met.
    const matters = isLive && book.verdictOn(button) !== "ignored";
    const isInDoubt = matters && mayBeDeaf && !mustBeDeaf;
    coverage.note("presses", at.metFault, at.excuse ?? (isInDoubt ? "change" : undefined));

    if (isLive && mayBeDeaf && result === "ignored") ignore(button, at, mustBeDeaf || matters);
    else {
      const verdict = isLive && !mustBeDeaf ? book.verdictOn(button) : "ignored";
      if (result !== verdict) fail(`${button} was judged "${result}" and not "${verdict}"`);
      if (isLive) accept(press, at, match);
    }
    if (press.colors === book.layout && press.stage === book.stage) return;
    const truth = `stage ${book.stage} and ${book.layout}`;
    fail(`it left stage ${press.stage} and ${press.colors}, not ${truth}`);
  }

  function claim(button: Button, mayBeCommand: boolean): Claim {
    const { nowMs } = expected;
    const closure = closures.claim(button, mayBeCommand);
    const turn = { earliestMs: conditions.loop.turnStartMs, latestMs: nowMs };
    if (closure) return mayBeCommand ? { ...closure, ...turn } : closure;
    if (pending.take(`press ${button}`) === "") return { ...turn, metFault: conditions.isFaulty };
    fail(`${button} counted with no closure of its own`);
  }

  function ignore(button: Button, at: Span, wasDeaf: boolean): void {
    if (expected.match?.book.phase === "ready" && !wasDeaf) expected.cut();
    if (!isQuietTime) return;
    expected.struckAtMs = expected.nowMs;
    const ending = later(at, STRIKE_QUIET_MS);
    deaf = wasDeaf ? ending : { ...ending, earliestMs: deaf.earliestMs };
    const last = runs.get(button);
    const goesOn = last && wasDeaf && at.latestMs - last.lastMs < STRIKE_QUIET_MS / 2;
    const fromMs = goesOn ? last.fromMs : at.latestMs;
    runs.set(button, { fromMs, lastMs: at.latestMs });
    if (at.latestMs - fromMs <= LONGEST_HOLD_UP_MS) return;
    fail(`${button} has held the game up for ${LONGEST_HOLD_UP_MS} ms`);
  }

  function later({ earliestMs, latestMs }: Span, byMs: number): Ending {
    return {
      earliestMs: earliestMs + conditions.atLeast(byMs, conditions.nowMs + byMs),
      latestMs: latestMs + conditions.atMost(byMs),
      notedAtMs: conditions.nowMs,
    };
  }

  function accept(
    { button, result, colors }: LineOf<"press">,
    at: Claim,
    match: ExpectedMatch,
  ): void {
    match.book.press(button);
    if (result !== "ignored" && at.isCertain) closures.startRun(button, at.earliestMs);
    match.started ||= result === "started";
    expected.cut();
    runs.clear();
    isQuietTime = result === "strike";
    if (result === "stage") {
      expected.clearedAtMs = expected.nowMs;
      double = { button, ...later(at, SHUFFLE_MS) };
    }
    if (result === "strike") {
      deaf = later(at, STRIKE_QUIET_MS);
      expected.struckAtMs = expected.nowMs;
      expected.signal("strikes");
      if (match.book.strikes === match.strikeLimit) match.result = "strikes";
      if (match.result) expected.signal("failure");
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
