// `--language` and `--theme`, which `card`, `manual`, `play` and `console` all take.
import type { Option } from "@commander-js/extra-typings";
import { DEFAULT_LANGUAGE, LANGUAGES, type Language } from "../hardware/language/messages.ts";
import { loadTheme, type ThemeFiles } from "../hardware/theme/load.ts";
import type { Story } from "../hardware/theme/story.ts";
import { choice } from "./options.ts";

interface StoryOptions {
  language?: Language;
  theme?: string;
}

export const languageOption = (): Option<"--language <code>", undefined, undefined, Language> =>
  choice("--language <code>", "the players' language (default: the theme's, or en)", LANGUAGES);

export const THEME_OPTION = [
  "--theme <folder>",
  "your own story: its title, texts, picture and clips",
] as const;

export function readStory(options: StoryOptions): { story: Story; files?: ThemeFiles } {
  const { theme, files } = options.theme === undefined ? {} : loadTheme(options.theme);
  const language = options.language ?? theme?.language ?? DEFAULT_LANGUAGE;
  if (theme?.language && theme.language !== language) {
    const name = new Intl.DisplayNames("en", { type: "language" }).of(theme.language);
    console.log(`The theme's own texts and clips stay in ${name}.`);
  }
  return { story: { language, theme }, files };
}
