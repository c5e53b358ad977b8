// The laser-cut case: a finger-jointed box, closed by either face on four standoffs.
import { faceCutouts, floorCutouts, speakerClamp, wallPlateOutline, windows } from "./cutouts.ts";
import type { Form } from "./cutouts.ts";
import { fittedClamp, type Enclosure } from "./fittings.ts";
import { CrossSection, discs, rectangle, slab, upright, type Outline } from "./geometry.ts";
import { CARRIER, M3_HOLE, type CaseLayout } from "./layout.ts";

const FINGERS_ALONG = 5;
const FINGERS_UP = 5;

export type LaserPieces = Record<"floor" | "back" | "front" | "side" | "clamp" | Form, Outline>;

/** Every other one of `count` equal blocks along x, from the first or from the second. */
function fingers(length: number, count: number, thickness: number, first: 0 | 1): Outline {
  const size = length / count;
  const blocks = [];
  for (let index = first; index < count; index += 2) {
    blocks.push(rectangle(size, thickness, [(index + 0.5) * size - length / 2, 0]));
  }
  return CrossSection.union(blocks);
}

/** The pieces as they should end up, with no allowance for the kerf. */
export function laserPieces(layout: CaseLayout): LaserPieces {
  const { inside, height, sizes } = layout;
  const outside = inside + 2 * sizes.sheet;
  const midWall = (inside + sizes.sheet) / 2;
  const tabs = fingers(outside, FINGERS_ALONG, sizes.sheet, 1);
  const wall = (first: 0 | 1): Outline => {
    const edge = fingers(height, FINGERS_UP, sizes.sheet, first).rotate(90);
    return CrossSection.union([
      rectangle(inside, height, [0, height / 2]),
      edge.translate(-midWall, height / 2),
      edge.translate(midWall, height / 2),
      tabs.translate(0, -sizes.sheet / 2),
    ]);
  };
  // Twice as deep as a tab, so that each slot opens cleanly through the edge.
  const slots = tabs.scale([1, 2]).translate(0, outside / 2);
  const square = rectangle(outside, outside);
  return {
    floor: square
      .subtract(CrossSection.union([0, 90, 180, 270].map((turn) => slots.rotate(turn))))
      .subtract(floorCutouts(layout))
      .subtract(discs(M3_HOLE, layout.cornerScrews)),
    back: wall(0).subtract(windows()),
    front: wall(0),
    side: wall(1),
    clamp: speakerClamp(layout),
    panel: square.subtract(faceCutouts(layout, "panel")),
    "wall-plate": wallPlateOutline(layout).subtract(faceCutouts(layout, "wall-plate")),
  };
}

/** The same pieces put together, with the standoffs and spacers that are bought. */
export function laserCase(layout: CaseLayout, form: Form): Enclosure {
  const { inside, height, cornerScrews, carrierScrews } = layout;
  const { sheet } = layout.sizes;
  const cut = laserPieces(layout);
  const wall = (outline: Outline, turn: number): Enclosure["pieces"][string] =>
    upright(outline, inside / 2, inside / 2 + sheet).rotate(0, 0, turn);
  const tubes = (centers: CaseLayout["cornerScrews"]): Outline =>
    discs(5.9, centers).subtract(discs(3, centers));
  return {
    floor: sheet,
    face: sheet,
    clamp: sheet,
    pieces: {
      floor: slab(cut.floor, -sheet, 0),
      back: wall(cut.back, 0),
      left: wall(cut.side, 90),
      front: wall(cut.front, 180),
      right: wall(cut.side, 270),
      [form]: slab(cut[form], height, height + sheet),
      "speaker-clamp": fittedClamp(layout, sheet),
      standoffs: slab(tubes(cornerScrews), 0, height),
      spacers: slab(tubes(carrierScrews), 0, CARRIER.bottom),
    },
  };
}
