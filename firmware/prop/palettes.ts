import type { Color } from "../engine/terms.ts";

/** Red, green and blue, each 0 to 255. These are LED duty cycles, so linear light, not sRGB. */
export type Rgb = readonly [number, number, number];
export type Palette = Readonly<Record<Color, Rgb>>;

export const WHITE: Rgb = [255, 255, 255];

export function standardPalette(): Palette {
  return {
    red: [255, 0, 0],
    yellow: [255, 170, 0],
    green: [0, 255, 0],
    blue: [0, 0, 255],
  };
}
export const STANDARD_PALETTE = standardPalette();

/** Apart in lightness and along blue-yellow as well, for eyes that confuse red and green. */
export function colorblindPalette(): Palette {
  return {
    red: [120, 0, 0],
    yellow: [255, 170, 0],
    green: [0, 100, 60],
    blue: [0, 0, 255],
  };
}
export const COLORBLIND_PALETTE = colorblindPalette();

/** A flash or a press is this many times as bright as a button at rest. */
export const BRIGHT_TO_REST = 5;
