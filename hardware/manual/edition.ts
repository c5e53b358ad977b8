// What one manual is for, and the values that any of its sentences may use.
import { LEVELS, type Level } from "../../firmware/engine/index.ts";
import type { Settings } from "../../firmware/prop/settings-table.ts";
import { capitalized, translate, type MessageValues } from "../language/messages.ts";
import type { Paper } from "../paper.ts";
import type { ThemeFiles } from "../theme/load.ts";
import { captionOf, type Story } from "../theme/story.ts";

/** A manual is for one prop's settings, and holds no rule beyond them. */
export interface Edition {
  readonly paper: Paper;
  readonly settings: Settings;
  readonly story: Story;
  readonly files?: ThemeFiles;
}

/** Each level has the rules of the levels before it. */
export function reaches(edition: Edition, level: Level): boolean {
  return LEVELS.indexOf(edition.settings.level) >= LEVELS.indexOf(level);
}

/** A name needs no article, so it reads well in every language. */
const DEFAULT_NAME = "Simon";

export function valuesOf(edition: Edition): MessageValues {
  const { language, theme } = edition.story;
  const name = theme?.name ?? DEFAULT_NAME;
  return {
    name,
    Name: capitalized(name),
    level: edition.settings.level,
    stages: edition.settings.stages,
    hasMemory: reaches(edition, "memory"),
    rules: translate(language, "manual.rules"),
    however: translate(language, "manual.however"),
    minute: captionOf("minute", edition.story),
    seconds: captionOf("seconds", edition.story),
    laststrike: captionOf("laststrike", edition.story),
  };
}
