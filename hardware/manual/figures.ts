// Every color is drawn with its initial, so nothing is lost in black and white.
import { BUTTONS, POSITIONS, colorAt } from "../../firmware/engine/index.ts";
import type { Button, Color, Layout } from "../../firmware/engine/index.ts";
import { INK, LINE, TINT, type Sheet } from "./sheet.ts";

const PAINTS: Readonly<Record<Color, readonly [fill: string, letter: string]>> = {
  red: ["#cf2a27", "white"],
  yellow: ["#ffd83b", INK],
  green: ["#6cc783", INK],
  blue: ["#1c3a9e", "white"],
};

const OFFSETS: Readonly<Record<Button, readonly [x: number, y: number]>> = {
  up: [0, -1],
  left: [-1, 0],
  right: [1, 0],
  down: [0, 1],
  stumble: [0, 0],
};

/** Without a color it is a blank to fill in. */
export function chip(
  sheet: Sheet,
  color: Color | null,
  x: number,
  y: number,
  radius: number,
): void {
  sheet.pdf.circle(x, y, radius).lineWidth(0.6);
  sheet.pdf.fillAndStroke(color ? PAINTS[color][0] : "white", color ? INK : LINE);
  if (!color) return;
  const style = { size: radius * 1.3, bold: true, color: PAINTS[color][1], maxWidth: radius * 1.6 };
  sheet.label(sheet.words(`initial.${color}`), x, y, { ...style, align: "center" });
}

/** It points right. */
const ARROW = "M1 0 L0 0.9 V0.3 H-1 V-0.3 H0 V-0.9 Z";

/** An arrow for a position, and a ring for stumble. */
export function glyph(sheet: Sheet, button: Button, x: number, y: number, size: number): void {
  const [dx, dy] = OFFSETS[button === "stumble" ? "right" : button];
  const pdf = sheet.pdf.save().transform(dx, dy, -dy, dx, x, y).scale(size);
  if (button === "stumble") pdf.circle(0, 0, 0.8).lineWidth(0.25).stroke(INK);
  else pdf.path(ARROW).fill(INK);
  pdf.restore();
}

/** The four colored buttons, each `reach` from the middle. */
export function diamond(
  sheet: Sheet,
  layout: Layout | null,
  x: number,
  y: number,
  reach: number,
  radius: number,
): void {
  for (const position of POSITIONS) {
    const [dx, dy] = OFFSETS[position];
    chip(sheet, layout ? colorAt(layout, position) : null, x + dx * reach, y + dy * reach, radius);
  }
}

export const PANEL_SIZE = 176;

export function panel(sheet: Sheet, layout: Layout, left: number, top: number): void {
  const [x, y, reach, radius] = [left + PANEL_SIZE / 2, top + PANEL_SIZE / 2 - 5, 54, 17];
  sheet.pdf
    .roundedRect(left, top, PANEL_SIZE, PANEL_SIZE, 16)
    .lineWidth(1.5)
    .fillAndStroke(TINT, INK);
  diamond(sheet, layout, x, y, reach, radius);
  sheet.pdf.circle(x, y, radius).lineWidth(0.6).fillAndStroke("white", INK);
  for (const button of BUTTONS) {
    const [dx, dy] = OFFSETS[button];
    const style = { size: 9, bold: true, align: "center", maxWidth: reach - 6 } as const;
    sheet.label(
      sheet.words(`button.${button}`),
      x + dx * reach,
      y + dy * reach + radius + 7,
      style,
    );
  }
}
