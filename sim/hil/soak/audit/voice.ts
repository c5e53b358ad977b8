import { allClips, tabletopClips, type AnyClip } from "../../../../firmware/prop/clips.ts";
import type { ProbeEvent } from "../../../board/events.ts";
import type { PropLine } from "../../../bench/lines.ts";
import { failing, type Check, type Fail } from "./check.ts";
import type { ExpectedMatch, ExpectedState } from "./expected-state.ts";

const fail: Fail = failing("voice");
const ALL_CLIPS = allClips();
const TABLETOP_WORDS: readonly string[] = tabletopClips();
/** After this long in silence, the prop has no more to say. */
const SILENCE_MS = 4000;
const MAX_SPOKEN_NUMBER = 59;

function amount(number: number, unit: string): string[] {
  if (number > MAX_SPOKEN_NUMBER) return ["over", `n${MAX_SPOKEN_NUMBER}`, `n${unit}s`];
  return number === 1 ? [`one${unit}`] : [`n${number}`, `n${unit}s`];
}

function scoreWords({ seconds = 0, book, isBest }: ExpectedMatch): string[] {
  const minutes = Math.floor(seconds / 60);
  const isExact = minutes <= MAX_SPOKEN_NUMBER && (seconds % 60 > 0 || !minutes);
  return [
    ...(minutes ? amount(minutes, "minute") : []),
    ...(isExact ? amount(seconds % 60, "second") : []),
    ...(book.strikes ? amount(book.strikes, "strike") : ["nostrikes"]),
    ...(isBest === undefined ? [] : [isBest ? "best" : "notbest"]),
  ];
}

