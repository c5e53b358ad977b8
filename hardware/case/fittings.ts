// Stand-ins for what goes in the case, and the check that none of it collides.
import { BOARD_NAMES } from "../../firmware/boards/index.ts";
import { BUTTONS, type Button } from "../../firmware/engine/terms.ts";
import { litButton } from "./button.ts";
import { carrierFittings, reaches } from "./carrier.ts";
import { faceCutouts, speakerClamp } from "./cutouts.ts";
import { Manifold, disc, discs, slab, type Solid, type Solids, type Xy } from "./geometry.ts";
import { CARRIER, SPEAKER_DEPTH, SPEAKER_RIM, type CaseLayout } from "./layout.ts";
import { faceMarks } from "./marks.ts";

/** A case as assembled, and the thickness of each piece that a screw goes through. */
export interface Enclosure {
  readonly floor: number;
  readonly face: number;
  readonly clamp: number;
  readonly pieces: Solids;
}

/** The side of each button on which its board's sockets have room, in degrees from the right. */
const BOARD_SIDE: Record<Button, number> = { up: 180, left: 270, right: 270, down: 0, stumble: 45 };
const SCREW = { length: 16, core: 2.4, head: 5.7, headHeight: 1.7, nut: 6.4, nutHeight: 2.4 };
/** Faces that only touch leave a trace of volume. */
const TOUCHING_MM3 = 0.01;

/** An M3 screw that goes in at height `z`, downward or upward, with its nut `grip` further on. */
function screws(centers: readonly Xy[], z: number, way: -1 | 1, grip?: number): Solid {
  const parts = [
    slab(discs(SCREW.head, centers), -SCREW.headHeight, 0),
    slab(discs(SCREW.core, centers), 0, SCREW.length),
  ];
  if (grip) parts.push(slab(discs(SCREW.nut, centers), grip, grip + SCREW.nutHeight));
  return Manifold.union(parts).scale([1, 1, way]).translate(0, 0, z);
}

/** The speaker's clamp in its place, under the rim. */
export function fittedClamp(layout: CaseLayout, thickness: number): Solid {
  const top = layout.height - SPEAKER_RIM;
  return slab(speakerClamp(layout), top - thickness, top);
}

/** The case with all that is fixed to it, but for the carrier. */
export function assembled(layout: CaseLayout, { pieces, floor, face, clamp }: Enclosure): Solids {
  const { sizes, height, speaker } = layout;
  const lit = Object.entries(litButton(sizes, face));
  const buttons = BUTTONS.flatMap((name) =>
    lit.map(([piece, solid]) => [
      `${name} ${piece}`,
      solid.rotate(0, 0, BOARD_SIDE[name]).translate(...layout.buttons[name], height + face),
    ]),
  );
  return {
    ...pieces,
    ...Object.fromEntries(buttons),
    speaker: slab(disc(sizes.speaker, speaker), height - SPEAKER_RIM, height).add(
      slab(disc(sizes.speaker - 6, speaker), height - SPEAKER_DEPTH, height),
    ),
    "speaker screws": screws(layout.speakerScrews, height + face, -1, face + SPEAKER_RIM + clamp),
    "corner screws": screws(layout.cornerScrews, height + face, -1),
    "carrier's screws": screws(layout.carrierScrews, -floor, 1, floor + CARRIER.top),
  };
}

const boxed = (solids: Solids): { name: string; solid: Solid; min: number[]; max: number[] }[] =>
  Object.entries(solids).map(([name, solid]) => ({ name, solid, ...solid.boundingBox() }));

/** Every pair of things that would need the same space, with any of the boards fitted. */
export function collisions(layout: CaseLayout, enclosures: readonly Enclosure[]): string[] {
  const found = new Set<string>();
  const check = (things: ReturnType<typeof boxed>, others: ReturnType<typeof boxed>): void =>
    things.forEach((a, index) => {
      for (const b of things === others ? things.slice(index + 1) : others) {
        const isApart = [0, 1, 2].some((i) => a.max[i] <= b.min[i] || b.max[i] <= a.min[i]);
        if (!isApart && a.solid.intersect(b.solid).volume() > TOUCHING_MM3) {
          found.add(`the ${a.name} and the ${b.name}`);
        }
      }
    });
  const cases = enclosures.map((made) => boxed(assembled(layout, made)));
  const carriers = BOARD_NAMES.map((board) =>
    boxed({ ...carrierFittings(layout, board), ...reaches(layout, board) }),
  );
  for (const group of [...cases, ...carriers]) check(group, group);
  for (const carrier of carriers) for (const made of cases) check(carrier, made);
  if (!faceMarks(layout).intersect(faceCutouts(layout, "panel")).isEmpty()) {
    found.add("the engraving and a hole");
  }
  return [...found];
}
