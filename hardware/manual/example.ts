// The worked example, one row for each press.
import { positionOf, type Game } from "../../firmware/engine/index.ts";
import { moveValues } from "../language/hints.ts";
import type { MessageId } from "../language/messages.ts";
import { exampleFor, type Turn } from "./example-game.ts";
import { chip, diamond, glyph } from "./figures.ts";
import { HEIGHT, INK, LINE, SOFT_INK, TINT, WIDTH, type Sheet, type Text } from "./sheet.ts";

const MIN_ROW_HEIGHT = 28;
const REASON_SIZE = 8.5;
const MEMORY_PITCH = 13;
const PRESS_WIDTH = 70;
const COLUMNS = { stage: 0, colors: 39, why: 86 };

function columnsOf(sheet: Sheet): { press: number; memory?: number } {
  if (!sheet.reaches("memory")) return { press: WIDTH - PRESS_WIDTH };
  const memory = WIDTH - Math.max(sheet.edition.settings.stages, 5) * MEMORY_PITCH;
  return { press: memory - PRESS_WIDTH, memory };
}

function drawFlashes(sheet: Sheet, game: Game): void {
  const pitch = Math.min(WIDTH / game.flashes.length, 100);
  game.flashes.forEach(({ color, word }, i) => {
    sheet.pdf.roundedRect(i * pitch, sheet.y, pitch - 4, 30, 5).fill(TINT);
    chip(sheet, color, i * pitch + 13, sheet.y + 15, 8.5);
    const title = sheet.words("manual.flash", { number: i + 1 });
    const spoken = sheet.words("manual.example.word", { word: sheet.words(`button.${word}`) });
    const maxWidth = pitch - 31;
    sheet.label(title, i * pitch + 25, sheet.y + 9, { size: 8, color: SOFT_INK, maxWidth });
    sheet.label(spoken, i * pitch + 25, sheet.y + 20, { size: 9.5, bold: true, maxWidth });
  });
  sheet.y += 38;
}

function drawHeader(sheet: Sheet): void {
  const { press, memory } = columnsOf(sheet);
  const titles: [MessageId, number | undefined][] = [
    ["manual.stage", COLUMNS.stage],
    ["manual.colors", COLUMNS.colors],
    ["manual.why", COLUMNS.why],
    ["manual.press", press],
    ["manual.remembered", memory],
  ];
  for (const [title, x] of titles) {
    if (x !== undefined) sheet.label(sheet.words(title), x, sheet.y + 5, { size: 8.5, bold: true });
  }
  sheet.y += 14;
}

function whyStumble({ before, move }: Turn): string {
  if (move.rule === "however") return "last";
  const lit = positionOf(before.layout, before.flashes[before.answered].color);
  return move.button === lit ? "color" : "word";
}

function reasonOf(sheet: Sheet, turn: Turn): { text: Text; width: number; height: number } {
  const { before, move, after } = turn;
  const text = sheet.sentences(
    [
      `manual.example.${move.rule}`,
      move.thenStumble && "manual.example.stumble",
      after.phase === "solved" && "manual.example.solved",
    ],
    {
      ...moveValues(before, sheet.edition.story.language),
      why: move.thenStumble && whyStumble(turn),
    },
  );
  const width = columnsOf(sheet).press - COLUMNS.why - 8;
  return { text, width, height: sheet.heightOf(text, width, REASON_SIZE) };
}

function rowHeight(sheet: Sheet, turn: Turn): number {
  return Math.max(MIN_ROW_HEIGHT, reasonOf(sheet, turn).height + 4);
}

function drawTurn(sheet: Sheet, turn: Turn, opensStage: boolean): void {
  const { before, move, after } = turn;
  const { press, memory } = columnsOf(sheet);
  const y = sheet.y + rowHeight(sheet, turn) / 2;
  sheet.rule(sheet.y, opensStage ? INK : LINE, opensStage ? 1 : 0.4);
  if (opensStage)
    sheet.label(String(before.stage), 12, y, { size: 14, bold: true, align: "center" });
  diamond(sheet, before.layout, COLUMNS.colors + 14, y, 7.4, 5);

  const { text, width, height } = reasonOf(sheet, turn);
  sheet.text(text, COLUMNS.why, y - height / 2 + 2.5, width, { size: REASON_SIZE });

  glyph(sheet, move.button, press + 5, y, 5);
  const button = sheet.name(`button.${move.button}`);
  sheet.label(button, press + 15, y, { size: 10, bold: true, maxWidth: PRESS_WIDTH - 20 });
  if (memory !== undefined) {
    const known = after.memory.slice(0, before.stage);
    known.forEach((color, i) => chip(sheet, color, memory + 6 + i * MEMORY_PITCH, y, 5.6));
  }
  sheet.y += rowHeight(sheet, turn);
}

export function drawExample(sheet: Sheet): void {
  const turns = exampleFor(sheet.edition.settings);
  sheet.newPage(sheet.words("manual.example"));
  sheet.paragraph(sheet.sentences(["manual.example.rows"]));
  drawFlashes(sheet, turns[0].before);
  drawHeader(sheet);

  for (let stage = 1; stage <= sheet.edition.settings.stages; stage++) {
    const rows = turns.filter((turn) => turn.before.stage === stage);
    if (rows.reduce((y, turn) => y + rowHeight(sheet, turn), sheet.y) > HEIGHT) {
      sheet.newPage(sheet.words("manual.example.continued"));
      drawFlashes(sheet, turns[0].before);
      drawHeader(sheet);
    }
    rows.forEach((turn, i) => drawTurn(sheet, turn, i === 0));
  }
}
