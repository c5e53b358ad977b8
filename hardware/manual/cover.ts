// A theme's own page: its title, picture and introduction.
import type { ThemeFiles } from "../theme/load.ts";
import type { Picture } from "../theme/picture.ts";
import { titleOf, type Theme } from "../theme/story.ts";
import { checkPrintable } from "./fonts.ts";
import { HEIGHT, WIDTH, type Sheet } from "./sheet.ts";

const INTRODUCTION_SIZE = 13;
const PARAGRAPH_GAP = 9;
const MIN_PICTURE_HEIGHT = 240;
const PICTURE_GAP = 24;
const SMALLEST_TITLE_SIZE = 10;

/** As large as fits the box with no word broken. Returns the `y` below it. */
export function drawTitle(sheet: Sheet, width: number, height: number, size: number): number {
  const title = titleOf(sheet.edition.story);
  const text = [{ text: title, bold: true }];
  const fits = (): boolean =>
    sheet.heightOf(text, width, size) <= height &&
    title.split(" ").every((word) => sheet.widthOf(word, { size, bold: true }) <= width);
  while (size > SMALLEST_TITLE_SIZE && !fits()) size--;
  return sheet.text(text, 0, 0, width, { size });
}

/** Every text of the theme that the manual may print. */
export function checkTheme(theme: Theme, { placeOf }: ThemeFiles): void {
  checkPrintable(theme.title, placeOf("title"));
  checkPrintable(theme.name ?? "", placeOf("name"));
  checkPrintable(theme.introduction.join(""), placeOf("introduction"));
  for (const clip of ["minute", "seconds", "laststrike"] as const) {
    checkPrintable(theme.captions[clip] ?? "", placeOf(`captions.${clip}`));
  }
}

export function drawCover(sheet: Sheet, theme: Theme, picture?: Picture): void {
  if (!picture && theme.introduction.length === 0) return;
  const paragraphs = theme.introduction.map((text) => [{ text }]);
  const heights = paragraphs.map((text) => sheet.heightOf(text, WIDTH, INTRODUCTION_SIZE));
  const textHeight = heights.reduce((sum, height) => sum + height + PARAGRAPH_GAP, 0);
  sheet.newPage();
  sheet.y = drawTitle(sheet, WIDTH, 110, 42) + 4;
  if (picture) {
    const height = Math.max(MIN_PICTURE_HEIGHT, HEIGHT - sheet.y - textHeight - PICTURE_GAP);
    sheet.pdf.y = sheet.y;
    sheet.pdf.image(picture.bytes, 0, undefined, { fit: [WIDTH, height], align: "center" });
    sheet.y = sheet.pdf.y + PICTURE_GAP;
  }
  paragraphs.forEach((text, i) => {
    sheet.need(heights[i]);
    sheet.y = sheet.text(text, 0, sheet.y, WIDTH, { size: INTRODUCTION_SIZE }) + PARAGRAPH_GAP;
  });
}
