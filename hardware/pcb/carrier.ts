// The carrier for one board, with its two plug-in modules, from the same circuit as the diagrams.
import type { BoardName, Header } from "../../firmware/boards/index.ts";
import { CATALOG } from "../catalog.ts";
import { circuitFor, netlistOf, type Circuit, type Netlist } from "../circuit/circuit.ts";
import { BOARD_REF, partsOf } from "../circuit/step.ts";
import { TEST_HEADER, TEST_HEADER_REF } from "../circuit/test-header.ts";
import { holes, libraryPart, numberedPin, placed } from "./design.ts";
import type { Design, BoardPart, Label } from "./design.ts";
import { socketFootprint } from "./footprint.ts";
import { carrierLegends } from "./legends.ts";
import {
  CARRIER_SIZE,
  CONTACTS_AREA,
  SCREWS,
  SPOTS,
  BOARD_COLUMN,
  PLAYER_COLUMN,
} from "./placement.ts";
import { around, PITCH, grid, middleOf, rounded, type Box } from "./plane.ts";
import type { NetClass } from "./rules.ts";

export const PLAYER_REF = "U3";
/** A socket strip, the pins' spacer and the module's own board. */
export const MODULE_HEIGHT_MM = 8.5 + 2.5 + 1.6;
/** From the FN-M16P datasheet, section 7. */
const PLAYER = { sideMm: 20.5, rowSpacingMm: 18, firstPinMm: 1.3 };

const SOCKETED = { heightMm: MODULE_HEIGHT_MM, stage: "sockets" } as const;

/** Names a pad on the side that faces the other row. */
function inward(part: BoardPart, number: number, text: string): Label {
  const [x, y] = part.pads.filter((pad) => pad.number === String(number))[0].at;
  const isLeft = x === part.at[0];
  return { text, at: [rounded(x + (isLeft ? 1.6 : -1.6)), y], align: isLeft ? "left" : "right" };
}

function boardModule(header: Header, nets: Netlist["nets"]): [BoardPart, Label[]] {
  const { left, right, rowSpacingMm, firstPinMm, title } = header;
  const names = [...left, ...right];
  const rows = [left.map((_, i) => i + 1), right.map((_, i) => left.length + i + 1)] as const;
  const footprint = socketFootprint(rows, rowSpacingMm, header.sizeMm, firstPinMm);
  const at = grid(
    BOARD_COLUMN - Math.floor(rounded(rowSpacingMm / PITCH) / 2),
    // Row 1 stays free, for a supply track that is too wide to pass between pins.
    Math.max(2, Math.ceil(firstPinMm / PITCH)),
  );
  const sockets = placed(BOARD_REF, footprint, { at }, nets, (pad) => names[pad - 1]);
  const part = { ...sockets, ...SOCKETED, value: title };
  const [x] = middleOf(part.body);
  return [
    part,
    [
      ...names.map((name, index) => inward(part, index + 1, name)),
      { text: "USB END", at: [x, rounded(part.body[1] + 1.8)] },
      { text: `${BOARD_REF} ${title}`, at: [x, rounded(at[1] + 11)], turn: 90 },
    ],
  ];
}

/** The card faces the top edge, which puts the notch and pin 1 at the bottom. */
function playerModule(nets: Netlist["nets"]): [BoardPart, Label[]] {
  const rows = [[9, 10, 11, 12, 13, 14, 15, 16], [8, 7, 6, 5, 4, 3, 2, 1]] as const; // prettier-ignore
  const { sideMm, rowSpacingMm, firstPinMm } = PLAYER;
  const footprint = socketFootprint(rows, rowSpacingMm, [sideMm, sideMm], firstPinMm);
  const pinOf = (pad: number): string | undefined => numberedPin(nets, PLAYER_REF, pad);
  const sockets = placed(PLAYER_REF, footprint, { at: grid(PLAYER_COLUMN, 1) }, nets, pinOf);
  const part = { ...sockets, ...SOCKETED, value: "DFPlayer Mini" };
  const [x] = middleOf(part.body);
  return [
    part,
    [
      { text: "CARD END", at: [x, 2.6] },
      { text: `${PLAYER_REF} ${part.value}`, at: [x, 4.7] },
      inward(part, 1, "VCC"),
      inward(part, 16, "BUSY"),
    ],
  ];
}

