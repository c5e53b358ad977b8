import { POSITIONS, type Position } from "../../../../firmware/engine/terms.ts";
import CLIP_MS from "../../../../hardware/voice/durations.json" with { type: "json" };
import type { BenchEvent, Lights, ProbeEvent } from "../../../board/events.ts";
import type { PropLine } from "../../../bench/lines.ts";
import { letterOf } from "../rulebook.ts";
import { isCount, sightOf, strengthOf } from "../sight.ts";
import { ALLOWANCES, type Allowance } from "./allowances.ts";
import { failing, type Check, type Fail } from "./check.ts";
import type { ExpectedMatch, ExpectedState } from "./expected-state.ts";

const fail: Fail = failing("flashes");
const BRIGHT_TO_REST = 3;
const FLASH_AFTER_WORD_MS = 50;
/** From a round's last flash to the next round, with a word light, at the slowest tempo. */
const LONGEST_GAP_MS = 7000;
/** With no press for this long, rounds come further apart. At the slowest tempo they were 4.6 s. */
const SLOW = { afterMs: 120_000, pauseMs: 15_000, longerByMs: 10_400 };
/** Each clip that waits between rounds may be missing from the card, and has to time out. */
const WAITING_CLIPS = { count: 4, timeOutMs: 600 };
/** A player that has stopped in the middle of a clip is given up on after this long. */
const GIVING_UP_MS = 8000;

interface Flash {
  readonly atMs: number;
  /** More than one if the place in the round is in doubt. */
  readonly words: readonly Position[];
  readonly mustBeSaid: boolean;
  /** With no BUSY, a prop learns of a lost word only from a reply that never comes. */
  readonly mayBeLost?: boolean;
  isTold: boolean;
}

