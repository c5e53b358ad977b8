// The generated parts of the docs. A page marks each with `<!-- generated: NAME -->`.
import { format } from "prettier";
import { BOARDS, BOARD_NAMES, type BoardName } from "../firmware/boards/index.ts";
import { DEFAULT_SIZES, PRINTED_WALL, SIZE_OPTIONS, layoutFor } from "./case/layout.ts";
import type { CaseLayout } from "./case/layout.ts";
import { CATALOG } from "./catalog.ts";
import { dollarsFor, orderFor } from "./parts-list.ts";
import { BOARD_REF, circuitOf, netsOf, type Build, type Part } from "./pcb/circuit.ts";
import * as power from "./power.ts";

type Row = readonly (string | number)[];
type Cells = Readonly<Record<string, string | number>>;

export const DOC_PAGES = ["build.md", "wiring.md", "case.md"];

const TITLES = BOARD_NAMES.map((board) => BOARDS[board].header.title);

function table(columns: readonly string[], rows: readonly Row[]): string {
  return [columns, columns.map(() => "---"), ...rows]
    .map((row) => `| ${row.join(" | ")} |`)
    .join("\n");
}

/** A column for each board, and a row for each name that its cells have. */
function boardTable(heading: string, cellsOf: (board: BoardName) => Cells): string {
  const columns = BOARD_NAMES.map(cellsOf);
  const rows = Object.keys(columns[0]).map((name) => [
    name,
    ...columns.map((cells) => cells[name]),
  ]);
  return table([heading, ...TITLES], rows);
}

/** By net, as they are printed on the board. */
function pins(board: BoardName): Cells {
  const module = circuitOf(board).find(({ ref }) => ref === BOARD_REF) as Part;
  return Object.fromEntries(Object.entries(module.pins).map(([pin, net]) => [net, pin]));
}

const tabletop = (board: BoardName): power.Usage => power.defaultUsage(board, "tabletop");
const room = (board: BoardName): power.Usage => power.defaultUsage(board, "room");

function currents(board: BoardName): Cells {
  const total = (usage: power.Usage): string =>
    `**${power.totalMa(board, usage)}**/${power.limitMa(board, usage)}`;
  return {
    ...power.loadsMa(board, room(board)),
    "**Room, on the adapter**/limit": total(room(board)),
    "**Tabletop, on USB**/limit": total(tabletop(board)),
  };
}

const span = (volts: number[]): string => volts.map((each) => each.toFixed(2)).join("–");

function voltages(board: BoardName): Cells {
  const range = (usage: power.Usage): string =>
    span([power.lowestVolts(board, usage), power.highestVolts(usage)]);
  return {
    "Room, on the adapter": range(room(board)),
    "Tabletop, on USB": range(tabletop(board)),
  };
}

function headroom(board: BoardName): Cells {
  const highest = (knob: power.Knob): string =>
    [tabletop, room].map((usage) => power.highestAllowed(board, usage(board), knob)).join("/");
  return {
    "`brightness`": highest("brightness"),
    "`volume`": highest("volume"),
    "Pairs of LEDs per button": highest("ledsPerButton"),
  };
}

function orders(board: BoardName): Cells {
  const links = (files: Record<string, string>): string =>
    Object.entries(files)
      .map(([text, file]) => `[${text}](../hardware/generated/pcb/${board}/${file})`)
      .join(", ");
  const order = (build: Build): string => {
    const dollars = dollarsFor(Object.values(orderFor(board, build)).flat());
    const files = { list: `buy-${build}.csv`, BOM: `bom-${build}.csv`, CPL: `cpl-${build}.csv` };
    return `$${Math.ceil(dollars / 10) * 10}: ${links(files)}`;
  };
  return {
    Tabletop: order("tabletop"),
    Room: order("room"),
    Both: links({
      Gerbers: "gerbers.zip",
      drawing: "assembly.pdf",
      schematic: "schematic.pdf",
      breadboard: "breadboard.md",
    }),
  };
}

export function dimensions({ inside, height, plate, pitch }: CaseLayout): [string, string][] {
  const [outside, deep] = [inside + 2 * PRINTED_WALL, height + PRINTED_WALL];
  return Object.entries({
    "Printed box": `${outside} × ${outside} mm, and ${deep} mm deep under its face`,
    Inside: `${inside} × ${inside} × ${height} mm`,
    "Wall plate": `${plate} × ${plate} mm`,
    "Button centers": `${pitch} mm from the middle one`,
  });
}

function tables(): Record<string, string> {
  const options = Object.entries(SIZE_OPTIONS).map(([name, { meaning, initial, range }]) => [
    `\`--${name}\``,
    meaning,
    initial,
    range.join(" to "),
  ]);
  const needs = Object.entries(power.RAIL_LIMITS).map(([part, volts]) => `${part} ${span(volts)}`);
  return {
    order: boardTable("For", orders),
    pins: boardTable("Net", pins),
    current: boardTable("mA", currents),
    voltage: `${boardTable("Volts on the rail", voltages)}\n\nThe parts need: ${needs.join(", ")}.`,
    headroom: boardTable("Highest: tabletop/room", headroom),
    dimensions: table(["Size", ""], dimensions(layoutFor(DEFAULT_SIZES))),
    options: table(["Option", "Meaning", "Default, mm", "Range"], options),
  };
}

/** The page with each of its marked stretches brought up to date. */
export function withTables(page: string): Promise<string> {
  const known = tables();
  const marked = /(<!-- generated: (\S+) -->)[^]*?(<!-- end -->)/g;
  const filled = page.replace(marked, (_, open: string, name: string, close: string) => {
    if (!(name in known)) throw new Error(`A page asks for the table ${name}, and there is none`);
    return `${open}\n\n${known[name]}\n\n${close}`;
  });
  return format(filled, { parser: "markdown" });
}

/** A circuit's parts and nets, to tick off while wiring it by hand. */
export function wireList(title: string, note: string, parts: readonly Part[]): string {
  const named = parts.map(({ ref, item }) => [ref, CATALOG[item].name, CATALOG[item].value]);
  const nets = Object.entries(netsOf(parts)).map(([net, pins]) => [net, pins.join(", ")]);
  return `${[
    `# ${title}`,
    note,
    table(["Part", "Kind", "Value"], named),
    "Join all the pins in each row. R1.2 is pin 2 of R1. Pin 1 is a diode's band, and an electrolytic capacitor's +.",
    table(["Net", "Pins"], nets),
  ].join("\n\n")}\n`;
}
