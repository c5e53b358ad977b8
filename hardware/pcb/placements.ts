// Where a board house puts each part. KiCad's own position file will not do: it gives a
// through-hole part's first pin in place of its middle, and a module in place of its two sockets.
import { stringify } from "csv-stringify/sync";
import { CATALOG, type ItemId } from "../catalog.ts";
import { boxAround, footprintNamed, middleOf, pcbOf, type Pad } from "./board-file.ts";
import { BOARD_REF, PLAYER_REF, circuitOf, type Build } from "./circuit.ts";
import type { PcbName } from "./projects.ts";

export interface Placement {
  readonly ref: string;
  readonly item: ItemId;
  readonly footprint: string;
  /** The middle of its pads, from the Gerbers' origin at the bottom left, with y up. */
  readonly xMm: number;
  readonly yMm: number;
  readonly degrees: number;
  readonly isOnBack: boolean;
}

export function placementsOf(name: PcbName, build?: Build): Placement[] {
  return circuitOf(name, build).flatMap(({ ref, item }) => {
    const { pads, degrees, isOnBack, libraryName } = footprintNamed(name, ref);
    const over = (own: readonly Pad[]): Placement => {
      const [x, y] = middleOf(boxAround(own.map(({ at }) => at)));
      const yMm = pcbOf(name).size[1] - y;
      return { ref, item, footprint: libraryName, xMm: x, yMm, degrees, isOnBack };
    };
    if (ref !== BOARD_REF && ref !== PLAYER_REF) return [over(pads)];
    const [left, , right] = boxAround(pads.map(({ at }) => at));
    return [left, right].map((x, side) => {
      const row = pads.filter(({ at }) => at[0] === x);
      const socket = `socket${row.length}` as ItemId;
      if (!(socket in CATALOG)) throw new Error(`The catalog has no ${socket} for ${ref}`);
      const footprint = `PinSocket_1x${row.length}_P2.54mm_Vertical`;
      return { ...over(row), ref: ref + "AB"[side], item: socket, footprint };
    });
  });
}

/** In the columns that JLCPCB reads. */
export function placementCsv(placements: readonly Placement[]): string {
  const rows = placements.map(({ ref, xMm, yMm, degrees, isOnBack }) => ({
    Designator: ref,
    "Mid X": `${xMm.toFixed(3)}mm`,
    "Mid Y": `${yMm.toFixed(3)}mm`,
    Layer: isOnBack ? "Bottom" : "Top",
    Rotation: (degrees + 360) % 360,
  }));
  return stringify(rows, { header: true });
}
