// Where an owner tries a theme: its story, and each of its own clips.
import type { JSX } from "preact";
import { isThemeClip } from "../../../hardware/language/scripts.ts";
import { captionOf, titleOf } from "../../../hardware/theme/story.ts";
import type { ServedStory } from "../story-files.ts";
import type { LiveProp } from "./prop/live-prop.ts";

export function StoryPage({ prop, story }: { prop: LiveProp; story: ServedStory }): JSX.Element {
  const status = prop.reports.status.value;
  const { introduction = [], clips = [], language = story.language } = story.theme ?? {};
  const nudges = clips.filter((clip) => isThemeClip(clip) && clip !== "clue");
  return (
    <div class="story">
      <h2>{titleOf(story)}</h2>
      {story.picture && <img src={story.picture} alt="" />}
      {introduction.map((paragraph) => (
        <p lang={language}>{paragraph}</p>
      ))}
      {nudges.length > 0 && <h3 class="eyebrow">Nudges that staff can play</h3>}
      {nudges.map((clip) => (
        <p class="clip">
          <button disabled={!status} onClick={() => prop.send(`say ${clip}`)}>
            Say {clip}
          </button>
          <span lang={language}>{captionOf(clip, story)}</span>
        </p>
      ))}
      {clips.includes("clue") && <h3 class="eyebrow">The clue, after a solve</h3>}
      {clips.includes("clue") &&
        (status?.phase === "solved" ? (
          <p class="reason" lang={language}>
            {captionOf("clue", story)}
          </p>
        ) : (
          <button disabled={!status} onClick={() => prop.send("solve")}>
            Solve it now
          </button>
        ))}
    </div>
  );
}
