// A match with its settings, storage and outputs: the owner's, or the stand-in of test mode.
import type { System } from "../runtime/devices.ts";
import { Lock, PulsedOutput } from "./lock.ts";
import { newMatch, type Match } from "./match.ts";
import type { OutputName, PropEvent } from "./messages.ts";
import type { Parts } from "./parts.ts";
import type { Reporter } from "./reporter.ts";
import type { SettingName, SettingValue } from "./settings-table.ts";
import { settingsFromText, settingsToText, type SettingValues } from "./settings.ts";
import type { Saved, Store } from "./store.ts";

export class Session {
  match: Match;
  readonly settings: SettingValues;
  readonly emit: (event: PropEvent) => void;
  readonly isTest: boolean;
  readonly lock: Lock;
  readonly strike: PulsedOutput;
  /** When the last few games ended, newest first. */
  endings: { readonly game: number; readonly atMs: number }[] = [];

  /** The stand-in has nothing `saved`. */
  constructor(
    readonly parts: Pick<Parts, "settingRows" | "outputs">,
    readonly reporter: Reporter,
    readonly system: Pick<System, "randomSeed">,
    readonly store: Store,
    saved: Saved | null,
  ) {
    this.settings = settingsFromText(parts.settingRows, saved ? saved.settingsText : "");
    // An empty game stands here until the first deal.
    this.match =
      (saved && saved.match) || newMatch(0, 0, this.settings, { initial: "", flashes: [] });
    this.isTest = !saved;
    // A test's solve must not reach room software.
    this.emit = reporter.emit.bind(reporter, !this.isTest);
    this.lock = new Lock(this, this.settings.lock === "pulse");
    this.strike = new PulsedOutput(this, "strike");
  }

  drive(output: OutputName, on: boolean, forMs?: number): void {
    if (!this.isTest) this.parts.outputs[output](on, forMs);
    if (this.reporter.traced === this) this.reporter.trace({ output, on });
  }
}

export interface Sessions {
  current: Session;
  readonly owner: Session;
}

export function hasAid(session: Session, aid: "colorblind" | "wordlights"): boolean {
  return session.match[aid] || session.settings[aid] === "on";
}

/** Whether the solved output should be on just now, a pulse apart. */
export function isHeldOpen(session: Session): boolean {
  return session.match.opened && session.settings.lock === "held";
}

/** It stays locked across a boot, and through any change of settings. */
export function lockAndSave(session: Session): void {
  session.lock.close();
  session.strike.set(false);
  session.match.opened = false;
  session.store.saveProgress(session.match);
}

/** False if there is no room to store it just now. */
export function changeSetting(session: Session, name: SettingName, value: SettingValue): boolean {
  const values: Partial<Record<SettingName, SettingValue>> = session.settings;
  const old = values[name];
  if (value === old) return true;
  // Locked before the change is stored, so that no power cut leaves the two at odds.
  if (name === "mode" || name === "lock") lockAndSave(session);
  values[name] = value;
  const isSaved = session.store.saveSettings(
    settingsToText(session.parts.settingRows, session.settings),
    session.match,
  );
  if (isSaved) session.emit({ type: "setting", name });
  else values[name] = old;
  return isSaved;
}
