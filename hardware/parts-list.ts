// What to buy for one board. The electronic parts are counted from the circuits.
import { stringify } from "csv-stringify/sync";
import { FIXTURE_BOARD } from "../firmware/boards/fixture.ts";
import type { BoardName } from "../firmware/boards/index.ts";
import { BUTTONS } from "../firmware/engine/terms.ts";
import { CATALOG, type ItemId } from "./catalog.ts";
import { buttonStep } from "./circuit/button.ts";
import { circuitFor } from "./circuit/circuit.ts";
import { lockStep } from "./circuit/locks.ts";
import { BOARD_REF, partsOf, type DiagramStep } from "./circuit/step.ts";
import { TEST_HEADER_REF } from "./circuit/test-header.ts";
import { fixtureSteps } from "./fixture/circuit.ts";

export interface Purchase {
  readonly item: ItemId;
  readonly count: number;
  /** Its names in the diagrams and on the silkscreen. */
  readonly refs: readonly string[];
}

const plain = (item: ItemId, count = 1, ...refs: string[]): Purchase => ({ item, count, refs });
const ones = (...items: ItemId[]): Purchase[] => items.map((item) => plain(item));

/** The parts that these steps fit, for this many copies of them. */
function fitted(steps: readonly DiagramStep[], copies = 1): Purchase[] {
  const parts = partsOf(steps);
  return (Object.keys(CATALOG) as ItemId[]).flatMap((item) => {
    const refs = parts.filter((part) => part.item === item).map(({ ref }) => ref);
    return refs.length ? [plain(item, refs.length * copies, ...refs)] : [];
  });
}

/** By what each group of parts is for. */
export function partsList(board: BoardName): Record<string, Purchase[]> {
  const { tabletop, room } = circuitFor(board);
  const each = BUTTONS.length;
  return {
    "Every prop": [
      plain(board, 1, BOARD_REF),
      ...fitted(tabletop),
      ...[plain("jumper"), plain("sockets", 2), plain("speaker"), plain("tabLead"), plain("card")],
    ],
    Buttons: [
      ...[plain("button", each), plain("buttonCable", each), plain("tabLead", each), plain("ties")],
      ...fitted([buttonStep()], each),
    ],
    "Circuit boards": [plain("carrier"), plain("buttonBoard", each)],
    "Perfboard instead": [plain("perfboard"), plain("wire")],
    Case: ones("screws", "feet", "filament", "sheet", "standoffs"),
    Tabletop: [plain("charger")],
    Room: [...fitted(room), plain("adapter"), plain("keySwitch"), plain("twistedPair")],
    Maglock: [...fitted([lockStep("maglock")]), plain("lockWire")],
    "Solenoid instead": [...fitted([lockStep("solenoid")]), plain("lockWire")],
    "Test fixture": [plain("testHeader", 1, TEST_HEADER_REF)],
  };
}

export function fixtureParts(): Record<string, Purchase[]> {
  const extras = ones("testHeader", "ribbon", "perfboard", "wire", "hoodScrews");
  return {
    Fixture: [plain(FIXTURE_BOARD, 1, BOARD_REF), ...fitted(fixtureSteps()), ...extras],
    "On the prop": [plain("testHeader", 1, TEST_HEADER_REF), plain("adapter")],
  };
}

export const dollarsFor = ({ item, count }: Purchase): number => CATALOG[item].dollars * count;

export function partsCsv(groups: Record<string, readonly Purchase[]>): string {
  const rows = Object.entries(groups).flatMap(([group, purchases]) =>
    purchases.map((purchase) => {
      const { name, partNumber, specification, alternative } = CATALOG[purchase.item];
      return {
        For: group,
        Count: purchase.count,
        Part: name,
        Marked: purchase.refs.join(" "),
        "Maker and number": partNumber,
        Specification: specification,
        Alternatives: alternative,
        "About, US$": dollarsFor(purchase).toFixed(2),
      };
    }),
  );
  // Without a byte order mark, Excel garbles Ω and µ.
  return stringify(rows, { header: true, bom: true });
}
