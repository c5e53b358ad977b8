// The KiCad projects. Some are only schematics.
import { join } from "node:path";
import { BOARD_NAMES } from "../../firmware/boards/index.ts";

export const PCB_NAMES = [...BOARD_NAMES, "button"] as const;
export type PcbName = (typeof PCB_NAMES)[number];
export const LOCKS = ["maglock", "solenoid"] as const;
export const PROJECTS = [...PCB_NAMES, ...LOCKS, "fixture"] as const;
export type Project = (typeof PROJECTS)[number];

export const hasPcb = (name: Project): name is PcbName => PCB_NAMES.some((each) => each === name);

export function projectFile(name: Project, kind: "sch" | "pcb"): string {
  return join(import.meta.dirname, name, `${name}.kicad_${kind}`);
}

export function exportFolderOf(name: Project): string {
  return join(import.meta.dirname, "..", "generated", "pcb", name);
}
