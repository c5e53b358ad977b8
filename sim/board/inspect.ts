import type { VirtualBoard } from "./board.ts";
import type { RadioService } from "./espruino/espruino.ts";
import type { Lights } from "./events.ts";
import type { FaultName } from "./faults.ts";

/** The state of the board at one instant. An emulated chip shows no console, door or queue. */
export interface Inspection {
  readonly powered: boolean;
  readonly boots: number;
  readonly faults: FaultName[];
  readonly lights: Lights;
  /** Every pin that has something wired to it. */
  readonly pins: { pin: string; signal: string; level: boolean }[];
  /** The port that Espruino's REPL listens on. */
  readonly console: string | null;
  readonly wifiJoined: boolean;
  /** The ways in over the air that are open. */
  readonly openDoors: RadioService[];
  readonly timers: number;
  readonly watches: number;
  /** Edges and serial data that wait for the program. */
  readonly queuedInputs: number;
  /** Edges and serial data lost since boot, because too many were waiting. */
  readonly lostInputs: number;
  /** Writes and erases so far, which the `tear` step counts. */
  readonly flashOperations: number;
}

export function inspect(prop: VirtualBoard): Inspection {
  const { espruino } = prop;
  const cpu = espruino?.machine.cpu;
  return {
    powered: prop.powered,
    boots: prop.boots,
    faults: prop.world.faults.list(),
    lights: prop.pixels.lights,
    pins: [...prop.pins.lines.values()].flatMap(({ name, signal, level }) =>
      signal ? { pin: name, signal, level } : [],
    ),
    console: espruino?.ports.console?.name ?? null,
    wifiJoined: prop.lan.joined,
    openDoors: [...(espruino?.radio?.openDoors ?? [])],
    timers: cpu?.timers.list.length ?? 0,
    watches: espruino?.watches.length ?? 0,
    queuedInputs: cpu?.inputs.length ?? 0,
    lostInputs: cpu?.inputs.overflows ?? 0,
    flashOperations: prop.flashWriter.operations,
  };
}
