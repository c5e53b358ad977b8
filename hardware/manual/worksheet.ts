// The last page: blanks for several games, and the credit.
import type { MessageId } from "../language/messages.ts";
import { diamond } from "./figures.ts";
import { HEIGHT, INK, LINE, SOFT_INK, TINT, WIDTH, type Sheet } from "./sheet.ts";

const HEADER_HEIGHT = 20;
const CREDIT_TOP = HEIGHT - 22;
const GAP = 18;
const DIAMOND_WIDTH = 96;
const LABEL_WIDTH = 76;

type Row = readonly [label: MessageId, height: number];

function drawGame(sheet: Sheet, rows: Row[], height: number): void {
  const { pdf, edition, words, y: top } = sheet;
  const { stages } = edition.settings;
  const left = sheet.reaches("full") ? DIAMOND_WIDTH : 0;
  const cellWidth = (WIDTH - left - LABEL_WIDTH) / stages;
  const caption = { size: 9, bold: true };
  const captionY = top + HEADER_HEIGHT / 2;
  const bottom = top + height;
  pdf.rect(0, top, WIDTH, HEADER_HEIGHT).fill(TINT);

  if (left) {
    sheet.label(words("manual.initial"), left / 2, captionY, { ...caption, align: "center" });
    diamond(sheet, null, left / 2, captionY + height / 2, 24, 14);
    pdf.moveTo(left, top).lineTo(left, bottom).lineWidth(1).stroke(INK);
  }
  for (let flash = 0; flash < stages; flash++) {
    const x = left + LABEL_WIDTH + flash * cellWidth;
    const title = words("manual.flash", { number: flash + 1 });
    sheet.label(title, x + cellWidth / 2, captionY, { ...caption, align: "center" });
    pdf.moveTo(x, top).lineTo(x, bottom).lineWidth(0.5).stroke(LINE);
  }
  let y = top + HEADER_HEIGHT;
  for (const [label, rowHeight] of rows) {
    pdf.moveTo(left, y).lineTo(WIDTH, y).lineWidth(0.5).stroke(LINE);
    sheet.label(words(label), left + 8, y + 14, caption);
    y += rowHeight;
  }
  pdf.rect(0, top, WIDTH, height).lineWidth(1).stroke(INK);
  sheet.y = bottom + GAP;
}

export function drawWorksheet(sheet: Sheet): void {
  const memory = sheet.reaches("memory");
  const rows: Row[] = [["manual.color", 28]];
  if (sheet.reaches("stumbles")) rows.push(["manual.word", 28]);
  if (memory) rows.push(["manual.remembered", 100]);
  sheet.newPage(sheet.words("manual.worksheet"));
  sheet.paragraph(sheet.sentences(["manual.worksheet.use", memory && "manual.worksheet.memory"]));
  sheet.y += 4;
  const height = rows.reduce((sum, [, rowHeight]) => sum + rowHeight, HEADER_HEIGHT);
  while (sheet.y + height <= CREDIT_TOP - 8) drawGame(sheet, rows, height);
  const credit = sheet.sentences(["manual.credit"]);
  sheet.text(credit, 0, CREDIT_TOP, WIDTH, { size: 8.5, color: SOFT_INK });
}
