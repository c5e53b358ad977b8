// `--theme` and `--settings`, which make the prop under test the owner's own.
import { cardClips, lengthsOf } from "../../hardware/voice/clips.ts";
import type { SettingValues } from "../../host/settings/file.ts";
import { readSettingsFile } from "../../host/settings/prop.ts";
import type { BenchOptions } from "../../sim/bench/bench.ts";
import { readStory } from "../story-options.ts";

export const SETTINGS_OPTION = [
  "--settings <file>",
  "your own settings, from `stumbles settings export`",
] as const;

/** The card that `stumbles card` would write. */
export function cardOf({ theme }: { theme?: string }): Pick<BenchOptions, "card" | "language"> {
  if (theme === undefined) return {};
  const stories = readStory({ theme });
  return { card: lengthsOf(cardClips(stories)), language: stories.story.language };
}

export function settingsOf({ settings: path }: { settings?: string }): SettingValues | undefined {
  if (path === undefined) return undefined;
  const values = readSettingsFile(path);
  if (values["wifi-ssid"]) {
    console.error("Your network and logins are not used. A virtual prop joins the bench's own.");
  }
  return values;
}
