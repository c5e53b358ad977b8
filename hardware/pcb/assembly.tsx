// A picture for each step of filling the carrier.
import type { JSX } from "preact";
import { sheet, text } from "../circuit/sheet.tsx";
import type { BoardPart, Design } from "./design.ts";
import { STAGES, type Stage } from "./packages.ts";
import { middleOf } from "./plane.ts";

const PIXELS_PER_MM = 6.4;
const LIST_X = 680;
const FILL = { always: "#ffd54f", optional: "#81d4fa", fitted: "#cfd8dc" };

const TEXT: Record<Stage, [title: string, ...notes: string[]]> = {
  flat: [
    "Resistors and diodes",
    "A diode's band goes to the square pad. Resistors and D10 go in either way round.",
  ],
  small: [
    "Chips and small parts",
    "A chip's notch or dot goes to the square pad's end. Q1's flat face matches its outline.",
  ],
  sockets: [
    "Sockets",
    "U1 and U3 get socket strips only. Plug the module into its strips to hold them upright while you solder.",
    "The slots in J5 to J10 face the top edge. J13 is only for a test fixture.",
  ],
  tall: [
    "Tall parts",
    "A capacitor's long lead goes to the square pad, and so does the pin at U5's dot.",
    "The terminals' wire holes face the bottom edge.",
  ],
};

function PartShape({ part, fill }: { part: BoardPart; fill: string }): JSX.Element {
  const [left, top, right, bottom] = part.body;
  const size = { width: (right - left).toFixed(2), height: (bottom - top).toFixed(2) };
  return (
    <>
      <rect x={left} y={top} {...size} fill={fill} />
      <path
        d={part.footprint.outline}
        transform={`translate(${part.at}) rotate(${-(part.turn ?? 0)})`}
        fill="none"
        stroke="#263238"
        stroke-width={0.18}
      />
    </>
  );
}

function Pads({ pads }: Pick<BoardPart, "pads">): JSX.Element {
  const dots = (isRound: boolean): string =>
    pads.flatMap((pad) => (pad.isRound === isRound ? [`M${pad.at}h0`] : [])).join("");
  return (
    <g stroke="#9a7b1c" stroke-width={1.4}>
      <path d={dots(true)} stroke-linecap="round" />
      <path d={dots(false)} stroke-linecap="square" />
    </g>
  );
}

/** A line for each value, such as "1k: R3 R12". */
function listOf(parts: readonly BoardPart[]): string[] {
  const byRef = parts.toSorted((a, b) => a.ref.localeCompare(b.ref, "en", { numeric: true }));
  const values = [...new Set(byRef.map(({ value }) => value))];
  const refsOf = (value: string): string[] =>
    byRef.filter((part) => part.value === value).map(({ ref }) => ref);
  return values.map((value) => `${refsOf(value).join(" ")}: ${value}`);
}

/** The parts that every prop has, and below them the others. */
function key(parts: readonly BoardPart[]): JSX.Element[] {
  const always = listOf(parts.filter((part) => !part.isOptional));
  const optional = listOf(parts.filter((part) => part.isOptional));
  const group = (heading: string, fill: string, lines: string[], top: number): JSX.Element => (
    <g transform={`translate(${LIST_X},${top})`}>
      <rect y={-14} width={18} height={18} fill={fill} />
      {text(heading, 26, undefined, "bold")}
      {lines.map((line, row) => text(line, undefined, 26 + 22 * row))}
    </g>
  );
  return [
    group("Every prop", FILL.always, always, 20),
    group("Leave off for a tabletop", FILL.optional, optional, 70 + 22 * always.length),
  ];
}

export function assemblyPicture({ size, parts }: Design, stage: Stage): string {
  const [title, ...notes] = TEXT[stage];
  const number = STAGES.indexOf(stage);
  const now = parts.filter((part) => part.stage === stage);
  const earlier = parts.filter((part) => part.stage && STAGES.indexOf(part.stage) < number);
  const content = (
    <>
      <g transform={`translate(20,0) scale(${PIXELS_PER_MM})`}>
        <rect width={size[0]} height={size[1]} fill="#e8f5e9" stroke="#2e7d32" stroke-width={0.3} />
        {earlier.map((part) => (
          <PartShape part={part} fill={part.footprint.library ? FILL.fitted : "none"} />
        ))}
        {now.map((part) => (
          <PartShape part={part} fill={part.isOptional ? FILL.optional : FILL.always} />
        ))}
        <Pads pads={parts.flatMap(({ pads }) => pads)} />
        {now.map(({ ref, body }) => (
          <text
            class="middle bold"
            transform={`translate(${middleOf(body)}) scale(0.15)`}
            y={body[3] - body[1] < 3.5 && body[2] - body[0] > 5 ? -13 : 5}
            stroke="#fff"
            stroke-width={4}
            paint-order="stroke"
          >
            {ref}
          </text>
        ))}
      </g>
      {key(now)}
    </>
  );
  const height = Math.ceil(size[1] * PIXELS_PER_MM) + 20;
  return sheet([{ title: `Step ${number + 1}. ${title}`, notes, height, content }]);
}
