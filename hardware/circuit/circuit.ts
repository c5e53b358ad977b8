import { BOARDS, type BoardName, type Header, type Wiring } from "../../firmware/boards/index.ts";
import { CATALOG } from "../catalog.ts";
import { inputs, lockRelay, strikeOutput } from "./room.ts";
import { BOARD_REF, RAIL_REF, partsOf, type DiagramStep, type Pin, type PinUses } from "./step.ts";
import { adapterSupply, usbSupply } from "./supply.ts";
import { buttons, sound } from "./tabletop.ts";

export interface Circuit {
  readonly board: BoardName;
  readonly header: Header;
  readonly uses: PinUses;
  readonly tabletop: readonly DiagramStep[];
  readonly room: readonly DiagramStep[];
}

function pinUses(header: Header, wiring: Wiring): PinUses {
  const printed = (pins: Readonly<Record<string, string>>, kind = ""): PinUses =>
    Object.fromEntries(
      Object.entries(pins).map(([name, pin]) => [name + kind, header.printedName(pin)]),
    );
  const { pixels, player, outputs } = wiring;
  return {
    "5 V": header.fiveVolts,
    ground: "GND",
    ...printed(wiring.buttons, " button"),
    ...printed({ "LED data": pixels.pin, "to the player": player.tx }),
    ...printed({ "from the player": player.rx, "player busy": player.busy }),
    ...printed({ solved: outputs.solved.pin, strike: outputs.strike.pin }, " output"),
    ...printed(wiring.inputs, " input"),
    "3.3 V": header.threeVolts,
  };
}

export function circuitFor(board: BoardName, wiring = BOARDS[board].wiring): Circuit {
  const header = BOARDS[board].header;
  const uses = pinUses(header, wiring);
  for (const [purpose, pin] of Object.entries(uses)) {
    if (![...header.left, ...header.right].includes(pin)) {
      throw new Error(`The ${purpose} is on ${pin}, which the ${header.title}'s headers lack`);
    }
  }
  for (const [output, { activeHigh }] of Object.entries(wiring.outputs)) {
    if (activeHigh) continue;
    throw new Error(`The ${output} output is active low, and its circuit is drawn for active high`);
  }
  const tabletop = [usbSupply(header), buttons(uses), sound(uses)];
  const room = [adapterSupply(header), lockRelay(uses), strikeOutput(uses), inputs(uses)];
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
