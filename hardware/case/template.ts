// The face's 1:1 drilling template.
import { DRAWING_MM, bytesOf, label, newPdf, page, type Paper, type Pdf } from "../paper.ts";
import { faceHoles, type Holes } from "./cutouts.ts";
import { PRINTED_WALL, type CaseLayout } from "./layout.ts";

const OVERLAP_MM = 30;
const MARK_PITCH_MM = 20;

function cross(pdf: Pdf, x: number, y: number, arm: number): void {
  pdf.moveTo(x - arm, y).lineTo(x + arm, y);
  pdf.moveTo(x, y - arm).lineTo(x, y + arm);
}

function drill(pdf: Pdf, { diameter, centers }: Holes): void {
  for (const [x, y] of centers) {
    pdf.circle(x, -y, diameter / 2);
    cross(pdf, x, -y, diameter > 10 ? 4 : diameter / 2 + 0.5);
  }
  pdf.stroke();
}

/** The middles of the fewest overlapping pages that cover a length. */
function tiles(length: number, paper: number): number[] {
  const count = Math.max(1, Math.ceil((length + 2 - OVERLAP_MM) / (paper - OVERLAP_MM)));
  return Array.from({ length: count }, (_, i) => (i - (count - 1) / 2) * (paper - OVERLAP_MM));
}

/** Numbered dots where two pages overlap, by which to lay one on the other. */
function joinMarks(pdf: Pdf, columns: number[], rows: number[], plate: number): void {
  const seams = (middles: number[]): number[] =>
    middles.slice(1).map((middle, i) => (middle + middles[i]) / 2 + 8);
  for (let along = -plate / 2 + 5, mark = 1; along < plate / 2; along += MARK_PITCH_MM, mark++) {
    for (const x of seams(columns)) label(pdf, `· ${mark}`, x, along, 3, 0);
    for (const y of seams(rows)) label(pdf, `· ${mark}`, along, y, 3, 0);
  }
}

export function template(layout: CaseLayout, paper: Paper): Promise<Uint8Array> {
  const holes = faceHoles(layout, "wall-plate");
  const box = layout.inside + 2 * PRINTED_WALL;
  const [width, height] = DRAWING_MM;
  const [columns, rows] = DRAWING_MM.map((length) => tiles(layout.plate, length));
  const notes = [
    `The inner square (${box} mm) is the panel. The outer one (${layout.plate} mm) is the wall plate.`,
    `Drill, in mm: ${holes.map((set) => `${set.purpose} ${set.diameter.toFixed(1)}`).join(", ")}.`,
  ];
  if (columns.length > 1) notes.push("Overlap the pages so that the numbered dots match.");
  const pdf = newPdf("Simon Stumbles drilling template", paper);
  for (const [x, y] of rows.flatMap((row) => columns.map((column) => [column, row]))) {
    page(pdf, "the face, from the front", notes);
    pdf
      .rect(-width / 2, -height / 2, width, height)
      .clip()
      .translate(-x, -y);
    for (const side of [box, layout.plate]) pdf.rect(-side / 2, -side / 2, side, side).stroke();
    for (const set of holes) drill(pdf, set);
    for (const [name, at] of Object.entries(layout.buttons)) label(pdf, name, at[0], 6.5 - at[1]);
    joinMarks(pdf, columns, rows, layout.plate);
  }
  return bytesOf(pdf);
}
