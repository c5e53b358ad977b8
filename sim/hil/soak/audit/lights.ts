import { POSITIONS } from "../../../../firmware/engine/terms.ts";
import type { BenchEvent, ProbeEvent } from "../../../bench/events.ts";
import { ALL_RED, ALL_WHITE, DARK, sightOf, strengthOf, type Sight } from "../sight.ts";
import { ALLOWANCES } from "./allowances.ts";
import { Violation, type Check } from "./check.ts";
import type { ExpectedState } from "./expected-state.ts";
import { STRIKE_QUIET_MS } from "./presses.ts";
import { OPTION_HOLD_MS } from "./staff.ts";

/** A shuffle, or a pressed button in the colors that it was pressed in. */
const PASSING_MS = 400;
const CELEBRATION_MS = 5000;
const STAGE_CUE_MS = 1100;
const WARNING_MS = 1500;
const OPTION_SHOWN_MS = 2000;

/** The buttons may show something other than the state of the game only in passing. */
export function lightsCheck(expected: ExpectedState): Check {
  const { conditions, closures, player } = expected;
  let sight: Sight = { hues: DARK };
  let untrueSinceMs: number | undefined;
  let strongButtons = 0;
  let lookedAtMs = 0;

  function onProbe(probe: ProbeEvent): void {
    const { match } = expected;
    if (probe.probe !== "flash" || probe.operation !== "erase" || sight.hues === DARK) return;
    const showsEnding = match?.result && [ALL_WHITE, ALL_RED].includes(sight.hues);
    if (showsEnding || !conditions.isOver(conditions.bootedAtMs)) return;
    throw new Violation("lights", "they invited a press during an erase, in which none is seen");
  }

  function onEvent(event: BenchEvent): void {
    const { disabled, cutAtMs } = expected;
    if (event.event === "leds") {
      sight = sightOf(event);
      const strengths = POSITIONS.map((at) => strengthOf(event[at]));
      const strongest = Math.max(...strengths);
      strongButtons = strengths.filter((strength) => strength > strongest / 2).length;
    } else if (event.event === "sound" && disabled) {
      // A prop that has just started has yet to take charge of the player.
      const isOwn = cutAtMs > conditions.bootedAtMs && player.isWell;
      if (!conditions.isOver(cutAtMs, isOwn ? ALLOWANCES.straggler.stopMs : player.slowestMs))
        return;
      throw new Violation("lights", `a disabled prop said "${event.clip}"`);
    }
  }

  /** Judges the look that has stood since the last instant. A line may yet come that explains it. */
  function onTime(): void {
    const { nowMs, looksSolved, match, disabled, cutAtMs } = expected;
    if (isTrue()) untrueSinceMs = undefined;
    else untrueSinceMs ??= lookedAtMs;
    lookedAtMs = nowMs;
    if (!conditions.isOver(untrueSinceMs ?? nowMs)) return;
    if (!conditions.isOver(cutAtMs, disabled ? 0 : looksSolved ? CELEBRATION_MS : PASSING_MS))
      return;
    const state = disabled ? "disabled" : (match?.result ?? match?.book.layout);
    const shown = sight.hues + (sight.invites ? ", with stumble bright," : "");
    const lastedMs = Math.round(nowMs - (untrueSinceMs as number));
    throw new Violation("lights", `they showed ${shown} for ${lastedMs} ms (${state})`);
  }

  function isTrue(): boolean {
    const { match } = expected;
    const { layout, white } = sight;
    const isWarning = sight.hues[4] === "Y" && !conditions.isOver(expected.warnedAtMs, WARNING_MS);
    const colors = sight.hues.slice(0, 4);
    const hues = isWarning ? colors + (colors === "RRRR" ? "R" : "W") : sight.hues;
    const invites = sight.invites && !isWarning && !closures.mayLight("stumble");
    if (!match || conditions.steadySinceMs > lookedAtMs || conditions.inSelfTest) return true;
    if (expected.disabled) return hues === DARK;
    if (expected.looksSolved) return hues === ALL_WHITE;
    if (match.result) return hues === ALL_RED;

    const { book } = match;
    if (hues === ALL_RED) return !conditions.isOver(expected.struckAtMs, STRIKE_QUIET_MS);
    if (book.phase === "ready") return (layout === book.layout && hues[4] === "W") || isOption();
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

  /** On a tabletop, a button that is held before the game changes an option and shows it. */
  function isOption(): boolean {
    const { isRoom, match } = expected;
    const wasHeld = POSITIONS.some((at) => closures.wasHeld(at, OPTION_HOLD_MS, OPTION_SHOWN_MS));
    return !isRoom && !match?.started && wasHeld;
  }

  return { onProbe, onEvent, onTime };
}
