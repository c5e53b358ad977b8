// Type and page furniture. All lengths are in points, from the corner of the printed area.
import { translate, translateToRuns } from "../language/messages.ts";
import type { MessageId, MessageValues, TextRun } from "../language/messages.ts";
import { newPdf, type Pdf } from "../paper.ts";
import { titleOf } from "../theme/story.ts";
import { valuesOf, type Edition } from "./edition.ts";
import { BOLD, CAP_HEIGHT, REGULAR } from "./fonts.ts";
import { wrap } from "./wrap.ts";

/** The printed area fits A4 and Letter alike, so the two break their pages in the same places. */
export const WIDTH = 500;
export const HEIGHT = 704;

export const INK = "#1b1d23";
export const SOFT_INK = "#555a66";
export const LINE = "#a9adb6";
export const TINT = "#f0f1f4";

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

export class Sheet {
  readonly pdf: Pdf;
  /** Where the next block goes. */
  y = 0;
  private pages = 0;
  private readonly values: MessageValues;

  constructor(readonly edition: Edition) {
    this.values = valuesOf(edition);
    this.pdf = newPdf(titleOf(edition.story), edition.paper, edition.story.language);
    this.pdf.registerFont("regular", REGULAR).registerFont("bold", BOLD);
  }

  /** One message, as plain text. */
  readonly words = (id: MessageId, values?: MessageValues): string =>
    translate(this.edition.story.language, id, { ...this.values, ...values });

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
    return this.pdf.font(bold ? "bold" : "regular", size).widthOfString(text);
  }

  /** One line, with its capitals centered on `y`. Returns its width. */
  label(text: string, x: number, y: number, style: TextStyle = {}): number {
    const { size: wanted = BODY_SIZE, maxWidth = Infinity, align = "left", color = INK } = style;
    const size = wanted * Math.min(1, maxWidth / this.widthOf(text, style));
    const width = this.widthOf(text, { ...style, size });
    const left = x - { left: 0, center: 0.5, right: 1 }[align] * width;
    const options = { lineBreak: false, baseline: "alphabetic" } as const;
    this.pdf.fillColor(color).text(text, left, y + (size * CAP_HEIGHT) / 2, options);
    return width;
  }

  private linesOf(text: Text, width: number, size: number): TextRun[][] {
    return wrap(text, width, (run) => this.widthOf(run.text, { size, bold: run.bold }));
  }

  heightOf(text: Text, width: number, size = BODY_SIZE): number {
    return this.linesOf(text, width, size).length * size * LEADING;
  }

  /** Wrapped text. Returns the `y` below it. */
  text(text: Text, x: number, y: number, width: number, style: TextStyle = {}): number {
    const { size = BODY_SIZE } = style;
    for (const line of this.linesOf(text, width, size)) {
      let left = x;
      for (const { text: words, bold } of line) {
        left += this.label(words, left, y + (size * CAP_HEIGHT) / 2, { ...style, bold });
      }
      y += size * LEADING;
    }
    if (y > HEIGHT + 4) throw new Error(`The manual's page ${this.pages} overflows.`);
    return y;
  }

  rule(y: number, color = LINE, thickness = 0.5): void {
    this.pdf.moveTo(0, y).lineTo(WIDTH, y).lineWidth(thickness).stroke(color);
  }

  /** An upright rule, down from where the next block goes. */
  divider(x: number, height: number, color = LINE, thickness = 0.5): void {
    const bottom = this.y + height;
    this.pdf.moveTo(x, this.y).lineTo(x, bottom).lineWidth(thickness).stroke(color);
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
  pairs(rows: readonly (readonly [Text, Text])[], split: number): void {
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
