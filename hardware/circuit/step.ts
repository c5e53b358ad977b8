// A step of the build: parts on a drawing, and the wires between their pins. The diagram, the
// wire list, the netlist and the parts list are all read from this one description.
import type { ComponentChild } from "preact";
import { CATALOG, type ItemId } from "../catalog.ts";

export type Point = readonly [x: number, y: number];
export type Rail = "5V" | "GND";
/** The board's pins by their purposes, each as it is printed on the board. */
export type PinUses = Readonly<Record<string, string>>;

export const BOARD_REF = "U1";
export const RAIL_REF = "rail";

export interface Pin {
  readonly ref: string;
  readonly name: string;
  /** How the wire list names it. */
  readonly description: string;
  readonly at: Point;
}

/** How a kind of part is drawn, with its pins relative to its own origin. */
export interface Shape {
  readonly pins: Readonly<Record<string, Point>>;
  readonly draw: (ref: string, mark: string) => ComponentChild;
}

export interface Part {
  readonly ref: string;
  /** Absent when another step has fitted the part, and this one only shows it. */
  readonly item?: ItemId;
  readonly mark: string;
  readonly shape: Shape;
  readonly at: Point;
}

/** Looks a placed part's pin up by its name, or by its place in the shape's order. */
type Pins = (which: string | number) => Pin;

export interface Wire {
  readonly from: Pin;
  readonly to: Pin;
  readonly path: readonly Point[];
}

export class DiagramStep {
  readonly parts: Part[] = [];
  readonly wires: Wire[] = [];
  /** Rails and the board's pins, which are drawn as name tags wherever they are needed. */
  readonly tags: Pin[] = [];

  constructor(
    readonly title: string,
    readonly notes: readonly string[],
    readonly height: number,
  ) {}

  /** Places a part that this step fits. */
  add(ref: string, item: ItemId, shape: Shape, at: Point, mark = CATALOG[item].mark): Pins {
    return this.place({ ref, item, mark, shape, at });
  }

  /** Draws a part that another step has fitted, so that it is bought only once. */
  show(ref: string, shape: Shape, at: Point, mark: string): Pins {
    return this.place({ ref, mark, shape, at });
  }

  boardPin(name: string, at: Point): Pin {
    return this.tag({ ref: BOARD_REF, name, description: `board ${name}`, at });
  }

  rail(name: Rail, at: Point): Pin {
    return this.tag({ ref: RAIL_REF, name, description: `${name} rail`, at });
  }

  wire(from: Pin, to: Pin, ...corners: Point[]): void {
    this.wires.push({ from, to, path: [from.at, ...corners, to.at] });
  }

  /** Straight wires from each stop to the next. A whole part is in series, first lead first. */
  chain(...stops: (Pin | Pins)[]): void {
    const pinOf = (stop: Pin | Pins, lead: number): Pin => ("ref" in stop ? stop : stop(lead));
    stops.slice(1).forEach((stop, index) => this.wire(pinOf(stops[index], 1), pinOf(stop, 0)));
  }

  /** A wire from a pin to a rail's tag, which is drawn this far away. */
  tie(pin: Pin, rail: Rail, [dx, dy]: Point): void {
    this.wire(pin, this.rail(rail, [pin.at[0] + dx, pin.at[1] + dy]));
  }

  private place(part: Part): Pins {
    const { ref, mark, shape, at } = part;
    this.parts.push(part);
    return (which) => {
      const name = typeof which === "string" ? which : Object.keys(shape.pins)[which];
      if (!(name in shape.pins)) throw new Error(`${ref} has no pin ${name}`);
      const [x, y] = shape.pins[name];
      return { ref, name, description: `${ref} (${mark}) ${name}`, at: [at[0] + x, at[1] + y] };
    };
  }

  private tag(pin: Pin): Pin {
    this.tags.push(pin);
    return pin;
  }
}

/** The parts that these steps fit. */
export function partsOf(steps: readonly DiagramStep[]): Required<Part>[] {
  return steps.flatMap((step) => step.parts).filter((part): part is Required<Part> => !!part.item);
}

/** Where `tie` puts its tag. */
export const ABOVE: Point = [0, -60];
export const BELOW: Point = [0, 60];
export const LEFT: Point = [-80, 0];
export const RIGHT: Point = [80, 0];
