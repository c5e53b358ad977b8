// PDF pages that are drawn in mm, each with a scale by which to check the printer.
import { buffer } from "node:stream/consumers";
import PDFDocument from "pdfkit";

export type Pdf = PDFKit.PDFDocument;

const POINTS_PER_MM = 72 / 25.4;
const SCALE_MM = 100;
/** From the top of the paper to the middle of the drawing. */
const MIDDLE_MM = 160;
/** The largest drawing that prints on both A4 and Letter. */
export const DRAWING_MM = [190, 216] as const;

export const PAPERS = ["a4", "letter"] as const;
export type Paper = (typeof PAPERS)[number];
/** As wide as A4 and as tall as Letter, so that it prints at full size on either. */
export const EITHER_PAPER = [595.28, 792];

export function label(pdf: Pdf, text: string, x: number, y: number, size = 3, share = 0.5): void {
  pdf.fontSize(size);
  pdf.text(text, x - pdf.widthOfString(text) * share, y - size * 0.36, { lineBreak: false });
}

/** Starts a page with the origin at the middle of the drawing, and y down. */
export function page(pdf: Pdf, title: string, notes: readonly string[]): void {
  pdf.addPage();
  pdf
    .scale(POINTS_PER_MM)
    .translate(pdf.page.width / POINTS_PER_MM / 2, MIDDLE_MM)
    .lineWidth(0.2);
  const top = 14 - MIDDLE_MM;
  label(pdf, `Simon Stumbles: ${title}`, 0, top, 5);
  notes.forEach((note, line) => label(pdf, note, 0, top + 7 + line * 4));
  const y = top + 32;
  label(pdf, `Print at 100%, not "fit to page". This scale must measure ${SCALE_MM} mm.`, 0, y - 6);
  for (let x = -SCALE_MM / 2; x <= SCALE_MM / 2; x += 10) pdf.moveTo(x, y).lineTo(x, y - 3);
  pdf
    .moveTo(-SCALE_MM / 2, y)
    .lineTo(SCALE_MM / 2, y)
    .stroke();
}

/** It has no page yet. Neither the date nor this machine's zlib may change its bytes. */
export function newPdf(title: string, size: Paper | number[], lang?: string): Pdf {
  return new PDFDocument({
    size: Array.isArray(size) ? size : size.toUpperCase(),
    margin: 0,
    autoFirstPage: false,
    compress: false,
    lang,
    info: { Title: title, CreationDate: new Date(0) },
  });
}

export function bytesOf(pdf: Pdf): Promise<Buffer> {
  pdf.end();
  return buffer(pdf);
}
