import { BOARDS, type BoardName, type Header, type Wiring } from "../../firmware/boards/index.ts";
import { CATALOG } from "../catalog.ts";
import { roomSteps } from "./room.ts";
import { BOARD_REF, RAIL_REF, partsOf, type DiagramStep, type Pin } from "./step.ts";
import { tabletopSteps } from "./tabletop.ts";

export interface PinUse {
  readonly purpose: string;
  /** As printed on the board. */
  readonly pin: string;
}

export interface Circuit {
  readonly board: BoardName;
  readonly header: Header;
  readonly uses: readonly PinUse[];
  readonly tabletop: readonly DiagramStep[];
  readonly room: readonly DiagramStep[];
}

function pinUses(header: Header, wiring: Wiring): PinUse[] {
  const signal = (purpose: string, pin: string): PinUse => ({
    purpose,
    pin: header.printedName(pin),
  });
  return [
    { purpose: "5 V", pin: header.fiveVolts },
    { purpose: "ground", pin: "GND" },
    ...Object.entries(wiring.buttons).map(([button, pin]) => signal(`${button} button`, pin)),
    signal("LED data", wiring.pixels.pin),
    signal("to the player", wiring.player.tx),
    signal("from the player", wiring.player.rx),
    signal("player busy", wiring.player.busy),
    signal("solved output", wiring.outputs.solved.pin),
    signal("strike output", wiring.outputs.strike.pin),
    ...Object.entries(wiring.inputs).map(([input, pin]) => signal(`${input} input`, pin)),
    { purpose: "3.3 V", pin: header.threeVolts },
  ];
}

export function circuitFor(board: BoardName, wiring = BOARDS[board].wiring): Circuit {
  const header = BOARDS[board].header;
  const uses = pinUses(header, wiring);
  for (const { purpose, pin } of uses) {
    if (![...header.left, ...header.right].includes(pin)) {
      throw new Error(`The ${purpose} is on ${pin}, which the ${header.title}'s headers lack`);
    }
  }
  const [tabletop, room] = [tabletopSteps(header, wiring), roomSteps(header, wiring)];
  return { board, header, uses, tabletop, room };
}

export interface Netlist {
  readonly version: 1;
  readonly board: string;
  readonly parts: Record<string, string>;
  /** Each net lists its pins as `ref.pin`. */
  readonly nets: Record<string, string[]>;
}

export const idOf = (pin: Pin): string => `${pin.ref}.${pin.name}`;

/** Groups the pins that wires join. A net is named for its rail, or else for its first pin. */
export function netsOf(steps: readonly DiagramStep[]): Netlist["nets"] {
  const nets: string[][] = [];
  for (const { from, to } of steps.flatMap((step) => step.wires)) {
    const ends = [idOf(from), idOf(to)];
    const [first, second] = nets.filter((net) => ends.some((end) => net.includes(end)));
    if (second) nets.splice(nets.indexOf(second), 1);
    if (first) first.push(...(second ?? []), ...ends);
    else nets.push(ends);
  }
  const isRail = (pin: string): boolean => pin.startsWith(`${RAIL_REF}.`);
  return Object.fromEntries(
    nets.map((net) => [
      net.find(isRail)?.split(".")[1] ?? net[0],
      [...new Set(net.filter((pin) => !isRail(pin)))],
    ]),
  );
}

export function netlistOf({ board, header, tabletop, room }: Circuit): Netlist {
  const steps = [...tabletop, ...room];
  const parts: Record<string, string> = { [BOARD_REF]: header.title };
  for (const { ref, item, mark } of partsOf(steps)) {
    const { name } = CATALOG[item];
    parts[ref] = name.includes(mark) ? name : `${name}, ${mark}`;
  }
  return { version: 1, board, parts, nets: netsOf(steps) };
}
