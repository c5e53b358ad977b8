import { circuitOf, netsOf } from "../../../hardware/pcb/circuit.ts";
import type { Project } from "../../../hardware/pcb/projects.ts";

/** Each net as its sorted pins, so that nets compare whatever their names. A lone pin is no net. */
export const unnamed = (nets: readonly (readonly string[])[]) =>
  nets
    .map((pins) => [...new Set(pins)].sort())
    .filter((pins) => pins.length > 1)
    .map(String)
    .sort();

export const netsIn = (name: Project) => unnamed(Object.values(netsOf(circuitOf(name))));
