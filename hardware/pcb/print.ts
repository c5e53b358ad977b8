// The 1:1 print: to lay the real parts on before ordering, and as the layout for perfboard.
import { EITHER_PAPER, bytesOf, label, newPdf, page, type Pdf } from "../paper.ts";
import { buttonBoard } from "./button-board.ts";
import type { BoardPad, BoardPart, Design } from "./design.ts";
import { TEST_HEADER_REF } from "../circuit/test-header.ts";
import { PITCH } from "./plane.ts";

/** A pin bends this far to reach a perfboard's hole, which is 1 mm wide. */
const BEND_MM = 0.3;
const ENLARGED = 1.9;

/** Whether perfboard must be drilled for this pad. Leads of 0.8 mm and less bend to any hole. */
export function needsDrilling({ at, drill }: BoardPad): boolean {
  const isOffGrid = at.some((mm) => Math.abs(mm - Math.round(mm / PITCH) * PITCH) > BEND_MM);
  return drill > 1.2 || (drill > 0.8 && isOffGrid);
}

function drawPart(pdf: Pdf, { at, turn = 0, onBack, footprint, pads }: BoardPart): void {
  pdf.save().translate(...at).rotate(-turn).scale(onBack ? -1 : 1, 1); // prettier-ignore
  pdf.path(footprint.outline).stroke().restore();
  for (const { at, size, isRound, drill } of pads) {
    const [[x, y], [width, height]] = [at, size];
    const radius = isRound ? Math.min(width, height) / 2 : 0;
    pdf.roundedRect(x - width / 2, y - height / 2, width, height, radius).fill("#999");
    if (drill) pdf.circle(x, y, drill / 2).fillAndStroke("#fff", "#000");
  }
}

/** Draws it around the origin. */
function drawBoard(pdf: Pdf, { size, parts, labels }: Design, more?: () => void): void {
  pdf.save().translate(-size[0] / 2, -size[1] / 2).lineWidth(0.12); // prettier-ignore
  pdf.rect(0, 0, ...size).stroke();
  more?.();
  for (const part of parts) drawPart(pdf, part);
  pdf.fillColor("#000");
  for (const { text, at, turn = 0, align, onBack, heightMm = 1 } of labels) {
    if (onBack) continue;
    pdf.save().translate(...at).rotate(-turn); // prettier-ignore
    label(pdf, text, 0, 0, 1.35 * heightMm, { left: 0, middle: 0.5, right: 1 }[align ?? "middle"]);
    pdf.restore();
  }
  pdf.restore();
}

function drawPerfboard(pdf: Pdf, carrier: Design): void {
  const parts = carrier.parts.filter(({ ref }) => ref !== TEST_HEADER_REF);
  const labels = carrier.labels.filter(({ text }) => !text.startsWith(TEST_HEADER_REF));
  drawBoard(pdf, { ...carrier, parts, labels }, () => {
    // A dash of no length, with round ends, is a dot.
    pdf.save().lineCap("round").lineWidth(0.5).dash(0.001, { space: PITCH - 0.001 }); // prettier-ignore
    for (let y = PITCH; y < carrier.size[1] - 1; y += PITCH) {
      pdf.moveTo(PITCH, y).lineTo(carrier.size[0] - 1, y);
    }
    pdf.stroke("#ccc").restore().save().lineWidth(0.35);
    for (const { at, size } of parts.flatMap(({ pads }) => pads).filter(needsDrilling)) {
      pdf.circle(...at, size[0] / 2 + 0.3);
    }
    pdf.stroke("#d00").restore();
  });
}

export function printOf(carrier: Design): Promise<Uint8Array> {
  const pdf = newPdf(`Simon Stumbles ${carrier.title}`, EITHER_PAPER);
  page(pdf, `${carrier.title} and button board`, [
    "Before you order, lay this on foam and push each real part through it. Every pin must meet a white hole.",
    "The board and the player go on face up, as in their sockets. The names on them must match the names here.",
  ]);
  drawBoard(pdf.translate(0, -45), carrier);
  drawBoard(pdf.translate(0, 75), buttonBoard());
  const notes = [
    "From the parts' side. Each dot is a hole. Drill where a ring is red: the screws 3.4 mm, the others to suit the pin.",
    "Parts with a star are for a room. Keep the wires of J1 and J2 a row of holes away from all others.",
  ];
  page(pdf, "the layout on 100 × 100 mm perfboard", notes);
  drawPerfboard(pdf, carrier);
  page(pdf, "the same layout, enlarged to read", notes);
  drawPerfboard(pdf.scale(ENLARGED), carrier);
  return bytesOf(pdf);
}
