// `--language` and `--theme`, which several commands take.
import type { Option } from "@commander-js/extra-typings";
import { LANGUAGES, type Language } from "../hardware/language/messages.ts";
import { loadStories, type Stories } from "../hardware/theme/load.ts";
import { choice } from "./options.ts";

export const languageOption = (): Option<"--language <code>", undefined, undefined, Language> =>
  choice("--language <code>", "the players' language (default: the theme's, or en)", LANGUAGES);

export const THEME_OPTION = [
  "--theme <folder>",
  "your own story: its title, texts, picture and clips",
] as const;

export function readStory(options: { language?: Language; theme?: string }): Stories {
  const stories = loadStories(options);
  const { language, theme } = stories.story;
  if (theme?.language && theme.language !== language) {
    const name = new Intl.DisplayNames("en", { type: "language" }).of(theme.language);
    console.log(
      `The theme is in ${name}. Where it has no "${language}" of its own, its introduction and ` +
        `the prop's name are left out, and its title, intro, clue and nudges stay in ${name}.`,
    );
  }
  return stories;
}
