import { POSITIONS } from "../../../../firmware/engine/terms.ts";
import type { BenchEvent, ProbeEvent } from "../../../board/events.ts";
import { ALL_RED, ALL_WHITE, DARK, isCount, sightOf, strengthOf, type Sight } from "../sight.ts";
import { ALLOWANCES } from "./allowances.ts";
import { failing, type Check, type Fail } from "./check.ts";
import type { ExpectedState } from "./expected-state.ts";
import { STRIKE_QUIET_MS } from "./presses.ts";

const fail: Fail = failing("lights");

/** A shuffle, or a pressed button in the colors that it was pressed in. */
const PASSING_MS = 400;
const CELEBRATION_MS = 5000;
const STAGE_CUE_MS = 1100;
const WARNING_MS = 1500;
const OPTION_SHOWN_MS = 2000;
/** The most blinks that a score can have. */
const SCORE_MS = 75_000;

/** The buttons may show something other than the state of the game only in passing. */
export function lightsCheck(expected: ExpectedState): Check {
  const { conditions, closures, player } = expected;
  let sight: Sight = { hues: DARK };
  let untrueSinceMs: number | undefined;
  let strongButtons = 0;
  let lookedAtMs = 0;
  let heldAtMs = 0;
  /** The line that says that the prop came to life may be yet to come, in this turn. */
  let saidInDark: { t: number; clip: string } | undefined;

  function onProbe(probe: ProbeEvent): void {
    const { match } = expected;
    if (probe.probe !== "flash" || probe.operation !== "erase" || sight.hues === DARK) return;
    const showsEnding = match?.result && [ALL_WHITE, ALL_RED].includes(sight.hues);
    if (showsEnding || !conditions.isOver(conditions.bootedAtMs)) return;
    fail("they invited a press during an erase, in which none is seen");
  }

  function onEvent(event: BenchEvent): void {
    const { disabled, isAsleep, cutAtMs } = expected;
    if (event.event === "leds") {
      sight = sightOf(event);
      const strengths = POSITIONS.map((at) => strengthOf(event[at]));
      const strongest = Math.max(...strengths);
      strongButtons = strengths.filter((strength) => strength > strongest / 2).length;
    } else if (event.event === "sound" && (disabled || isAsleep)) {
      // A prop that has just started has yet to take charge of the player.
      const isOwn = cutAtMs > conditions.bootedAtMs && player.isWell;
      if (conditions.isOver(cutAtMs, isOwn ? ALLOWANCES.straggler.stopMs : player.slowestMs))
        saidInDark = event;
    }
  }

  /** Judges the look that has stood since the last instant. A line may yet come that explains it. */
  function onTime(): void {
    const { nowMs, looksSolved, match, disabled, cutAtMs } = expected;
    const dark = disabled ? "disabled" : expected.isAsleep && "sleeping";
    if (!dark) saidInDark = undefined;
    if (saidInDark && conditions.loop.isOver(saidInDark.t))
      fail(`a ${dark} prop said "${saidInDark.clip}"`);
    if (isTrue()) untrueSinceMs = undefined;
    else untrueSinceMs ??= lookedAtMs;
    lookedAtMs = nowMs;
    if (!conditions.isOver(untrueSinceMs ?? nowMs)) return;
    if (!conditions.isOver(cutAtMs, dark ? 0 : looksSolved ? CELEBRATION_MS : PASSING_MS)) return;
    const state = dark || (match?.result ?? match?.book.layout);
    const shown = sight.hues + (sight.invites ? ", with stumble bright," : "");
    const lastedMs = Math.round(nowMs - (untrueSinceMs as number));
    fail(`they showed ${shown} for ${lastedMs} ms (${state})`);
  }

  function isTrue(): boolean {
    const { match } = expected;
    const { layout, white } = sight;
    const isWarning = sight.hues[4] === "Y" && !conditions.isOver(expected.warnedAtMs, WARNING_MS);
    const colors = sight.hues.slice(0, 4);
    const hues = isWarning ? colors + (colors === "RRRR" ? "R" : "W") : sight.hues;
    const invites = sight.invites && !isWarning && !closures.mayLight("stumble");
    if (!match || conditions.steadySinceMs > lookedAtMs || conditions.inSelfTest) return true;
    if (expected.disabled || expected.isAsleep) return hues === DARK;
    if (conditions.inMenu) return hues === "WWWW-" || isCount(sight);
    if (match.result && match.started && isCount(sight)) return isScore();
    if (expected.looksSolved) return hues === ALL_WHITE;
    if (match.result) return hues === ALL_RED;

    const { book } = match;
    if (hues === ALL_RED) return !conditions.isOver(expected.struckAtMs, STRIKE_QUIET_MS);
    // A tabletop's middle button blinks the number of its rule set.
    const isMiddleTrue = hues[4] === "W" || (hues[4] === "-" && expected.wasTabletop);
    if (book.phase === "ready") return (layout === book.layout && isMiddleTrue) || isOption();
    // A white button is a word, which the check on flashes judges.
    const isLayout = POSITIONS.every(
      (at, index) => at === white || hues[index] === book.layout[index],
    );
    if (isLayout && hues[4] === "W" && !invites) return true;
    // The dial has a bright green button for each fifth of the game that is done, or begun.
    const fifths = Math.ceil((5 * (book.stage - 1)) / book.puzzle.stages);
    const isDial = /^[G-]{4}/.test(hues) && strongButtons <= fifths;
    return (isLayout || isDial) && !conditions.isOver(expected.clearedAtMs, STAGE_CUE_MS);
  }

  /** A tabletop may blink its score as a game ends, and again for a held button. */
  function isScore(): boolean {
    if (expected.isOptionHeld()) heldAtMs = expected.nowMs;
    const sinceMs = Math.max(heldAtMs, expected.cutAtMs);
    return expected.wasTabletop && !conditions.isOver(sinceMs, SCORE_MS);
  }

  /** On a tabletop, a button that is held before the game changes an option and shows it. */
  function isOption(): boolean {
    return !expected.isRoom && !expected.match?.started && expected.isOptionHeld(OPTION_SHOWN_MS);
  }

  return { onProbe, onEvent, onTime };
}
