// The holes that the printed case, the laser-cut case and the template share.
import { DEFAULT_BOARD } from "../../firmware/boards/index.ts";
import { BOARD_REF, PLAYER_REF } from "../pcb/circuit.ts";
import { footprintNamed, middleOf } from "../pcb/board-file.ts";
import { CrossSection, disc, discs, rounded, type Outline, type Xy } from "./geometry.ts";
import {
  CABLE_Z,
  CARRIER_SIZE,
  M3_HOLE,
  PORT_Z,
  WALL_SCREW_HOLE,
  type CaseLayout,
} from "./layout.ts";

export const FORMS = ["panel", "wall-plate"] as const;
export type Form = (typeof FORMS)[number];

export interface Holes {
  readonly purpose: string;
  readonly diameter: number;
  readonly centers: readonly Xy[];
}

export const CABLE_HOLE = 18;
const BUTTON_PLAY = 0.3;
const GRILLE_HOLE = 3;
const GRILLE_PITCH = 5;

function grille({ speaker: [x, y], sizes, pitch }: CaseLayout): Xy[] {
  const centers: Xy[] = [[x, y]];
  // Within the speaker's rim, and clear of the engraved ring.
  const radius = Math.min(sizes.speaker / 2 - 4, pitch * (Math.SQRT2 - 1) - 3);
  for (let ring = 1; ring * GRILLE_PITCH <= radius; ring++) {
    for (let hole = 0; hole < ring * 6; hole++) {
      const angle = Math.PI / 4 + (hole * Math.PI) / (ring * 3);
      // Rounded, because the last bit of a sine differs between processors.
      const along = (share: number): number => Math.round(share * ring * GRILLE_PITCH * 100) / 100;
      centers.push([x + along(Math.cos(angle)), y + along(Math.sin(angle))]);
    }
  }
  return centers;
}

export function faceHoles(layout: CaseLayout, form: Form): Holes[] {
  const { sizes, buttons, cornerScrews, speakerScrews, wallScrews } = layout;
  const holes = [
    { purpose: "buttons", diameter: sizes.button + BUTTON_PLAY, centers: Object.values(buttons) },
    { purpose: "grille", diameter: GRILLE_HOLE, centers: grille(layout) },
    {
      purpose: "case and speaker",
      diameter: M3_HOLE,
      centers: [...cornerScrews, ...speakerScrews],
    },
  ];
  const wall = { purpose: "wall", diameter: WALL_SCREW_HOLE, centers: wallScrews };
  return form === "wall-plate" ? [...holes, wall] : holes;
}

export function faceCutouts(layout: CaseLayout, form: Form): Outline {
  const holes = faceHoles(layout, form);
  return CrossSection.union(holes.map(({ diameter, centers }) => discs(diameter, centers)));
}

export function wallPlateOutline({ plate }: CaseLayout): Outline {
  return rounded(plate, plate, 8);
}

/** In the wall behind "up", as x and z: for the USB cable and the card. */
export function windows(): Outline {
  const at = (ref: string, z: number): Xy => [
    middleOf(footprintNamed(DEFAULT_BOARD, ref).body)[0] - CARRIER_SIZE[0] / 2,
    z,
  ];
  return CrossSection.union([
    rounded(20, 12, 3).translate(at(BOARD_REF, CABLE_Z)),
    rounded(26, 20, 4).translate(at(PLAYER_REF, PORT_Z)),
  ]);
}

/** The carrier's screws, the room's cables, and a pair of holes for a tie around them. */
export function floorCutouts({ carrierScrews, cableHole: [x, y] }: CaseLayout): Outline {
  const tieHoles = [-4, 4].map((dy): Xy => [x + 16, y + dy]);
  return discs(M3_HOLE, [...carrierScrews, ...tieHoles]).add(disc(CABLE_HOLE, [x, y]));
}

/** A ring that holds the speaker's rim against the panel. */
export function speakerClamp({ sizes, speaker, speakerScrews }: CaseLayout): Outline {
  return CrossSection.hull([disc(sizes.speaker + 4, speaker), discs(8, speakerScrews)])
    .subtract(disc(sizes.speaker - 5, speaker))
    .subtract(discs(M3_HOLE, speakerScrews));
}
