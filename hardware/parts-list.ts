// What to buy for one prop, from three suppliers. The electronic parts are counted from the circuits.
import { stringify } from "csv-stringify/sync";
import type { BoardName } from "../firmware/boards/index.ts";
import { BUTTONS } from "../firmware/engine/terms.ts";
import { CATALOG, STOCK_LIST, type Item, type ItemId, type Source } from "./catalog.ts";
import { circuitOf, type Build } from "./pcb/circuit.ts";
import { placementsOf, type Placement } from "./pcb/placements.ts";
import type { Project } from "./pcb/projects.ts";

export interface Purchase {
  readonly item: Item;
  readonly count: number;
  /** Its names in the schematic and on the silkscreen. */
  readonly refs: readonly string[];
}

/** By supplier. */
export type Order = Record<string, Purchase[]>;

/** Estimates of a board house's fees, in US dollars: for an order, and for each kind of part that it must load. */
const FEES = { setUp: 20, loading: 3 };
/** The fewest that a board house assembles. */
const CARRIERS = 2;
const BUTTON_BOARDS = 2 * BUTTONS.length;

const plain = (item: ItemId, count = 1): Purchase => ({ item: CATALOG[item], count, refs: [] });
const ones = (...items: ItemId[]): Purchase[] => items.map((item) => plain(item));

/** One purchase for each kind of part. */
function counted(parts: readonly { ref: string; item: ItemId }[]): Purchase[] {
  return (Object.keys(CATALOG) as ItemId[]).flatMap((item) => {
    const refs = parts.filter((part) => part.item === item).map(({ ref }) => ref);
    return refs.length ? [{ ...plain(item, refs.length), refs }] : [];
  });
}

export const dollarsFor = (purchases: readonly Purchase[]): number =>
  purchases.reduce((sum, { item, count }) => sum + item.dollars * count, 0);

function assembled(name: string, files: string, placements: Placement[], count: number): Purchase {
  const parts = counted(placements);
  const toLoad = parts.filter(({ item }) => item.sources[0].seenIn !== STOCK_LIST);
  const dollars = (FEES.setUp + FEES.loading * toLoad.length) / count + dollarsFor(parts);
  const specification = `From ${files}. Two layers, 1.6 mm, 1 oz copper.`;
  return { item: { name, value: "", dollars, specification, sources: [] }, count, refs: [] };
}

export function orderFor(board: BoardName, build: Build): Order {
  const carrier = placementsOf(board, build);
  const files = `gerbers.zip, bom-${build}.csv and cpl-${build}.csv`;
  const forBuild = build === "room" ? ones("adapter", "keySwitch", "twistedPair") : ones("charger");
  return {
    "Board house": [
      assembled("Assembled carrier", files, carrier, CARRIERS),
      assembled(
        "Assembled button board",
        "the button folder",
        placementsOf("button"),
        BUTTON_BOARDS,
      ),
      ...ones("printedCase", "shipping"),
    ],
    "Electronics distributor": [
      ...ones(board, "usbCable", "player", "card", "speaker", "jumper", "tabLeads"),
      plain("cableLead", 5 * BUTTONS.length),
      plain("cablePlug", 2 * BUTTONS.length),
      ...forBuild,
      ...ones("screws", "feet", "ties", "shipping"),
    ],
    "Arcade shop": [plain("button", BUTTONS.length), plain("shipping")],
  };
}

/** J1 is on the carrier already. */
export function lockOrder(lock: Project): Order {
  const parts = counted(circuitOf(lock).filter(({ ref }) => ref !== "J1"));
  return { Any: [...parts, plain("lockWire")] };
}

export function fixtureOrder(): Order {
  return { Any: [...counted(circuitOf("fixture")), ...ones("ribbon", "perfboard", "hoodScrews")] };
}

function confirmation(source?: Source): string {
  if (!source) return "";
  return source.seenIn ? `Yes: ${source.seenIn}` : "No";
}

function sourceColumns({ sources, specification }: Item): Record<string, string> {
  const [first, second] = [sources.at(0), sources.at(1)];
  return {
    "Maker and number": first?.partNumber ?? "Any",
    Confirmed: confirmation(first),
    "Second source": [second?.partNumber, second?.lcsc].filter(Boolean).join(", "),
    "Second confirmed": confirmation(second),
    Specification: specification,
  };
}

export function orderCsv(order: Order): string {
  const rows = Object.entries(order).flatMap(([supplier, purchases]) =>
    purchases.map((purchase) => ({
      Supplier: supplier,
      Count: purchase.count,
      Part: [purchase.item.name, purchase.refs.length ? purchase.item.value : ""].join(" ").trim(),
      Marked: purchase.refs.join(" "),
      ...sourceColumns(purchase.item),
      "About, US$": dollarsFor([purchase]).toFixed(2),
    })),
  );
  // Without a byte order mark, Excel garbles Ω and ×.
  return stringify(rows, { header: true, bom: true });
}

/** The parts list of one board, led by the four columns that JLCPCB reads. */
export function bomCsv(placements: readonly Placement[]): string {
  const rows = counted(placements).map(({ item, count, refs }) => ({
    Comment: item.value,
    Designator: refs.join(","),
    Footprint: placements.find(({ ref }) => ref === refs[0])?.footprint,
    "LCSC Part #": item.sources[0].lcsc,
    Quantity: count,
    Part: item.name,
    ...sourceColumns(item),
  }));
  return stringify(rows, { header: true, bom: true });
}
