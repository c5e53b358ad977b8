// Stand-ins for the carrier in the case, and for what must reach it.
import { BOARDS, type BoardName } from "../../firmware/boards/index.ts";
import { BOARD_REF, PLAYER_REF } from "../pcb/circuit.ts";
import { boxAround, footprintNamed, middleOf, pcbOf } from "../pcb/board-file.ts";
import type { Box, Footprint } from "../pcb/board-file.ts";
import { CABLE_HOLE } from "./cutouts.ts";
import { Manifold, disc, discs, rectangle, rounded, slab, upright } from "./geometry.ts";
import type { Solid, Solids } from "./geometry.ts";
import {
  CABLE_Z,
  CARRIER,
  CARRIER_SIZE,
  M3_HOLE,
  PORT_Z,
  onCarrier,
  type CaseLayout,
} from "./layout.ts";

/** A plug's molded end stops this short of its socket. */
const PLUG_GAP_MM = 0.5;
const USB_PLUG_MM = 30;

/** A box of the carrier's drawing, between two heights above the carrier. */
function block(layout: CaseLayout, box: Box, bottom: number, top: number): Solid {
  const outline = rectangle(box[2] - box[0], box[3] - box[1], onCarrier(layout, middleOf(box)));
  return slab(outline, CARRIER.top + bottom, CARRIER.top + top);
}

function moduleOn(layout: CaseLayout, { body, pads, heightMm }: Footprint): Solid {
  const [left, top, right, bottom] = boxAround(pads.map(({ at }) => at));
  const underside = heightMm - 1.6;
  return Manifold.union([
    ...[left, right].map((x) =>
      block(layout, [x - 1.2, top - 1.2, x + 1.2, bottom + 1.2], 0, underside),
    ),
    block(layout, body, underside, heightMm),
    block(layout, [left + 2, body[1] + 2, right - 2, body[3]], underside, heightMm + 3.5),
  ]);
}

export function carrierFittings(layout: CaseLayout, board: BoardName): Solids {
  const sheet = rectangle(...CARRIER_SIZE, layout.carrier);
  const soldered = pcbOf(board).footprints.filter(
    ({ ref, heightMm }) => heightMm && ![BOARD_REF, PLAYER_REF].includes(ref),
  );
  const blocks = (refs: RegExp): Solid =>
    Manifold.union(
      soldered
        .filter(({ ref }) => refs.test(ref))
        .map(({ body, heightMm }) => block(layout, body, 0, heightMm)),
    );
  return {
    carrier: slab(
      sheet.subtract(discs(M3_HOLE, layout.carrierScrews)),
      CARRIER.bottom,
      CARRIER.top,
    ),
    board: moduleOn(layout, footprintNamed(board, BOARD_REF)),
    player: moduleOn(layout, footprintNamed(board, PLAYER_REF)),
    "carrier's sockets": blocks(/^J/),
    "carrier's parts": blocks(/^[^J]/),
  };
}

/** The space that must stay empty for the plugs, a finger and the room's wires. */
export function reaches(layout: CaseLayout, board: BoardName): Solids {
  const { width, height, offset } = BOARDS[board].header.plugMm;
  /** A part that this board lacks needs no reach. */
  const toward = (refs: string[], solidOf: (body: Box) => Solid): Solid =>
    Manifold.union(
      pcbOf(board)
        .footprints.filter(({ ref }) => refs.includes(ref))
        .map(({ body }) => solidOf(body)),
    );
  const throughWall = (ref: string, across: number, tall: number, z: number): Solid =>
    toward([ref], (body) => {
      const [x, y] = onCarrier(layout, [middleOf(body)[0], 0]);
      return upright(rounded(across, tall, 4).translate(x, z), y + PLUG_GAP_MM, y + 60);
    });
  const inFront = (refs: string[], length: number, tall: number): Solid =>
    toward(refs, ([left, , right, y]) => block(layout, [left, y, right, y + length], 1, tall));
  const port = PORT_Z - CARRIER.top;
  return {
    // The board's USB end faces the front, so that its cable can reach J12 inside the case.
    "USB plug": toward([BOARD_REF], (body) => {
      const [x, y] = [middleOf(body)[0] - offset, body[3] + PLUG_GAP_MM];
      const plug: Box = [x - width / 2, y, x + width / 2, y + USB_PLUG_MM];
      return block(layout, plug, port - height / 2, port + height / 2);
    }),
    "USB cable's far plug": throughWall(BOARD_REF, 17, 9, CABLE_Z),
    "finger at the card": throughWall(PLAYER_REF, 20, 16, PORT_Z),
    "plugs in J11 and J12": inFront(["J11", "J12"], 40, 12),
    "outputs' wires": inFront(["J1", "J2"], 15, 8),
    "inputs' wires": toward(["J3", "J4"], ([x, top, , bottom]) =>
      block(layout, [x - 15, top, x, bottom], 1, 8),
    ),
    "speaker's wires": toward(["J10"], ([, top, x, bottom]) =>
      block(layout, [x, top, x + 10, bottom], 1, 8),
    ),
    "ribbon's plug": toward(["J13"], (body) => block(layout, body, 9, 18)),
    "room's cables": slab(disc(CABLE_HOLE - 1, layout.cableHole), -20, CARRIER.ceiling),
  };
}
