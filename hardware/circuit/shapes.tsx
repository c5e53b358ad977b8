// How each kind of part is drawn. Chips and modules show their pins in the true order, from above.
import type { ComponentChild } from "preact";
import { text } from "./sheet.tsx";
import type { Point, Shape } from "./step.ts";

const LEAD_SPAN = 80;
export const PIN_PITCH = 40;

const DIRECTIONS = {
  right: { degrees: 0, end: [LEAD_SPAN, 0] },
  down: { degrees: 90, end: [0, LEAD_SPAN] },
  up: { degrees: -90, end: [0, -LEAD_SPAN] },
} as const;

/** A part whose first lead is at the origin. `path` draws it pointing right. */
function twoLeads(first: string, second: string, path: string, labelGap = 20) {
  return (direction: keyof typeof DIRECTIONS): Shape => {
    const { degrees, end } = DIRECTIONS[direction];
    return {
      pins: { [first]: [0, 0], [second]: end },
      draw: (ref, mark) => (
        <>
          <path class="part" d={path} transform={`rotate(${degrees})`} />
          {direction === "right"
            ? text(`${ref} ${mark}`, LEAD_SPAN / 2, -labelGap, "middle")
            : [ref, mark].map((line, row) => text(line, labelGap, end[1] / 2 - 3 + row * 16))}
        </>
      ),
    };
  };
}

export const resistor = twoLeads("lead 1", "lead 2", "M0 0H18M62 0H80M18-8H62V8H18Z");
export const fuse = twoLeads("lead 1", "lead 2", "M18-8H62V8H18ZM0 0H80");
export const capacitor = twoLeads("lead 1", "lead 2", "M0 0H35M45 0H80M35-14V14M45-14V14");
export const electrolytic = twoLeads(
  "+",
  "−",
  "M0 0H34M48 0H80M34-16V16M44-16H48V16H44ZM18-13H28M23-18V-8",
  24,
);
export const diode = twoLeads("anode", "band", "M0 0H30M50 0H80M30-11L50 0L30 11ZM50-11V11");
export const suppressor = twoLeads(
  "lead 1",
  "lead 2",
  "M0 0H22M58 0H80M22-11L40 0L22 11ZM58-11L40 0L58 11ZM36-14L40-11V11L44 14",
);
export const closedSwitch = twoLeads("lead 1", "lead 2", "M0 0H26L58-8M54-10V0H80");
export const coil = twoLeads(
  "+",
  "−",
  "M0 0H16M64 0H80M16-18H64V18H16ZM16 18L64-18M2 14H12M7 9V19",
  28,
);

/** An NPN transistor, with its base at the origin. */
export const npn: Shape = {
  pins: { base: [0, 0], collector: [40, -40], emitter: [40, 40] },
  draw: (ref, mark) => (
    <>
      <circle class="part" cx={30} r={23} />
      <path class="line" d="M0 0H20M20-14V14M20-5L40-17V-40M20 5L40 17V40M30 16L40 17L35 8" />
      {text(`${ref} ${mark}`, 62, 5)}
      {text("B", -5, -11)}
      {text("C", 48, -24)}
      {text("E", 48, 34)}
    </>
  ),
};

/** A box with pins down its sides, the first on the left at the origin. "" leaves a gap. */
export function block(
  width: number,
  left: readonly string[],
  right: readonly string[],
  detail?: ComponentChild,
): Shape {
  const column = (names: readonly string[], x: number): [string, Point][] =>
    names.flatMap((name, row) => (name ? [[name, [x, row * PIN_PITCH]]] : []));
  const pins = [...column(left, 0), ...column(right, width)];
  const height = Math.max(left.length, right.length) * PIN_PITCH;
  return {
    pins: Object.fromEntries(pins),
    draw: (ref, mark) => (
      <>
        <rect class="part" y={-PIN_PITCH / 2} width={width} height={height} rx={5} />
        {detail}
        {text(`${ref} ${mark}`, width / 2, -28, "middle bold")}
        {pins.map(([name, [x, y]]) => (
          <>
            <circle class="part" cx={x} cy={y} r={4} />
            {x ? text(name, x - 10, y + 5, "end") : text(name, 10, y + 5)}
          </>
        ))}
      </>
    ),
  };
}

/** A package whose pins count down the left side and up the right, from a notch at the top. */
export function dualInline(width: number, names: readonly string[]): Shape {
  const numbered = names.map((name, index) => `${index + 1}: ${name}`);
  const half = names.length / 2;
  const notch = <path class="line" d={`M${width / 2 - 10}-20a10 10 0 0 0 20 0`} />;
  return block(width, numbered.slice(0, half), numbered.slice(half).reverse(), notch);
}

const SOCKET_PINS = {
  "1: SW": [26, -36],
  "2: DIN": [0, 0],
  "3: 5V": [90, -36],
  "4: DOUT": [116, 0],
  "5: GND": [58, 36],
} as const;

/** The socket for a button's cable, drawn so that the LEDs' data runs from left to right. */
export const buttonSocket: Shape = {
  pins: SOCKET_PINS,
  draw: (ref, mark) => (
    <>
      <rect class="part" y={-36} width={116} height={72} rx={5} />
      {Object.entries(SOCKET_PINS).map(([name, [x, y]]) =>
        text(name, Math.min(Math.max(x, 26), 86), y * 0.6 + 4, "small middle"),
      )}
      {text(`${ref} ${mark}`, 58, 130, "middle bold")}
    </>
  ),
};
