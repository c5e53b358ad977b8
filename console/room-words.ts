import { isThemeClip } from "../hardware/language/scripts.ts";
import { captionOf, titleOf, type Story } from "../hardware/theme/story.ts";
import type { RoomWords } from "./view.ts";

export function roomWords(story: Story): RoomWords {
  const { language, theme } = story;
  return {
    title: titleOf(story),
    language,
    nudges: (theme?.clips ?? [])
      .filter(isThemeClip)
      .sort((a, b) => Number(a === "clue") - Number(b === "clue"))
      .map((clip) => ({ clip, words: captionOf(clip, story) })),
  };
}
