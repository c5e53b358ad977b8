// What stands between a prop and the next team.
import { difficultyOf, type Level } from "../../firmware/engine/terms.ts";
import { WEAK_SIGNAL_DBM, type Status } from "../../firmware/prop/messages.ts";
import type { SettingName } from "../../firmware/prop/settings-table.ts";
import { rootFaults } from "../../host/doctor/parts.ts";
import type { SettingValues } from "../../host/settings/file.ts";
import { hasWifi, isSolved, type PropView } from "../view.ts";
import type { LiveProp } from "./venue.ts";
import { AIDS, AID_NAMES, NAMESAKE_WORDS, NETWORK_STEPS, TABLETOP_WORDS } from "./words.ts";
import { absenceWords, faultWords, updateWords } from "./words.ts";

/** The command that mends it. */
type Fix = "reset" | "enable";

export interface Finding {
  words: string;
  /** Whether a team must not start. Otherwise it may be meant. */
  blocks: boolean;
  fix?: Fix;
}

export const block = (words: string, fix?: Fix): Finding => ({ words, blocks: true, fix });
export const note = (words: string, fix?: Fix): Finding => ({ words, blocks: false, fix });

/** A game keeps the rules that it was dealt with. This says which differ from the settings. */
export function outdatedRules(prop: PropView, settings = prop.settings): Finding | undefined {
  const { status } = prop;
  if (!settings) return undefined;
  const dealt: SettingValues = {
    stages: status.stages,
    level: status.level,
    "rule-set": settings["rule-set"] === "random" ? "random" : status.ruleSet,
    "strike-limit": status.strikeLimit || "off",
    "time-limit": status.timeLimit - status.addedSeconds || "off",
    seed: settings.seed === "off" ? "off" : status.seed,
  };
  const names = (Object.keys(dealt) as SettingName[]).filter(
    (name) => dealt[name] !== settings[name],
  );
  if (names.length === 0) return undefined;
  if (status.teamDifficulty && names.every((name) => name === "level" || name === "stages")) {
    const usual = difficultyOf(settings.level as Level, Number(settings.stages));
    return note(
      `Staff chose ${status.teamDifficulty} for one team. The setting is ${usual}.`,
      "reset",
    );
  }
  const differences = names.map((name) => `${name} ${dealt[name]}, not ${settings[name]}`);
  return block(`This game was dealt with other rules: ${differences.join("; ")}.`, "reset");
}

/** A prop that lacks a language still has its voice, so a team can play. */
export function faultFindings({ faults }: Status): Finding[] {
  return rootFaults(faults).map((fault) =>
    (fault === "language" ? note : block)(faultWords(fault)),
  );
}

/** Why a WiFi prop would be lost to the console if its cable came out. */
export function networkTrouble({ status, isOnBroker }: PropView): string | undefined {
  if (!hasWifi(status) || (isOnBroker && status.network === "online")) return undefined;
  return NETWORK_STEPS.get(`${status.network}`) ?? "The console does not hear it on its broker.";
}

export function readiness(prop: LiveProp): Finding[] {
  const { online, status, settings } = prop;
  if (!online) return [block(absenceWords(prop))];
  if (prop.needsUpdate) return [block(`Update this prop. ${updateWords(prop)}`)];
  if (status.testing || status.state === "selftest") {
    return [block("Someone is testing it. Wait until they finish.")];
  }

  const found = faultFindings(status);
  const outdated = outdatedRules(prop);
  const wasHelped = status.skipped > 0 || status.addedSeconds > 0;
  const helped = wasHelped && note("This game has a skipped stage or added time.", "reset");
  const trouble = prop.usb && networkTrouble(prop);
  if (trouble)
    found.push(
      block(`${trouble} Only its USB cable reaches it. In Set up, choose Update, then Join.`),
    );
  if (prop.hasNamesake) found.push(block(NAMESAKE_WORDS));
  if (status.mode !== "room") found.push(block(`${TABLETOP_WORDS} Change the mode in Settings.`));
  if (status.lockTest) found.push(block("Its lock is being tested.", "reset"));
  else if (status.unlocked) found.push(block("Its lock is open.", "reset"));
  else if (isSolved(status)) found.push(block("It is still solved.", "reset"));
  else if (status.result) found.push(block("The last game failed.", "reset"));
  else if (status.started) found.push(block("A game has been started.", "reset"));
  else found.push(...[outdated, helped].filter((finding) => !!finding));
  if (status.phase === "disabled") {
    found.push(note("It is disabled. That is right if an earlier puzzle wakes it.", "enable"));
  }
  for (const aid of AID_NAMES) if (status[aid]) found.push(note(`${AIDS[aid]} is on.`));
  if (settings && status.language !== settings.language) {
    found.push(note("Its language was chosen for one team.", "reset"));
  }
  if ((status.rssi ?? 0) < WEAK_SIGNAL_DBM) found.push(note("Its WiFi signal is weak."));
  if (status.crash) found.push(note("It has restarted itself after an error. Tell the owner."));
  return found;
}
