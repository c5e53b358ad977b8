// What the prop keeps in the journal: settings, the match, the last results and the last crash.
import type { Journal } from "../runtime/devices.ts";
import {
  MAX_MATCH_BYTES,
  PROGRESS_BYTES,
  matchFromBytes,
  matchToBytes,
  numberOf,
  progressToBytes,
} from "./match-bytes.ts";
import { isInPlay, secondsOf, type Match } from "./match.ts";

const SETTINGS = 1;
const MATCH = 2;
const PROGRESS = 3;
const CRASH = 4;
const RESULTS = 5;

/** During a game, settings must leave this much for its progress: see docs/storage.md. */
const PROGRESS_RESERVE_BYTES = 9 * 1024;
/** A game starts with room for this much. A bank that has just been moved to has more. */
const GAME_BYTES = 12 * 1024;
const KEPT_RESULTS = 8;
/** Each kept result is padded to one length. */
const RESULT_BYTES = MAX_MATCH_BYTES;

/** What the journal held at power-on. */
export interface Saved {
  settingsText: string;
  match: Match | null;
  /** Whether a crash was the last thing that happened before this boot. */
  crashed: boolean;
  isDamaged: boolean;
}

export interface Store {
  saveMatch(match: Match): void;
  /** Quicker, for a change of only the stage, the clock or the flags that `progressToBytes` has. */
  saveProgress(match: Match): void;
  /** False, with nothing saved, if that could force an erase while this match is in play. */
  saveSettings(text: string, match: Match): boolean;
  /** Keeps a match that is being replaced. */
  saveResult(match: Match): void;
  /** The oldest kept match whose number is over this one. */
  resultAfter(number: number): Match | null;
  /** Does now any erase that the next game could need or, at leisure, that any game could. */
  makeRoom(isAtLeisure?: boolean): void;
}

/** For test mode, which leaves the flash alone. */
export function storeThatForgets(): Store {
  const forget = (): true => true;
  return {
    saveMatch: forget,
    saveProgress: forget,
    saveSettings: forget,
    saveResult: forget,
    resultAfter: () => null,
    makeRoom: forget,
  };
}

export class FlashStore implements Store {
  lastCrash: string | null = null;
  /** False after a write that did not take, until one does. */
  works = true;
  /** The last few matches, each padded to `RESULT_BYTES`. */
  results = "";

  constructor(readonly journal: Journal) {}

  private write(kind: number, payload: string): void {
    this.works = this.journal.write({ kind, payload });
  }

  saveMatch(match: Match): void {
    match.savedSeconds = secondsOf(match);
    this.write(MATCH, matchToBytes(match));
  }

  saveProgress(match: Match): void {
    match.savedSeconds = secondsOf(match);
    this.write(PROGRESS, progressToBytes(match));
  }

  saveSettings(text: string, match: Match): boolean {
    if (isInPlay(match) && this.journal.freeBytes() < PROGRESS_RESERVE_BYTES) return false;
    this.write(SETTINGS, text);
    if (!match.started && !match.result) this.makeRoom();
    return true;
  }

  saveResult(match: Match): void {
    const older = this.results;
    // A power cut just after this write leaves the match in place, to be replaced a second time.
    const isRepeat = older !== "" && numberOf(older.slice(-RESULT_BYTES)) === match.number;
    const all =
      (isRepeat ? older.slice(0, -RESULT_BYTES) : older) + matchToBytes(match).padEnd(RESULT_BYTES);
    this.write(RESULTS, (this.results = all.slice(-KEPT_RESULTS * RESULT_BYTES)));
  }

  resultAfter(number: number): Match | null {
    for (let at = 0; at < this.results.length; at += RESULT_BYTES) {
      const bytes = this.results.substr(at, RESULT_BYTES);
      if (numberOf(bytes) > number) return matchFromBytes(bytes);
    }
    return null;
  }

  saveCrash(message: string): void {
    this.write(CRASH, (this.lastCrash = message));
  }

  makeRoom(isAtLeisure?: boolean): void {
    this.journal.makeRoom(isAtLeisure ? Infinity : GAME_BYTES);
  }
}

/** The `storage` fault then stands for as long as this match does. */
export function markDamaged(store: Store, match: Match): void {
  match.damaged = true;
  store.saveMatch(match);
}

/** Call once, before anything else. As a method, it would stay in memory after the boot. */
export function loadSaved(store: FlashStore): Saved {
  const journal = store.journal;
  const found = journal.load();
  const saved: Saved = {
    settingsText: "",
    match: null,
    crashed: false,
    isDamaged: found.isDamaged,
  };
  let matchBytes = "";
  found.records.forEach((record) => {
    const payload = record.payload;
    if (record.kind === SETTINGS) saved.settingsText = payload;
    if (record.kind === MATCH) matchBytes = payload;
    if (record.kind === PROGRESS && matchBytes) {
      matchBytes = payload.slice(0, PROGRESS_BYTES) + matchBytes.slice(PROGRESS_BYTES);
    }
    if (record.kind === RESULTS) {
      store.results = payload.slice(0, payload.length - (payload.length % RESULT_BYTES));
    }
    saved.crashed = record.kind === CRASH;
    if (saved.crashed) store.lastCrash = payload.trim();
  });
  if (matchBytes) saved.match = matchFromBytes(matchBytes);
  if (saved.match && saved.isDamaged) {
    // What was lost may be the reset that shut the lock. Any other write would hide the damage.
    saved.match.opened = false;
    markDamaged(store, saved.match);
  }
  // A cut in the middle of a change of bank can leave a resumed game with no room.
  if (journal.freeBytes() < PROGRESS_RESERVE_BYTES) store.makeRoom();
  return saved;
}
