// What the buttons look like to someone who knows neither the palette nor the brightness setting.
import { POSITIONS, type Layout, type Position } from "../../../firmware/engine/terms.ts";
import type { Rgb } from "../../../firmware/prop/palettes.ts";
import type { Lights } from "../../board/events.ts";

const HUES = [..."RYGB"];

export const DARK = "-----";
export const ALL_RED = "RRRRR";
export const ALL_WHITE = "WWWWW";

/** At rest the two strongest colors are equal, and every flash outshines them by more than this. */
const BRIGHT_TO_OTHERS = 1.5;

export interface Sight {
  /** R, Y, G, B, W for white or - for dark, for each of up, left, right, down and stumble. */
  readonly hues: string;
  /** Set when the four colors are all there. */
  readonly layout?: Layout;
  /** The one colored button that stands out from the other three. */
  readonly bright?: Position;
  /** The one directional button that is white. */
  readonly white?: Position;
  /** Whether stumble outshines the strongest color. */
  readonly invites?: boolean;
}

export const strengthOf = ([red, green, blue]: Rgb): number => Math.max(red, green, blue);

/** One white button among dark ones, which blinks a choice of the menu or a figure of the score. */
export const isCount = ({ hues }: Sight): boolean => /^-*W-*$/.test(hues);

function hueOf(rgb: Rgb): string {
  const [red, green, blue] = rgb;
  const strength = strengthOf(rgb);
  if (strength === 0) return "-";
  if (Math.min(red, green, blue) > 0.8 * strength) return "W";
  if (blue === strength && blue > green) return "B";
  if (green > 1.5 * red) return "G";
  return green > 0.3 * red ? "Y" : "R";
}

let last: { lights: Lights; sight: Sight } | undefined;

/** Several checks look at each frame, so the last answer is kept. */
export function sightOf(lights: Lights): Sight {
  if (last?.lights !== lights) last = { lights, sight: look(lights) };
  return last.sight;
}

function look(lights: Lights): Sight {
  const colors = hueOf(lights.up) + hueOf(lights.left) + hueOf(lights.right) + hueOf(lights.down);
  const hues = colors + hueOf(lights.stumble);
  if (!HUES.every((letter) => colors.includes(letter))) {
    const whites = POSITIONS.filter((_, index) => colors[index] === "W");
    return { hues, white: whites.length === 1 ? whites[0] : undefined };
  }
  const strengths = POSITIONS.map((at) => strengthOf(lights[at]));
  const [strongest, second] = strengths.toSorted((a, b) => b - a);
  const bright =
    strongest > BRIGHT_TO_OTHERS * second ? POSITIONS[strengths.indexOf(strongest)] : undefined;
  const invites = strengthOf(lights.stumble) > strongest;
  return { hues, layout: colors, bright, invites };
}
