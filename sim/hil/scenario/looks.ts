// Names for what a button shows, as a player would give them.
import { COLORS, type Color } from "../../../firmware/engine/terms.ts";
import {
  BRIGHT_TO_REST,
  COLORBLIND_PALETTE,
  STANDARD_PALETTE,
  WHITE,
  type Rgb,
} from "../../../firmware/prop/palettes.ts";
import { SETTINGS } from "../../../firmware/prop/settings-table.ts";
import type { Step } from "../../bench/steps.ts";

const OFF: Rgb = [0, 0, 0];
export const UNLIT = { up: OFF, left: OFF, right: OFF, down: OFF, stumble: OFF };

const HUES = [...COLORS, "white"] as const;
const LEVELS = ["rest", "bright"] as const;

export const LOOKS = [
  "off",
  ...HUES,
  ...LEVELS,
  ...HUES.flatMap((hue) => LEVELS.map((level) => `${hue} ${level}` as const)),
] as const;
export type Look = (typeof LOOKS)[number];

const SWATCHES: readonly (readonly [Color | "white", Rgb])[] = [
  ["white", WHITE],
  ...[STANDARD_PALETTE, COLORBLIND_PALETTE].flatMap((palette) =>
    COLORS.map((color) => [color, palette[color]] as const),
  ),
];

/** Above the invitation's pulse and below a flash, as a share of a color's full strength. */
const BRIGHT_FROM = 0.8;

/** How far off the worst channel is, with the swatch scaled to the same peak. */
function hueError(rgb: Rgb, swatch: Rgb): number {
  const scale = Math.max(...rgb) / Math.max(...swatch);
  return Math.max(...rgb.map((value, i) => Math.abs(value - swatch[i] * scale)));
}

/** Such as `red bright`, `off`, or `mixed rest` for a color that is in no palette. */
export function lookOf(rgb: Rgb, brightnessPercent: number): string {
  const peak = Math.max(...rgb);
  if (peak === 0) return "off";
  // A channel is a whole number, so it may be out by one. At the end of a fade, many hues fit so.
  const fitting = SWATCHES.map(([hue, swatch]) => ({ hue, swatch, error: hueError(rgb, swatch) }))
    .filter(({ error }) => error <= 1 + peak / 20)
    .sort((a, b) => a.error - b.error);
  // The palettes may share a hue at different strengths, and the weaker one's bright must count.
  const fullPeak = Math.min(...fitting.map(({ swatch }) => Math.max(...swatch)), 255);
  const isBright = peak >= (fullPeak * BRIGHT_FROM * brightnessPercent) / 100;
  return `${fitting[0]?.hue ?? "mixed"} ${isBright ? "bright" : "rest"}`;
}

/** A full primary's duty in a flash. It is a whole multiple of its duty at rest. */
export function flashDutyAt(brightnessPercent: number): number {
  return BRIGHT_TO_REST * Math.round((255 * brightnessPercent) / 100 / BRIGHT_TO_REST);
}

export const DEFAULT_BRIGHTNESS = SETTINGS.brightness.initial as number;

/** The brightness that a step asks for. Rest at one is as strong as bright at another. */
export function brightnessAfter(step: Step, percent: number): number {
  const text = "send" in step ? step.send : "publish" in step ? step.publish.payload : "";
  const [min, max] = SETTINGS.brightness.range as readonly [number, number];
  const asked = [...text.matchAll(/^[ \t]*set[ \t]+brightness[ \t]+"?(\d+)"?[ \t]*$/gim)];
  return asked.map((match) => Number(match[1])).findLast((n) => n >= min && n <= max) ?? percent;
}
