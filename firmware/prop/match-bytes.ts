// A match as it is kept in flash. docs/storage.md lists the fields; numbers are big-endian.
import { flashNumbered, numberOfFlash } from "../engine/chance.ts";
import { rules, waitingGame, type Rule } from "../engine/rules.ts";
import { difficultyNames, layouts, levels, MAX_STAGES, type Flash } from "../engine/terms.ts";
import { voices } from "./clips.ts";
import { secondsOf, type Match } from "./match.ts";
import type { LoggedStrike } from "./messages.ts";

const results = () => [null, "play", "override", "strikes", "time"] as const;
const progressFlags = () => ["started", "opened", "disabled", "colorblind", "wordlights"] as const;
const extraFlags = () => ["lockTest", "endedInRoom", "damaged", "isPulseOwed"] as const;
/** The first release's record ends at the flashes. Its padding, spaces, lacks this bit. */
const HAS_EXTRAS = 0x80;
const MAX_LOGGED_STRIKES = 16;

export const PROGRESS_BYTES = 6;
/** Of the match's number, which can be read without the rest. */
export const NUMBER_OFFSET = PROGRESS_BYTES;
const DEAL_BYTES = 14;
const EXTRA_BYTES = 7;
export const MAX_MATCH_BYTES =
  PROGRESS_BYTES + DEAL_BYTES + MAX_STAGES + EXTRA_BYTES + MAX_LOGGED_STRIKES;

type Flag = ReturnType<typeof progressFlags | typeof extraFlags>[number];

function bitsOf(match: Match, flags: readonly Flag[]): number {
  return flags.reduce((bits, flag, bit) => (match[flag] ? bits | (1 << bit) : bits), 0);
}

function twoBytes(value: number): string {
  return String.fromCharCode((value >> 8) & 255, value & 255);
}

export function fourBytes(value: number): string {
  return twoBytes(value >> 16) + twoBytes(value);
}

/** What changes during a game. It is short because it is written so often. */
export function progressToBytes(match: Match): string {
  return (
    String.fromCharCode(
      match.game.stage,
      (results().indexOf(match.result) << 5) | bitsOf(match, progressFlags()),
    ) +
    twoBytes(Math.min(match.game.strikes, 0xffff)) +
    twoBytes(secondsOf(match))
  );
}

/** Its progress, what was fixed by the deal, and what the log wants to know. */
export function matchToBytes(match: Match): string {
  const game = match.game;
  // These three use bits that earlier releases left at 0.
  const ruleSet = game.ruleSet - 1;
  const difficulty = match.teamDifficulty ? difficultyNames().indexOf(match.teamDifficulty) + 1 : 0;
  const language = match.teamLanguage ? voices().indexOf(match.teamLanguage) + 1 : 0;
  return (
    progressToBytes(match) +
    fourBytes(match.number) +
    fourBytes(match.seed) +
    twoBytes(match.timeLimit) +
    String.fromCharCode(
      match.strikeLimit,
      (ruleSet << 4) | (difficulty << 2) | levels().indexOf(game.level),
      layouts().indexOf(game.initial),
      (language << 4) | game.flashes.length,
    ) +
    E.toString(game.flashes.map(numberOfFlash)) +
    String.fromCharCode(HAS_EXTRAS | bitsOf(match, extraFlags()), match.skipped) +
    twoBytes(match.forgiven) +
    twoBytes(match.addedSeconds) +
    String.fromCharCode(match.strikeLog.length) +
    match.strikeLog
  );
}

/** The match comes back waiting at its stage, as after a strike. */
export function matchFromBytes(text: string): Match {
  const bytes = E.toUint8Array(text + "\0".repeat(EXTRA_BYTES));
  // At fixed offsets, in the order of `matchToBytes`: a call for each field costs 11 ms of boot.
  const wordAt = (at: number): number => bytes[at] * 256 + bytes[at + 1];

  function setFlags(flags: readonly Flag[], bits: number): void {
    flags.forEach((flag, bit) => (match[flag] = (bits & (1 << bit)) !== 0));
  }

  const seconds = wordAt(4);
  const match = {
    number: wordAt(NUMBER_OFFSET) * 0x10000 + wordAt(NUMBER_OFFSET + 2),
    seed: wordAt(10) * 0x10000 + wordAt(12),
    timeLimit: wordAt(14),
    strikeLimit: bytes[16],
    script: "",
    // The count is not kept. Any number will do that does not repeat the shuffles already seen.
    shufflesDrawn: seconds * 64,
    elapsedMs: seconds * 1000,
    savedSeconds: seconds,
    result: results()[bytes[1] >> 5],
  } as Match;
  setFlags(progressFlags(), bytes[1]);

  const rulesByte = bytes[17];
  const countByte = bytes[19];
  const flashes: Flash[] = [];
  let at = PROGRESS_BYTES + DEAL_BYTES;
  for (let left = countByte & 15; left; left--) flashes.push(flashNumbered(bytes[at++]));
  const deal = { initial: layouts()[bytes[18]], flashes, ruleSet: (rulesByte >> 4) + 1 };
  match.game = waitingGame(deal, levels()[rulesByte & 3], bytes[0], wordAt(2));
  match.teamDifficulty = difficultyNames()[((rulesByte >> 2) & 3) - 1];
  match.teamLanguage = voices()[(countByte >> 4) - 1];
  match.isUnranked = true;

  // With no extras, the zeros behind the record stand in for them.
  if (!(bytes[at] & HAS_EXTRAS)) at = text.length;
  setFlags(extraFlags(), bytes[at]);
  match.skipped = bytes[at + 1];
  match.forgiven = wordAt(at + 2);
  match.addedSeconds = wordAt(at + 4);
  match.strikeLog = text.substr(at + EXTRA_BYTES, bytes[at + 6]);
  return match;
}

export function fromFourBytes(bytes: string, offset: number): number {
  return bytes
    .substr(offset, 4)
    .split("")
    .reduce((value, letter) => value * 256 + letter.charCodeAt(0), 0);
}

export function logStrike(match: Match, stage: number, rule: Rule): void {
  if (match.strikeLog.length === MAX_LOGGED_STRIKES) return;
  match.strikeLog += String.fromCharCode((stage << 4) | rules().indexOf(rule));
}

export function loggedStrikes(match: Match): LoggedStrike[] {
  return match.strikeLog.split("").map((letter) => {
    const byte = letter.charCodeAt(0);
    return { stage: byte >> 4, rule: rules()[byte & 15] };
  });
}
