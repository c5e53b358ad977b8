// The page that stays open during play.
import { COLORS, POSITIONS, TABLE } from "../../firmware/engine/index.ts";
import { chip, glyph } from "./figures.ts";
import { INK, TINT, WIDTH, type Sheet } from "./sheet.ts";

const ROW_HEIGHT = 34;
const HEADER_HEIGHT = 26;
const CELL_WIDTH = WIDTH / 5;

function drawTable(sheet: Sheet): void {
  const top = sheet.y + 2;
  const header = { size: 11, bold: true, color: "white", maxWidth: CELL_WIDTH - 18 };
  const columns = POSITIONS.map((position) =>
    sheet.words("manual.rules.column", { position: sheet.words(`button.${position}`) }),
  );
  sheet.pdf.rect(0, top, WIDTH, HEADER_HEIGHT).fill(INK);
  [sheet.words("manual.rules.row"), ...columns].forEach((text, column) =>
    sheet.label(text, column * CELL_WIDTH + 14, top + HEADER_HEIGHT / 2, header),
  );

  COLORS.forEach((color, row) => {
    const y = top + HEADER_HEIGHT + (row + 0.5) * ROW_HEIGHT;
    if (row % 2) sheet.pdf.rect(0, y - ROW_HEIGHT / 2, WIDTH, ROW_HEIGHT).fill(TINT);
    chip(sheet, color, 24, y, 10);
    const style = { size: 13, bold: true, maxWidth: CELL_WIDTH - 45 };
    sheet.label(sheet.name(`color.${color}`), 41, y, style);
    TABLE[color].forEach((button, column) => {
      const x = (column + 1) * CELL_WIDTH;
      glyph(sheet, button, x + 21, y, 7);
      sheet.label(sheet.name(`button.${button}`), x + 33, y, {
        size: 13,
        maxWidth: CELL_WIDTH - 38,
      });
    });
  });

  const height = HEADER_HEIGHT + COLORS.length * ROW_HEIGHT;
  sheet.y = top + height;
  sheet.pdf.rect(0, top, WIDTH, height).lineWidth(1).stroke(INK);
  sheet.pdf.moveTo(CELL_WIDTH, top).lineTo(CELL_WIDTH, sheet.y).stroke(INK);
  sheet.y += 12;
}

function drawHowever(sheet: Sheet): void {
  const top = sheet.y + 4;
  sheet.label(sheet.words("manual.however"), 14, top + 18, { size: 14, bold: true });
  sheet.y = sheet.text(sheet.sentences(["manual.however.text"]), 14, top + 34, WIDTH - 28) + 7;
  sheet.pdf
    .roundedRect(0, top, WIDTH, sheet.y - top, 6)
    .lineWidth(2)
    .stroke(INK);
}

function drawAfterwards(sheet: Sheet): void {
  const { sentences } = sheet;
  const memory = sheet.reaches("memory");
  sheet.heading(sheet.words("manual.afterwards"));
  const owed = sentences(["manual.afterwards.owed", memory && "manual.afterwards.erase"]);
  const none = sentences(["manual.afterwards.none", memory && "manual.afterwards.remember"]);
  sheet.pairs(235, [
    [sentences(["manual.afterwards.if"]), owed],
    [sentences(["manual.afterwards.else"]), none],
  ]);
  sheet.y += 4;
  sheet.paragraph(sentences(["manual.afterwards.shuffle"]));
  if (memory) sheet.paragraph(sentences(["manual.afterwards.memory"]));
}

export function drawRules(sheet: Sheet): void {
  const { sentences } = sheet;
  sheet.newPage(sheet.words("manual.rules"));
  sheet.paragraph(sentences(["manual.rules.use", sheet.reaches("full") && "manual.rules.first"]));

  sheet.heading(sheet.words("manual.press"));
  if (sheet.reaches("memory")) {
    sheet.step(1, sentences(["manual.rules.memory"]));
    sheet.step(2, sentences(["manual.rules.table"]));
  } else sheet.paragraph(sentences(["manual.rules.table"]));
  drawTable(sheet);

  if (sheet.reaches("stumbles")) drawAfterwards(sheet);
  else sheet.paragraph(sentences(["manual.rules.simple"]));
  if (sheet.reaches("full")) drawHowever(sheet);
}
