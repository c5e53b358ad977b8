// Type and page furniture. All lengths are in points, from the corner of the printed area.
import { LEVELS, type Level } from "../../firmware/engine/index.ts";
import type { Settings } from "../../firmware/prop/settings-table.ts";
import { capitalized, translate, translateToRuns } from "../language/messages.ts";
import type { MessageId, MessageValues, TextRun } from "../language/messages.ts";
import { newPdf, type Paper, type Pdf } from "../paper.ts";
import type { ThemeFiles } from "../theme/load.ts";
import { captionOf, titleOf, type Story } from "../theme/story.ts";
import { BOLD, CAP_HEIGHT, REGULAR } from "./fonts.ts";

/** The printed area fits A4 and Letter alike, so the two break their pages in the same places. */
export const WIDTH = 500;
export const HEIGHT = 704;

export const INK = "#1b1d23";
export const SOFT_INK = "#555a66";
export const LINE = "#a9adb6";
export const TINT = "#f0f1f4";

/** A manual is for one prop's settings, and holds no rule beyond them. */
export interface Edition {
  readonly paper: Paper;
  readonly settings: Settings;
  readonly story: Story;
  readonly files?: ThemeFiles;
}

export interface TextStyle {
  readonly size?: number;
  readonly bold?: boolean;
  readonly color?: string;
  readonly align?: "left" | "center" | "right";
  /** A label that would be wider is set smaller. */
  readonly maxWidth?: number;
}

export type Text = readonly TextRun[];

const BODY_SIZE = 11;
const LEADING = 1.28;
/** A name needs no article, so it reads well in every language. */
const DEFAULT_NAME = "Simon";

/** pdfkit may end a line where a run ends, so the stop in "<b>strike</b>." joins its word's run. */
function inWholeWords(text: Text): TextRun[] {
  const runs: { text: string; bold?: boolean }[] = [];
  for (const run of text) {
    const before = runs.at(-1);
    const tail = before?.text.endsWith(" ") === false ? run.text.replace(/(?<= ).*/s, "") : "";
    if (before) before.text += tail;
    if (run.text !== tail) runs.push({ ...run, text: run.text.slice(tail.length) });
  }
  return runs;
}

/** `y` is the top of the first line's capitals. Returns the `y` for a line below the last. */
function setText(pdf: Pdf, text: Text, x: number, y: number, width: number, size: number): number {
  [pdf.x, pdf.y] = [x, y + size * CAP_HEIGHT];
  inWholeWords(text).forEach((run, i, { length }) => {
    pdf.font(run.bold ? BOLD : REGULAR, size).lineGap(size * LEADING - pdf.currentLineHeight(true));
    const continued = i < length - 1;
    pdf.text(run.text, { width, height: Infinity, baseline: "alphabetic", continued });
  });
  return pdf.y - size * CAP_HEIGHT;
}

export class Sheet {
  readonly pdf: Pdf;
  /** Where the next block goes. */
  y = 0;
  private pages = 0;
  /** pdfkit can measure text of mixed weights only by setting it. */
  private readonly draft = newPdf("draft", "a4").addPage();
  /** What any sentence may use. */
  private readonly values: MessageValues;

  constructor(readonly edition: Edition) {
    const { story, settings, paper } = edition;
    const name = story.theme?.name ?? DEFAULT_NAME;
    this.values = {
      name,
      Name: capitalized(name),
      level: settings.level,
      stages: settings.stages,
      hasMemory: this.reaches("memory"),
      rules: translate(story.language, "manual.rules"),
      however: translate(story.language, "manual.however"),
      minute: captionOf("minute", story),
      seconds: captionOf("seconds", story),
      laststrike: captionOf("laststrike", story),
    };
    this.pdf = newPdf(titleOf(story), paper, story.language);
  }

  /** Each level has the rules of the levels before it. */
  reaches(level: Level): boolean {
    return LEVELS.indexOf(this.edition.settings.level) >= LEVELS.indexOf(level);
  }

  /** One message, as plain text. */
  readonly words = (id: MessageId, values?: MessageValues): string =>
    translate(this.edition.story.language, id, { ...this.values, ...values });