/** Rule 3: an open stage shows its flashes in a loop, and nothing else flashes. */
export function flashesCheck(expected: ExpectedState): Check {
  const { conditions, pending, closures, player, coverage } = expected;
  let cuts = 0;
  let last: Lights | undefined;
  let shownBright: Position | undefined;
  /** Whether a button's own light has hidden the loop since the last frame that was the loop's. */
  let isCovered = false;
  /** The flashes of the round that may come next. */
  let next = [0];
  let flash: Flash | undefined;
  /** A press or a command may yet be reported that accounts for it. */
  let cutOff: { clip: string; atMs: number } | undefined;

  function isLooping(): boolean {
    const { match, disabled } = expected;
    return !disabled && !match?.result && match?.book.phase === "playing" && !match.book.answered;
  }

  /** How far a flash may be from its word, on either side, if the prop has to guess. */
  function guessMs(): number {
    const { sound, reply } = player.timing;
    // It times its first clip soon after a boot, before it has measured its clock.
    const error = conditions.clockError > 0 ? ALLOWANCES.oscillator.error : 0;
    const timedMs = sound[1] + CLIP_MS.silence + reply[1];
    return sound[1] - sound[0] + reply[1] + ALLOWANCES.noBusy.frameMs + error * timedMs;
  }

  function onLine(line: PropLine): void {
    if (cuts === expected.cuts) return;
    cuts = expected.cuts;
    flash = cutOff = undefined;
    // Another finger's light may be hiding that of this press.
    const mayBeHidden = isCovered && line.type === "press" && line.button !== "stumble";
    shownBright = mayBeHidden ? (line.button as Position) : last && sightOf(last).bright;
    isCovered = false;
    next = [0];
  }

  function onProbe(probe: ProbeEvent): void {
    const word = flash?.words.find((one) => one === player.clip);
    if (probe.probe !== "speaker" || !flash || !word) return;
    // A finger's light may have been taken for a flash, while a word from before the cut is stopped.
    if (!flash.mustBeSaid && !probe.clip && !player.mustHaveSounded(expected.cutAtMs)) return;
    if (probe.clip) flash.isTold ||= !player.hasBusy && !conditions.isOver(flash.atMs, guessMs());
    else if (flash.isTold && !player.wasWhole && player.isWell)
      cutOff = { clip: word, atMs: probe.t };
  }

  function onEvent(event: BenchEvent): void {
    if (event.event !== "leds") return;
    const { isSteady, reportsPresses } = conditions;
    const { bright, white, invites } = sightOf(event);
    const [before, wasCovered] = [last, isCovered];
    last = event;
    // A score is counted in white, which is no word.
    const isScore = expected.match?.result && isCount(sightOf(event));
    if (!isSteady || !reportsPresses || expected.looksSolved || isScore)
      return void (shownBright = bright);
    const isNew = bright !== undefined && bright !== shownBright;
    const lit = isNew ? bright : invites ? "stumble" : undefined;
    isCovered = lit !== undefined && (closures.mayLight(lit) || pending.has(`press ${lit}`));
    if (isCovered) return doubt(bright);
    shownBright = bright;
    if (isNew && before)
      judge(bright, strengthOf(event[bright]) / strengthOf(before[bright]), wasCovered);
    if (white) judgeWordLight(white);
  }

  function onTime(): void {
    const { cutAtMs } = expected;
    if (!conditions.isSteady) cutOff = flash = undefined;
    if (!conditions.isSteady || !isLooping()) return;
    if (cutOff && conditions.isOver(cutOff.atMs)) fail(`"${cutOff.clip}" was cut off`);
    if (flash && !flash.isTold && conditions.isOver(flash.atMs, guessMs())) {
      if (!player.isWell) flash.isTold = Boolean(flash.mayBeLost);
      else if (flash.mustBeSaid) fail(`"${flash.words[0]}" was not said with its flash`);
    }

    const flashAtMs = flash?.atMs ?? 0;
    const maySlow = next.includes(0) && expected.nowMs - cutAtMs > conditions.atLeast(SLOW.afterMs);
    const dueAtMs = flashAtMs + (maySlow ? conditions.atMost(SLOW.longerByMs) : 0);
    const quietSinceMs = Math.max(cutAtMs, dueAtMs, player.endedAtMs);
    if (!conditions.isOver(quietSinceMs, LONGEST_GAP_MS)) return;
    const clipsMs = WAITING_CLIPS.count * (WAITING_CLIPS.timeOutMs + 2 * player.slowestMs);
    if (conditions.isOver(quietSinceMs, LONGEST_GAP_MS + (player.isWell ? clipsMs : GIVING_UP_MS)))
      fail("the loop has stopped");
  }

  /** Those of the next flashes that have this button's color. */
  function fittingOf(button: Position): number[] {
    const { layout, puzzle } = (expected.match as ExpectedMatch).book;
    const letter = layout[POSITIONS.indexOf(button)];
    return next.filter((index) => letterOf(puzzle.flashes[index].color) === letter);
  }

  function after(indexes: readonly number[]): number[] {
    const { stage } = (expected.match as ExpectedMatch).book;
    return indexes.map((index) => (index + 1) % stage);
  }

  /** A button that lights as it closes may be showing its flash just then. */
  function doubt(button: Position | undefined): void {
    if (!button || !isLooping()) return;
    const later = after(fittingOf(button));
    if (later.length === 0) return;
    next = [...new Set([...next, ...later])];
    flash = { atMs: expected.nowMs, words: POSITIONS, mustBeSaid: false, isTold: true };
  }

  function judge(button: Position, times: number, wasCovered: boolean): void {
    const { match, nowMs } = expected;
    if (!match || !isLooping()) fail(`${button} flashed outside the loop`);
    if (flash && !flash.isTold) fail(`"${flash.words[0]}" was neither said nor shown`);
    const { layout, puzzle } = match.book;
    const fitting = fittingOf(button);
    if (fitting.length === 0) {
      const [index] = next;
      fail(`flash ${index + 1} is ${puzzle.flashes[index].color}, and ${button} lit in ${layout}`);
    }
    if (times < BRIGHT_TO_REST && !wasCovered)
      fail(`a flash was ${times.toFixed(1)} times as bright as rest`);

    const words = fitting.map((index) => puzzle.flashes[index].word);
    const nearMs = player.hasBusy ? FLASH_AFTER_WORD_MS : guessMs();
    const isNear = wasCovered || !conditions.isOver(player.startedAtMs, nearMs);
    const isTold = isNear && words.some((word) => word === player.clip);
    let allowance: Allowance | undefined;
    if (!player.isWell && !isTold) allowance = "player";
    else if (wasCovered || next.length > 1) allowance = "blink";
    if (!allowance && flash?.mustBeSaid && next[0] === 0) judgePause(flash.atMs);
    coverage.note("flashes", conditions.isFaulty, allowance);
    const mayBeLost = !player.hasBusy && (!flash || player.aliveAtMs > flash.atMs);
    flash = { atMs: nowMs, words, mustBeSaid: !allowance, mayBeLost, isTold: isTold || wasCovered };
    next = after(fitting);
  }

  function judgePause(lastAtMs: number): void {
    const pauseMs = Math.round(expected.nowMs - lastAtMs);
    // The loop begins a little after the press.
    const isSlow = lastAtMs - expected.cutAtMs > conditions.atMost(SLOW.afterMs) + LONGEST_GAP_MS;
    if (isSlow && pauseMs < conditions.atLeast(SLOW.pauseMs) - player.slowestMs)
      fail(`rounds were ${pauseMs} ms apart after two minutes with no press`);
  }

  function judgeWordLight(button: Position): void {
    if (!flash?.words.includes(button)) fail(`${button} lit as the word "${flash?.words[0]}"`);
    if (!flash.mustBeSaid || !player.isWell) flash.isTold = true;
  }

  return { onLine, onProbe, onEvent, onTime };
}
