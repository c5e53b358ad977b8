// What one manual is for, and its sentences, with the values that any of them may use.
import { LEVELS, type Level } from "../../firmware/engine/index.ts";
import type { Settings } from "../../firmware/prop/settings-table.ts";
import {
  capitalized,
  translate,
  translateToRuns,
  type MessageId,
  type MessageValues,
  type TextRun,
} from "../language/messages.ts";
import type { ThemeFiles } from "../theme/load.ts";
import { captionOf, type Story } from "../theme/story.ts";

export const PAPERS = ["a4", "letter"] as const;

/** A manual is for one prop's settings, and holds no rule beyond them. */
export interface Edition {
  readonly paper: (typeof PAPERS)[number];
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

export interface Wording {
  /** One message, as plain text. */
  words(id: MessageId, values?: MessageValues): string;
  /** Messages one after another, less those that are `false`. */
  sentences(ids: readonly (MessageId | false)[], values?: MessageValues): TextRun[];
}

export function wordingOf(edition: Edition): Wording {
  const { language, theme } = edition.story;
  const name = theme?.name ?? DEFAULT_NAME;
  const common: MessageValues = {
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
  return {
    words: (id, values) => translate(language, id, { ...common, ...values }),
    sentences: (ids, values) =>
      ids
        .filter((id) => id !== false)
        .flatMap((id) => [
          { text: " " },
          ...translateToRuns(language, id, { ...common, ...values }),
        ])
        .slice(1),
  };
}
