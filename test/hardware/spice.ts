// Simulates parts of a circuit in ngspice. The models are our own, fitted to the datasheet figure
// beside each. What the parts plug into, and the lengths of wire, are each test's own lines.
import { execFileSync } from "node:child_process";
import { CATALOG, type ItemId } from "../../hardware/catalog.ts";
import type { Part } from "../../hardware/pcb/circuit.ts";

const MODELS = `
* 0.55 V at 3 A.
.model schottky D(IS=2u N=1 RS=0.06 CJO=300p)
* 0.72 V at 5 mA.
.model smallDiode D(IS=2.5n N=1.85 RS=1 CJO=2p BV=75)
* 0.32 V at 1 mA.
.model clamp D(IS=5n N=1 RS=3 CJO=10p BV=30)
* 6 V to 14 V at 25 A, and 185 pF.
.model staticGuard D(IS=1p BV=6 RS=0.3 CJO=185p)
.model suppressor D(BV=36.7)
.model powerLight D(IS=1e-18 N=3 RS=20)
* A gain of 75, and 0.3 V saturated at 150 mA.
.model transistor NPN(IS=1e-14 BF=75 RC=1.2 RB=10)
`;

export interface Limits {
  /** What a part's value is multiplied by, by its reference or its kind. */
  readonly scale?: Record<string, number>;
  /** The MOSFET's threshold, which is from 0.5 to 1.3 V. */
  readonly thresholdVolts?: number;
}

export const node = (net: string) => (net === "GND" ? "0" : net.replace("+", "P"));

/** Connectors, modules and the relay have no line: a test stands in for them. */
function linesOf({ ref, item, pins }: Part, scale: Record<string, number>): string[] {
  const [one, two, three] = [1, 2, 3].map((pin) => node(pins[pin] ?? ""));
  const value = `{${CATALOG[item].value.replace("F", "")}*${scale[ref] ?? scale[item] ?? 1}}`;
  // An electrolytic's resistance is about 1 Ω when it is this small.
  if (item === "bulk") return [`${ref} ${one} ${ref}e ${value}`, `R${ref} ${ref}e ${two} 1`];
  if (/^[RC]/.test(ref)) return [`${ref} ${one} ${two} ${value}`];
  if (item === "clamp") return [`${ref}a ${one} ${three} clamp`, `${ref}b ${three} ${two} clamp`];
  if (ref.startsWith("D")) return [`${ref} ${two} ${one} ${item}`];
  if (item === "transistor") return [`${ref} ${three} ${one} ${two} transistor`];
  return item === "mosfet" ? [`M${ref} ${three} ${one} ${two} mosfet`] : [];
}

/** Runs the parts with `bench`, and gives the result of each `.meas` in it by name. */
export function simulate(parts: readonly Part[], bench: string, limits: Limits = {}) {
  const { scale = {}, thresholdVolts = 0.9 } = limits;
  const deck = [
    "Simon Stumbles",
    MODELS,
    `.model mosfet VDMOS(pchan VTO=-${thresholdVolts} KP=14 RD=0.03 CGS=600p CGDMAX=500p CGDMIN=55p)`,
    // A pin that only a connector shares would otherwise float.
    ".options rshunt=1e10",
    ...parts.flatMap((part) => linesOf(part, scale)),
    bench,
    ".end",
  ].join("\n");
  const output = execFileSync("ngspice", ["-b"], { input: deck, encoding: "utf8", stdio: "pipe" });
  const names = [...bench.matchAll(/\.meas \w+ (\w+)/g)].map(([, name]) => name);
  return Object.fromEntries(
    names.map((name) => {
      const found = new RegExp(`^${name} *= *(\\S+)`, "im").exec(output);
      if (!found) throw new Error(`ngspice did not measure ${name}:\n${output}`);
      return [name, Number(found[1])];
    }),
  );
}

/** The circuit with some parts taken out, others changed, and pairs of nets joined. */
export function altered(
  parts: readonly Part[],
  {
    without = /^$/,
    items = {},
    joined = {},
  }: { without?: RegExp; items?: Record<string, ItemId>; joined?: Record<string, string> },
): Part[] {
  return parts
    .filter(({ ref }) => !without.test(ref))
    .map(({ ref, item, pins }) => ({
      ref,
      item: items[ref] ?? item,
      pins: Object.fromEntries(Object.entries(pins).map(([pin, net]) => [pin, joined[net] ?? net])),
    }));
}
