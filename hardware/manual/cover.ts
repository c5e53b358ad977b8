// A theme's own page: its title, picture and introduction.
import { decode } from "fast-png";
import type { Pdf } from "../paper.ts";
import type { ThemeFiles } from "../theme/load.ts";
import { titleOf, type Theme } from "../theme/story.ts";
import { refuse } from "../theme/theme-file.ts";
import { checkPrintable } from "./fonts.ts";
import { HEIGHT, WIDTH, type Sheet } from "./sheet.ts";

const INTRODUCTION_SIZE = 13;
const PARAGRAPH_GAP = 9;
const MIN_PICTURE_HEIGHT = 240;
const MAX_MEGAPIXELS = 25;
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

function drawPicture(sheet: Sheet, { picture, placeOf }: ThemeFiles, maxHeight: number): void {
  if (!picture) return;
  try {
    const pdf = sheet.pdf as Pdf & { openImage(bytes: Buffer): { width: number; height: number } };
    const { width, height } = pdf.openImage(picture.bytes);
    if (width * height > MAX_MEGAPIXELS * 1e6) throw new Error(`over ${MAX_MEGAPIXELS} megapixels`);
    // pdfkit would meet a damaged PNG only later, where nothing can catch its error.
    if (picture.type === "image/png") decode(picture.bytes, { checkCrc: true });
    pdf.y = sheet.y;
    pdf.image(picture.bytes, 0, undefined, { fit: [WIDTH, maxHeight], align: "center" });
    sheet.y = pdf.y + 24;
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    refuse(placeOf("picture"), `the picture cannot be used (${cause}). Export it again.`);
  }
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

export function drawCover(sheet: Sheet, theme: Theme, files: ThemeFiles): void {
  if (!files.picture && theme.introduction.length === 0) return;
  const paragraphs = theme.introduction.map((text) => [{ text }]);
  const heights = paragraphs.map((text) => sheet.heightOf(text, WIDTH, INTRODUCTION_SIZE));
  const textHeight = heights.reduce((sum, height) => sum + height + PARAGRAPH_GAP, 0);
  sheet.newPage();
  sheet.y = drawTitle(sheet, WIDTH, 110, 42) + 4;
  drawPicture(sheet, files, Math.max(MIN_PICTURE_HEIGHT, HEIGHT - sheet.y - textHeight - 24));
  paragraphs.forEach((text, i) => {
    sheet.need(heights[i]);
    sheet.y = sheet.text(text, 0, sheet.y, WIDTH, { size: INTRODUCTION_SIZE }) + PARAGRAPH_GAP;
  });
}
