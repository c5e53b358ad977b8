import { describe, expect, test } from "vitest";
import { BOARD_NAMES } from "../../firmware/boards/index.ts";
import { CATALOG } from "../../hardware/catalog.ts";
import { bomCsv, orderFor } from "../../hardware/parts-list.ts";
import { pcbOf } from "../../hardware/pcb/board-file.ts";
import { placementCsv, placementsOf } from "../../hardware/pcb/placements.ts";

describe.for(BOARD_NAMES)("the %s order", (board) => {
  const room = placementsOf(board);

  test("places each part of the carrier once, by its maker's number, and sockets for the modules", () => {
    const refs = pcbOf(board)
      .footprints.filter(({ heightMm }) => heightMm)
      .map(({ ref }) => ref);
    const expected = refs.flatMap((ref) => (/^U[13]$/.test(ref) ? [`${ref}A`, `${ref}B`] : [ref]));
    expect(room.map(({ ref }) => ref).sort()).toEqual(expected.sort());
    const listed = bomCsv(room)
      .split("\n")
      .slice(1, -1)
      .flatMap((row) => /,("[^"]+"|\w+),/.exec(row)![1].match(/\w+/g));
    expect(listed.sort()).toEqual(expected);
    for (const { ref, item } of room) expect(CATALOG[item].sources, ref).not.toEqual([]);
  });

  test("gives a part's middle, from the bottom left corner", () => {
    // J1's pins are at 70, 75.08 and 80.16 mm, and 91.9 mm down a board of 99.06.
    expect(placementCsv(room)).toContain("\nJ1,75.080mm,7.160mm,Top,0\n");
  });

  test("has three suppliers, and for a room what it needs beyond the boards", () => {
    const order = orderFor(board, "room");
    expect(Object.keys(order)).toHaveLength(3);
    const items = Object.values(order).flatMap((purchases) => purchases.map(({ item }) => item));
    expect(items).toEqual(
      expect.arrayContaining([CATALOG.adapter, CATALOG.keySwitch, CATALOG.twistedPair]),
    );
    expect(items).not.toContain(CATALOG.charger);
  });
});