/** The space between the rows under an antenna, and a wider one past the last pins. */
function antennaKeepouts({ antennaMm }: Header, { body, pads }: BoardPart): Box[] {
  if (!antennaMm) return [];
  const [[left], [right, lastPin]] = [pads[0].at, pads[pads.length - 1].at];
  const [from, to] = [body[1] + antennaMm[0] - 3, body[1] + antennaMm[1] + 2].map(rounded);
  return [
    [rounded(left + 1.5), from, rounded(right - 1.5), to],
    [left, rounded(lastPin + 1.5), right, to],
  ];
}

/** An M3 nut is 6.4 mm across its corners, and the case's bosses are 8 mm. */
const SCREW_KEEPOUT_MM = 8.4;

/** The circuit's nets, and the test header's pins on them. */
export function carrierNets(circuit: Circuit): Netlist["nets"] {
  const taps = Object.values(TEST_HEADER);
  const nets = Object.entries(netlistOf(circuit).nets).map(([name, pins]) => {
    const onNet = taps.filter(({ joins }) => pins.includes(joins));
    return [name, [...pins, ...onNet.map(({ pin }) => `${TEST_HEADER_REF}.${pin}`)]];
  });
  return Object.fromEntries(nets);
}

function classOf({ header }: Circuit, name: string, pins: readonly string[]): NetClass {
  const touches = (...starts: string[]): boolean =>
    pins.some((pin) => starts.some((start) => pin.startsWith(start)));
  if (name === "GND") return "Ground";
  if (touches("J1.")) return "Lock";
  if (touches("J2.")) return "Strike";
  const supply = `${BOARD_REF}.${header.fiveVolts}`;
  return touches(supply, "JP1.", "F2.", "U5.", "J10.", "K1.") ? "Power" : "Signal";
}

export function carrierFor(board: BoardName): Design {
  const circuit = circuitFor(board);
  const { header, tabletop, room } = circuit;
  const nets = carrierNets(circuit);
  const [module, moduleLabels] = boardModule(header, nets);
  const [player, playerLabels] = playerModule(nets);
  const testHeader = { ref: TEST_HEADER_REF, item: "testHeader", ...CATALOG.testHeader } as const;
  const others = [
    ...partsOf(tabletop)
      .filter(({ ref }) => ref !== PLAYER_REF)
      .map((part) => libraryPart(part, SPOTS[part.ref], nets)),
    ...[...partsOf(room), testHeader].map((part) => libraryPart(part, SPOTS[part.ref], nets, true)),
  ];
  const parts = [module, player, ...others.map(([part]) => part), ...holes(SCREWS)];
  const classes = Object.entries(nets).map(([name, pins]) => [name, classOf(circuit, name, pins)]);
  return {
    title: `${header.title} carrier`,
    size: CARRIER_SIZE,
    parts,
    netClasses: Object.fromEntries(classes),
    labels: [
      ...moduleLabels,
      ...playerLabels,
      ...others.map(([, label]) => label),
      ...carrierLegends({ parts }),
    ],
    contactAreas: [CONTACTS_AREA],
    keepouts: [
      ...SCREWS.map((at) => around(at, SCREW_KEEPOUT_MM)),
      // J12's metal shell lies on the board, in front of its pads.
      ...parts.filter(({ ref }) => ref === "J12").map(({ body }): Box => [body[0], 0, body[2], 8]),
      ...antennaKeepouts(header, module),
    ],
  };
}
