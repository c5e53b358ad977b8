// Every generated file that needs no KiCad, by its path, as a pure function of the sources.
import { BOARD_NAMES } from "../firmware/boards/index.ts";
import { caseFiles, type Files } from "./case/files.ts";
import { DEFAULT_SIZES, layoutFor } from "./case/layout.ts";
import { buttonStep } from "./circuit/button.ts";
import { circuitFor, netlistOf } from "./circuit/circuit.ts";
import { boardDiagram, stepDiagram } from "./circuit/diagram.tsx";
import { LOCKS, lockStep } from "./circuit/locks.ts";
import { FIXTURE_HEADER, FIXTURE_PIN_USES, fixtureSteps } from "./fixture/circuit.ts";
import { hoodStl } from "./fixture/hood.ts";
import { fixtureParts, partsCsv, partsList } from "./parts-list.ts";
import { assemblyPicture } from "./pcb/assembly.tsx";
import { buttonBoard } from "./pcb/button-board.ts";
import { carrierFor } from "./pcb/carrier.ts";
import type { Design } from "./pcb/design.ts";
import { ruleFiles } from "./pcb/order-files.ts";
import { STAGES } from "./pcb/packages.ts";
import { printOf } from "./pcb/print.ts";
import { wireList } from "./tables.ts";

function wiringFiles(): Files {
  const files: Files = {};
  for (const board of BOARD_NAMES) {
    const circuit = circuitFor(board);
    const { header, tabletop, room } = circuit;
    const intro = `The numbers are those in the [tabletop](${board}.svg) and [room](${board}-room.svg) diagrams. A tabletop needs steps 1 to ${tabletop.length}.`;
    files[`${board}.svg`] = boardDiagram(circuit, tabletop);
    files[`${board}-room.svg`] = boardDiagram(circuit, room, 1 + tabletop.length);
    files[`${board}-wires.md`] = wireList(header.title, intro, [...tabletop, ...room]);
    files[`${board}-netlist.json`] = `${JSON.stringify(netlistOf(circuit), null, 2)}\n`;
  }
  for (const lock of LOCKS) files[`${lock}.svg`] = stepDiagram(lockStep(lock));
  files["button.svg"] = stepDiagram(buttonStep());
  return files;
}

/** Every circuit board, by its folder in hardware/generated/pcb. */
export function allDesigns(): Record<string, Design> {
  const carriers = BOARD_NAMES.map((board) => [board, carrierFor(board)]);
  return { ...Object.fromEntries(carriers), button: buttonBoard() };
}

async function pcbFiles(): Promise<Files> {
  const files: Files = {};
  const designs = allDesigns();
  for (const [name, design] of Object.entries(designs)) {
    for (const [file, text] of Object.entries(ruleFiles(design))) files[`${name}/${file}`] = text;
  }
  for (const board of BOARD_NAMES) {
    files[`${board}/parts.csv`] = partsCsv(partsList(board));
    files[`${board}/print.pdf`] = await printOf(designs[board]);
    STAGES.forEach((stage, index) => {
      files[`${board}/step-${index + 1}.svg`] = assemblyPicture(designs[board], stage);
    });
  }
  return files;
}

function fixtureFiles(): Files {
  const steps = fixtureSteps();
  const intro = "The numbers are those in the [diagram](wiring.svg).";
  return {
    "wiring.svg": boardDiagram({ header: FIXTURE_HEADER, uses: FIXTURE_PIN_USES }, steps),
    "wires.md": wireList("The test fixture", intro, steps),
    "parts.csv": partsCsv(fixtureParts()),
    "hood.stl": hoodStl(layoutFor(DEFAULT_SIZES)),
  };
}

/** The folders of hardware/generated. */
export const FOLDERS: Record<string, () => Files | Promise<Files>> = {
  wiring: wiringFiles,
  pcb: pcbFiles,
  fixture: fixtureFiles,
  case: async () => (await caseFiles(layoutFor(DEFAULT_SIZES))).files,
};