/** Each clip is in the right language, and the intro, the clue and the score come when they should. */
export function voiceCheck(expected: ExpectedState): Check {
  const { conditions, player } = expected;
  /** That of the card's first folder. */
  const ownLanguage = expected.options.language ?? "en";
  /** A theme's clips that staff have given cause for. */
  const allowed = new Set<string>();
  /** What must be heard next, in this order, unless something cuts it off. */
  let owed: { clips: string[]; sinceMs: number; cuts: number } | undefined;
  /** Until when each language was one that the prop could be asking for. */
  const chosenUntilMs = new Map<string, number>();
  /** Of the last clip: whether its language has gaps, and it fills one, when the prop sees BUSY. */
  let [hasGaps, isStandIn] = [false, false];
  let spokeAtMs = 0;
  /** It waits for the turn's end, since an erase can hold up the new game that explains a clip. */
  let complaint: string | undefined;

  function owe(...clips: string[]): void {
    const { nowMs, cuts } = expected;
    owed = { clips: clips.filter((clip) => player.has("card", clip)), sinceMs: nowMs, cuts };
  }

  /** A clip may take two tries, if the language lacks it. */
  function isSilentSince(atMs: number): boolean {
    return conditions.isOver(Math.max(atMs, spokeAtMs), SILENCE_MS + 2 * player.slowestMs);
  }

  function lacks(voice: string, clip: string): boolean {
    return player.has("card", clip) && !player.has(voice, clip);
  }

  function hasGapsIn(voice: string): boolean {
    return ALL_CLIPS.some((clip) => lacks(voice, clip));
  }

  function followLanguage(): void {
    const { languages, nowMs } = expected;
    const added = languages.filter((voice) => chosenUntilMs.get(voice) !== Infinity);
    for (const [voice, atMs] of chosenUntilMs) chosenUntilMs.set(voice, Math.min(atMs, nowMs));
    for (const voice of languages) chosenUntilMs.set(voice, Infinity);
    if (added.length && player.startedAtMs >= conditions.loop.turnStartMs) isStandIn = false;
    if (added.some(hasGapsIn)) [hasGaps, player.lackedUntilMs] = [true, Infinity];
  }

  function onLine(line: PropLine): void {
    const { match, isRoom, isSolved, disabled } = expected;
    followLanguage();
    if (line.type === "game" || line.type === "boot") complaint = undefined;
    if (!match) return;
    if (line.type === "helped" && line.clip) allowed.add(line.clip);
    if (line.type === "enabled" && !match.started && !match.result) {
      allowed.add("intro");
      // An erase can hold this line up until the intro has begun.
      if (player.startedAtMs < conditions.loop.turnStartMs) owe("intro");
    }
    if (["solved", "failed", "best"].includes(line.type))
      owe(...(isSolved ? ["clue"] : []), ...(match.started && !isRoom ? scoreWords(match) : []));
    const isQuiet = isSilentSince(expected.cutAtMs);
    if (line.type === "press" && line.button === "stumble" && isSolved && !disabled && isQuiet)
      owe("clue");
  }

  function onProbe(probe: ProbeEvent): void {
    if (probe.probe !== "speaker") return;
    if (probe.clip) return begin(probe.clip, probe.language);
    // The prop takes no notice of a clip that it has stopped.
    if (!player.wasWhole) return;
    if (!hasGaps) player.lackedUntilMs = Math.min(player.lackedUntilMs, probe.t);
    const noiseAtMs = conditions.lastOnMs(["player-noise"]);
    const wasClear = player.isWell && conditions.isOver(noiseAtMs, SILENCE_MS + player.clipMs);
    const isUntold = conditions.isOver(player.startedAtMs) && !expected.faults.has("language");
    if (isStandIn && wasClear && isUntold)
      fail(`"${player.clip}" was missing, and staff were not told`);
  }

  function begin(clip: AnyClip, language: string): void {
    const voices = [...chosenUntilMs].flatMap(([voice, atMs]) =>
      player.mustHaveSounded(atMs) ? [] : voice,
    );
    hasGaps = voices.some(hasGapsIn);
    if (hasGaps) player.lackedUntilMs = Infinity;
    isStandIn = clip !== "silence" && voices.length === 1 && lacks(voices[0], clip);
    if (clip === owed?.clips[0]) owed.clips.shift();
    if (!conditions.isSteady || clip === "silence") return;
    const heard = voices.map((voice) =>
      voice === "card" || lacks(voice, clip) ? ownLanguage : voice,
    );
    // A prop cannot tell a player in trouble from a folder that lacks the clip.
    if (!heard.includes(language) && (player.isWell || language !== ownLanguage))
      fail(`"${clip}" came in ${language}, and not in ${heard.join(" or ")}`);
    if (player.mustHaveSounded(expected.cutAtMs) && !expected.disabled) complaint ??= judge(clip);
  }

  function judge(clip: AnyClip): string | undefined {
    const { match, looksSolved, wasTabletop } = expected;
    const isUncalledFor = clip === "intro" || (clip === "clue" && !looksSolved);
    if (isUncalledFor && !allowed.has(clip)) return `it played the ${clip} with no cause`;
    if (!match || conditions.inMenu || !(TABLETOP_WORDS.includes(clip) || /^n\d/.test(clip)))
      return;
    if (!wasTabletop) return `a room said "${clip}"`;
    const waiting = ["newgame", "ruleset", `n${match.book.puzzle.ruleSet}`];
    const truth = match.result ? scoreWords(match) : waiting;
    if (!truth.includes(clip)) return `it said "${clip}", which is not among ${truth.join(", ")}`;
  }

  function onTime(): void {
    const { nowMs, cuts } = expected;
    if (player.clip !== "silence") spokeAtMs = Math.min(player.endedAtMs, nowMs);
    if (complaint && conditions.isOver(player.startedAtMs)) fail(complaint);
    if (!owed?.clips.length) return;
    // A held button has the score told from its start.
    const isCut = cuts !== owed.cuts || (!expected.isRoom && expected.isOptionHeld());
    if (isCut || conditions.inSelfTest || !conditions.isSteady || !player.isWell) owed = undefined;
    else if (isSilentSince(owed.sinceMs)) fail(`"${owed.clips[0]}" was never said`);
  }

  return { onLine, onProbe, onTime };
}
