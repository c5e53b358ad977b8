// Every generated file that needs no KiCad, by its path, as a pure function of the sources.
import { BOARDS, BOARD_NAMES } from "../firmware/boards/index.ts";
import { breadboardCircuit } from "./breadboard.ts";
import { caseFiles, type Files } from "./case/files.ts";
import { hoodStl } from "./case/hood.ts";
import { DEFAULT_SIZES, layoutFor } from "./case/layout.ts";
import { bomCsv, fixtureOrder, lockOrder, orderCsv, orderFor } from "./parts-list.ts";
import { BUILDS, circuitOf } from "./pcb/circuit.ts";
import { placementCsv, placementsOf } from "./pcb/placements.ts";
import { LOCKS } from "./pcb/projects.ts";
import { wireList } from "./tables.ts";

function pcbFiles(): Files {
  const button = placementsOf("button");
  const files: Files = { "button/bom.csv": bomCsv(button), "button/cpl.csv": placementCsv(button) };
  for (const board of BOARD_NAMES) {
    for (const build of BUILDS) {
      const placements = placementsOf(board, build);
      files[`${board}/bom-${build}.csv`] = bomCsv(placements);
      files[`${board}/cpl-${build}.csv`] = placementCsv(placements);
      files[`${board}/buy-${build}.csv`] = orderCsv(orderFor(board, build));
    }
    const { title, caution } = BOARDS[board].header;
    files[`${board}/breadboard.md`] = wireList(
      `${title} on a breadboard`,
      caution,
      breadboardCircuit(board),
    );
  }
  for (const lock of LOCKS) files[`${lock}/buy.csv`] = orderCsv(lockOrder(lock));
  return files;
}

function fixtureFiles(): Files {
  const note = "The [schematic](../pcb/fixture/schematic.pdf) shows the same.";
  return {
    "wires.md": wireList("The test fixture", note, circuitOf("fixture")),
    "parts.csv": orderCsv(fixtureOrder()),
    "hood.stl": hoodStl(layoutFor(DEFAULT_SIZES)),
  };
}

/** The folders of hardware/generated. */
export const FOLDERS: Record<string, () => Files | Promise<Files>> = {
  pcb: pcbFiles,
  fixture: fixtureFiles,
  case: async () => (await caseFiles(layoutFor(DEFAULT_SIZES))).files,
};
