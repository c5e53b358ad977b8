// The files that KiCad exports. Their bytes differ from run to run, so a stamp beside
// them says which project they are of: hashes, which any machine can check without KiCad.
import { createHash } from "node:crypto";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { zipSync } from "fflate";
import { inScratchFolder } from "../scratch-folder.ts";
import { pcbOf, type Xy } from "./board-file.ts";
import { NETLIST, circuitDrawnIn } from "./circuit.ts";
import { fromKicad, kicad, renderGerbers, ruleViolations } from "./kicad.ts";
import { hasPcb, projectFile, type PcbName, type Project } from "./projects.ts";

type Exports = Record<string, Uint8Array>;

const STAMP = "stamp.json";
const BOARD_FILES = ["gerbers.zip", "assembly.pdf", "top.png", "bottom.png"];
const PICTURE_PIXELS = 1200;

const GERBER_OPTIONS = [
  "--layers=F.Cu,B.Cu,F.Mask,B.Mask,F.Paste,F.SilkS,B.SilkS,Edge.Cuts",
  "--use-drill-file-origin",
  // The plainest form, which every board house reads.
  "--no-x2",
  "--no-netlist",
  "--disable-aperture-macros",
];
const DRAWING_OPTIONS = [
  "--layers=F.Fab,B.Fab,Edge.Cuts",
  "--sketch-pads-on-fab-layers",
  "--include-border-title",
  "--black-and-white",
  "--mode-single",
];

const hashOf = (content: Uint8Array): string => createHash("sha256").update(content).digest("hex");

const sourcesOf = (name: Project): string[] =>
  (hasPcb(name) ? (["sch", "pcb"] as const) : (["sch"] as const)).map((kind) =>
    projectFile(name, kind),
  );

/** The docs show a lock's schematic on the page. */
const schematicFormat = (name: Project): string =>
  hasPcb(name) || name === "fixture" ? "pdf" : "svg";

const exportsOf = (name: Project): string[] => [
  `schematic.${schematicFormat(name)}`,
  NETLIST,
  ...(hasPcb(name) ? BOARD_FILES : []),
];

export const orderFileNames = (name: Project): string[] => [...exportsOf(name), STAMP];

function stampOf(name: Project, read: (file: string) => Uint8Array): string {
  const hashes = [
    ...sourcesOf(name).map((path) => [basename(path), hashOf(readFileSync(path))]),
    ...exportsOf(name).map((file) => [file, hashOf(read(file))]),
  ];
  return `${JSON.stringify(Object.fromEntries(hashes), null, 2)}\n`;
}

/** Whether the folder's files were made from today's project, and are as they were made. */
export function isCurrent(name: Project, folder: string): boolean {
  const read = (file: string): Buffer => readFileSync(join(folder, file));
  return (
    orderFileNames(name).every((file) => existsSync(join(folder, file))) &&
    read(STAMP).toString() === stampOf(name, read)
  );
}

function picture(size: Xy, folder: string, side: "t" | "b"): Buffer {
  const names = readdirSync(folder);
  const colors = {
    drl: "#202020",
    gm1: "#202020",
    [`g${side}o`]: "#ffffff",
    [`g${side}s`]: "#d8b860",
    [`g${side}l`]: "#2c8048",
  };
  const layers = Object.entries(colors).flatMap(([extension, color]) =>
    names
      .filter((name) => name.endsWith(extension))
      .map((name) => [join(folder, name), color] as const),
  );
  const pixelsPerMm = Math.min(20, Math.floor(PICTURE_PIXELS / size[0]));
  const style = { background: "#14522c", isSmooth: true, isMirrored: side === "b" };
  return renderGerbers({ layers, size, pixelsPerMm, ...style });
}

function boardFiles(name: PcbName): Exports {
  const board = projectFile(name, "pcb");
  return inScratchFolder((plots) => {
    kicad("pcb export gerbers", board, plots, ...GERBER_OPTIONS);
    kicad("pcb export drill", board, plots, "--drill-origin=plot", "--excellon-separate-th");
    const plotted = readdirSync(plots).map((file) => [file, readFileSync(join(plots, file))]);
    return {
      "gerbers.zip": zipSync(Object.fromEntries(plotted)),
      "assembly.pdf": fromKicad("pcb export pdf", board, ...DRAWING_OPTIONS),
      "top.png": picture(pcbOf(name).size, plots, "t"),
      "bottom.png": picture(pcbOf(name).size, plots, "b"),
    };
  });
}

/** Refuses a project in which KiCad's checks find anything. */
export function orderFiles(name: Project): Record<string, string | Uint8Array> {
  const violations = sourcesOf(name).flatMap(ruleViolations);
  if (violations.length) throw new Error(`In the ${name} project:\n${violations.join("\n")}`);
  const format = schematicFormat(name);
  const schematic = projectFile(name, "sch");
  const files: Exports = {
    [`schematic.${format}`]: fromKicad(`sch export ${format}`, schematic),
    [NETLIST]: Buffer.from(`${JSON.stringify(circuitDrawnIn(schematic), null, 2)}\n`),
    ...(hasPcb(name) && boardFiles(name)),
  };
  return { ...files, [STAMP]: stampOf(name, (file) => files[file]) };
}