  /** The name of a button or a color, where it stands alone. */
  readonly name = (id: MessageId): string => capitalized(this.words(id));

  /** Messages one after another, less those that are `false`. */
  readonly sentences = (ids: readonly (MessageId | false)[], values?: MessageValues): TextRun[] => {
    const runsOf = (id: MessageId): TextRun[] =>
      translateToRuns(this.edition.story.language, id, { ...this.values, ...values });
    return ids.flatMap((id) => (id ? [{ text: " " }, ...runsOf(id)] : [])).slice(1);
  };

  newPage(title?: string): void {
    const { width, height } = this.pdf.addPage().page;
    this.pdf.translate((width - WIDTH) / 2, (height - HEIGHT) / 2 - 8);
    const footer = { size: 8, color: SOFT_INK, maxWidth: WIDTH - 20 };
    const edition = `${titleOf(this.edition.story)}  ·  ${this.words("manual.edition")}`;
    this.rule(HEIGHT + 8);
    this.label(edition, 0, HEIGHT + 19, footer);
    this.label(String(++this.pages), WIDTH, HEIGHT + 19, { ...footer, align: "right" });
    this.y = 0;
    if (title === undefined) return;
    this.label(title, 0, 11, { size: 24, bold: true });
    this.rule(32, INK, 2);
    this.y = 46;
  }

  widthOf(text: string, { size = BODY_SIZE, bold = false }: TextStyle): number {
    return this.pdf.font(bold ? BOLD : REGULAR, size).widthOfString(text);
  }

  /** One line, with its capitals centered on `y`. */
  label(text: string, x: number, y: number, style: TextStyle = {}): void {
    const { size: wanted = BODY_SIZE, maxWidth = Infinity, align = "left", color = INK } = style;
    const size = wanted * Math.min(1, maxWidth / this.widthOf(text, style));
    const width = this.widthOf(text, { ...style, size });
    const left = x - { left: 0, center: 0.5, right: 1 }[align] * width;
    const options = { lineBreak: false, baseline: "alphabetic" } as const;
    this.pdf.fillColor(color).text(text, left, y + (size * CAP_HEIGHT) / 2, options);
  }

  heightOf(text: Text, width: number, size = BODY_SIZE): number {
    return setText(this.draft, text, 0, 0, width, size);
  }

  /** Wrapped text. Returns the `y` below it. */
  text(text: Text, x: number, y: number, width: number, style: TextStyle = {}): number {
    y = setText(this.pdf.fillColor(style.color ?? INK), text, x, y, width, style.size ?? BODY_SIZE);
    if (y > HEIGHT + 4) throw new Error(`The manual's page ${this.pages} overflows.`);
    return y;
  }

  rule(y: number, color = LINE, thickness = 0.5): void {
    this.pdf.moveTo(0, y).lineTo(WIDTH, y).lineWidth(thickness).stroke(color);
  }

  /** Turns the page unless this much fits. */
  need(height: number): void {
    if (this.y + height > HEIGHT) this.newPage();
  }

  heading(text: string): void {
    this.label(text, 0, this.y + 12, { size: 14, bold: true });
    this.y += 27;
  }

  paragraph(text: Text): void {
    this.y = this.text(text, 0, this.y, WIDTH) + 5;
  }

  /** A heading and its paragraph, on one page with `belowHeight` more. */
  section(heading: string, text: Text, belowHeight = 0): void {
    this.need(27 + this.heightOf(text, WIDTH) + belowHeight);
    this.heading(heading);
    this.paragraph(text);
  }

  step(number: number, text: Text): void {
    this.pdf.circle(8, this.y + 4, 8).fill(INK);
    this.label(String(number), 8, this.y + 4, { bold: true, color: "white", align: "center" });
    this.y = this.text(text, 24, this.y, WIDTH - 24) + 7;
  }

  /** Ruled rows of two columns. */
  pairs(split: number, rows: readonly (readonly [Text, Text])[]): void {
    for (const [left, right] of rows) {
      this.rule(this.y);
      const top = this.y + 6;
      this.y = Math.max(
        this.text(left, 0, top, split - 12),
        this.text(right, split, top, WIDTH - split),
      );
    }
    this.rule(this.y);
    this.y += 8;
  }
}
