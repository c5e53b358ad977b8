// A circuit board before it is routed: parts in their places, with the circuit's nets on their pads.
import { CATALOG, type ItemId } from "../catalog.ts";
import type { Netlist } from "../circuit/circuit.ts";
import { libraryFootprint, type Footprint, type Pad } from "./footprint.ts";
import { HOLE_FOOTPRINT, PACKAGES, type Stage } from "./packages.ts";
import { boxToBoard, middleOf, rounded, toBoard } from "./plane.ts";
import type { Box, Pose, Turn, Xy } from "./plane.ts";
import type { NetClass } from "./rules.ts";

export interface BoardPad extends Pad {
  /** As the netlist names it, or empty if the pad joins nothing. */
  readonly pin: string;
  readonly net: string;
}

export interface BoardPart extends Pose {
  readonly ref: string;
  readonly value: string;
  readonly footprint: Footprint;
  /** The footprint's pads and body, moved to their places on the board. */
  readonly pads: readonly BoardPad[];
  readonly body: Box;
  readonly heightMm: number;
  readonly stage?: Stage;
  readonly isOptional?: boolean;
}

export interface Label extends Pose {
  readonly text: string;
  readonly align?: "left" | "right";
  readonly heightMm?: number;
}

export interface Design {
  readonly title: string;
  readonly size: Xy;
  readonly parts: readonly BoardPart[];
  readonly netClasses: Readonly<Record<string, NetClass>>;
  readonly labels: readonly Label[];
  /** Only the isolated nets may have copper in these, on either side. */
  readonly contactAreas: readonly Box[];
  /** No copper may lie in these, on either side. */
  readonly keepouts: readonly Box[];
}

export interface Spot extends Pose {
  /** Where its label goes, from the middle of its body, if not in the usual place. */
  readonly label?: readonly [dx: number, dy: number, turn?: Turn];
}

/** Moves a footprint to its place. `pinOf` names the circuit's pin for a pad's number. */
export function placed(
  ref: string,
  footprint: Footprint,
  { at, turn, onBack }: Pose,
  nets: Netlist["nets"],
  pinOf: (pad: number) => string | undefined,
): Omit<BoardPart, "value" | "heightMm"> {
  const pose = { at, turn, onBack };
  const pads = footprint.pads.map((pad): BoardPad => {
    const pin = `${ref}.${pinOf(Number(pad.number))}`;
    const net = Object.keys(nets).find((name) => nets[name].includes(pin)) ?? "";
    const size: Xy = (turn ?? 0) % 180 ? [pad.size[1], pad.size[0]] : pad.size;
    return { ...pad, at: toBoard(pose, pad.at), size, pin: net && pin, net };
  });
  return { ref, ...pose, footprint, pads, body: boxToBoard(pose, footprint.body) };
}

/** The pin of a part that has this number in its name, as "lead 2" and "14: VCC" do. */
export function numberedPin(nets: Netlist["nets"], ref: string, pad: number): string | undefined {
  const names = Object.values(nets).flatMap((pins) =>
    pins.filter((pin) => pin.startsWith(`${ref}.`)).map((pin) => pin.slice(ref.length + 1)),
  );
  return names.find((name) => new RegExp(`^(lead )?${pad}(:|$)`).test(name));
}

/** Plain letters, which every font has: "10 kΩ" is 10k, and "330 Ω" is 330R. */
const plainly = (mark: string): string =>
  mark.replace(" kΩ", "k").replace(" Ω", "R").replace(" µF", "uF").replace(" nF", "nF");

/** A part from the catalog in its place, and its label. An optional part's label has a star. */
export function libraryPart(
  { ref, item, mark }: { ref: string; item: ItemId; mark: string },
  spot: Spot,
  nets: Netlist["nets"],
  isOptional = false,
): [BoardPart, Label] {
  const kind = PACKAGES[item];
  if (!kind || !spot) throw new Error(`${ref}, the ${CATALOG[item].name}, has no place on a board`);
  const pinOf = (pad: number): string | undefined =>
    numberedPin(nets, ref, pad) ??
    Object.entries(kind.pads ?? {}).find(([, pads]) => pads.includes(pad))?.[0];
  const part = placed(ref, libraryFootprint(kind.footprint), spot, nets, pinOf);
  const value = mark === CATALOG[item].mark && /\d/.test(mark) ? plainly(mark) : mark.toUpperCase();

  const [left, top, right, bottom] = part.body;
  const [x, y] = middleOf(part.body);
  const usual: Spot["label"] = kind.isLabeledInside
    ? [0, 0, bottom - top > right - left ? 90 : 0]
    : [0, top - y - 1.2];
  const [dx, dy, turn] = spot.label ?? usual;
  const text = `${ref}${isOptional ? "*" : " "}${value}`;
  return [
    { ...part, value, heightMm: kind.heightMm, stage: kind.stage, isOptional },
    { text, at: [rounded(x + dx), rounded(y + dy)], turn, onBack: spot.onBack },
  ];
}

export function holes(centers: readonly Xy[]): BoardPart[] {
  return centers.map((at, index) => ({
    ...placed(`H${index + 1}`, libraryFootprint(HOLE_FOOTPRINT), { at }, {}, () => undefined),
    value: "hole",
    heightMm: 0,
  }));
}

export function partNamed({ parts }: Pick<Design, "parts">, ref: string): BoardPart {
  const part = parts.find((candidate) => candidate.ref === ref);
  if (!part) throw new Error(`The board has no ${ref}`);
  return part;
}
