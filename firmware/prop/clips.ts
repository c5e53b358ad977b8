/** The card holds clip n of this list, counted from 1, as /01/00n.mp3. Add only at the end. */
export const clips = () =>
  [
    "up",
    "left",
    "right",
    "down",
    "stumble",
    "strike",
    "solved",
    "stage",
    "failed",
    "resumed",
    "red",
    "yellow",
    "green",
    "blue",
    "silence",
    "volume",
    "colorblind",
    "wordlights",
    "on",
    "off",
    "selftest",
    "passed",
    "swapped",
    "dead",
    "stuck",
    "order",
    "clip",
  ] as const;
export const CLIPS = clips();

export type Clip = (typeof CLIPS)[number];

/** These follow `CLIPS` on the card. A card may lack any of them, and that is no fault. */
export const optionalClips = () =>
  [
    "minute",
    "seconds",
    "laststrike",
    "clue",
    "nudge1",
    "nudge2",
    "nudge3",
    "nudge4",
    "nudge5",
    "nudge6",
  ] as const;
export const OPTIONAL_CLIPS = optionalClips();

export type OptionalClip = (typeof OPTIONAL_CLIPS)[number];
export type AnyClip = Clip | OptionalClip;

export function allClips(): AnyClip[] {
  return (clips() as readonly AnyClip[]).concat(optionalClips());
}

export const CLIP_FOLDER = 1;

/** The player is taken to have hung when a clip runs longer than this. */
export const MAX_CLIP_MS = 5000;

/** The same for the clue and the nudges, which are a theme's own. */
export const MAX_THEME_CLIP_MS = 60000;

export function trackOf(clip: AnyClip): number {
  const required = clips();
  return (
    required.indexOf(clip as Clip) + 1 ||
    required.length + optionalClips().indexOf(clip as OptionalClip) + 1
  );
}
