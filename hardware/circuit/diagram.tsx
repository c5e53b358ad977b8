// Draws the board and each step. Wires meet only at pins, and never cross.
import type { JSX } from "preact";
import { idOf, netsOf, type Circuit } from "./circuit.ts";
import { WIDTH, sheet, text, type Panel } from "./sheet.tsx";
import { BOARD_REF, RAIL_REF } from "./step.ts";
import type { Pin, Point, Rail, DiagramStep, Wire } from "./step.ts";

type Board = Pick<Circuit, "header" | "uses">;

const HEADER_PITCH = 24;
const INK = { "5V": "#c62828", GND: "#263238", signal: "#1565c0" };

/** Red for a pin that the step's wires join to 5V, black for GND, and otherwise blue. */
function inkOf(step: DiagramStep, pin: Pin): string {
  const nets = netsOf([step]);
  const on = (rail: Rail): boolean =>
    pin.ref === RAIL_REF ? pin.name === rail : nets[rail]?.includes(idOf(pin));
  return INK[(["5V", "GND"] as const).find(on) ?? "signal"];
}

/** One of the board's pins is square, and a rail is round. */
function tag(name: string, [x, y]: Point, railInk?: string): JSX.Element {
  return (
    <>
      <rect
        x={x - 25}
        y={y - 11}
        width={50}
        height={22}
        rx={railInk ? 11 : 2}
        fill={railInk ?? INK.signal}
      />
      {text(name, x, y + 5, "middle bold light")}
    </>
  );
}

/** The middle of the wire's longest run, less what a tag covers at either end. */
function numberSpot({ from, to, path }: Wire): Point {
  const runs = path.slice(1).map((end, index) => [path[index], end]);
  const lengthOf = ([a, b]: Point[]): number => Math.hypot(b[0] - a[0], b[1] - a[1]);
  const [a, b] = runs.reduce((best, run) => (lengthOf(run) > lengthOf(best) ? run : best));
  const cover = (pin: Pin): number =>
    [BOARD_REF, RAIL_REF].includes(pin.ref) ? (a[0] === b[0] ? 11 : 25) : 0;
  const share = 0.5 + (cover(from) - cover(to)) / 2 / lengthOf([a, b]);
  return [Math.round(a[0] + (b[0] - a[0]) * share), Math.round(a[1] + (b[1] - a[1]) * share)];
}

function numberedWire(wire: Wire, number: number, ink: string): JSX.Element {
  const [x, y] = numberSpot(wire);
  return (
    <g stroke={ink} fill={ink}>
      <polyline class="wire" points={wire.path.join(" ")} />
      {[wire.from, wire.to].map(({ at }) => (
        <circle cx={at[0]} cy={at[1]} r={4} />
      ))}
      <circle cx={x} cy={y} r={10} fill="#fff" />
      <text class="number" x={x} y={y + 4} stroke="none">
        {number}
      </text>
    </g>
  );
}

function stepPanel(step: DiagramStep, number?: number): Panel {
  const content = (
    <>
      {step.parts.map(({ ref, mark, shape, at }) => (
        <g transform={`translate(${at})`}>{shape.draw(ref, mark)}</g>
      ))}
      {step.wires.map((wire, index) => numberedWire(wire, index + 1, inkOf(step, wire.from)))}
      {step.tags.map((pin) =>
        tag(pin.name, pin.at, pin.ref === RAIL_REF ? inkOf(step, pin) : undefined),
      )}
    </>
  );
  const title = number ? `Step ${number}. ${step.title}` : step.title;
  return { title, notes: step.notes, height: step.height, content };
}

/** The board itself, with the pins that these steps use picked out. */
function boardPanel({ header, uses }: Board, steps: readonly DiagramStep[]): Panel {
  const wired = steps.flatMap(({ tags }) => tags.map(idOf));
  const length = header.left.length * HEADER_PITCH;
  const row = (side: -1 | 1) => (name: string, index: number) => {
    const [x, y] = [WIDTH / 2 + side * 60, 62 + index * HEADER_PITCH];
    const use = Object.keys(uses).find((purpose) => uses[purpose] === name);
    if (!use || !wired.includes(`${BOARD_REF}.${name}`))
      return text(name, x, y + 5, "middle unused");
    return [tag(name, [x, y]), text(use, x + side * 42, y + 5, side < 0 ? "end" : undefined)];
  };
  const content = (
    <>
      <rect class="part" x={WIDTH / 2 - 30} y={10} width={60} height={34} />
      {text("USB", WIDTH / 2, 32, "middle bold")}
      <rect class="part" x={WIDTH / 2 - 92} y={42} width={184} height={length + 16} rx={6} />
      {header.left.map(row(-1))}
      {header.right.map(row(1))}
    </>
  );
  const notes = [
    "A square blue tag is that pin on the board. A round tag is the 5V or GND rail. Wires are numbered.",
    header.caution,
  ];
  return { title: `${header.title}, from above`, notes, height: length + 76, content };
}

/** The board, and its steps numbered from `first`. */
export function boardDiagram(board: Board, steps: readonly DiagramStep[], first = 1): string {
  return sheet([boardPanel(board, steps), ...steps.map((step, i) => stepPanel(step, first + i))]);
}

export const stepDiagram = (step: DiagramStep): string => sheet([stepPanel(step)]);
