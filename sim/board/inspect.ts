import type { VirtualBoard } from "./board.ts";

/** The state of the board at one instant. An emulated chip shows no console, door or queue. */
export type Inspection = ReturnType<typeof inspect>;

export const inspect = (prop: VirtualBoard) =>
  ({
    powered: prop.powered,
    boots: prop.boots,
    faults: prop.world.faults.list(),
    lights: prop.pixels.lights,
    /** Every pin that has something wired to it. */
    pins: [...prop.pins.lines.values()].flatMap(({ name, signal, level }) =>
      signal ? { pin: name, signal, level } : [],
    ),
    /** The port that Espruino's REPL listens on. */
    console: prop.espruino?.ports.console?.name ?? null,
    wifiJoined: prop.lan.joined,
    /** The ways in over the air that are open. */
    openDoors: Array.from(prop.espruino?.radio?.openDoors ?? []),
    timers: prop.espruino?.machine.cpu.timers.list.length ?? 0,
    watches: prop.espruino?.watches.length ?? 0,
    /** Edges and serial data that wait for the program. */
    queuedInputs: prop.espruino?.machine.cpu.inputs.length ?? 0,
    /** Edges and serial data lost since boot, because too many were waiting. */
    lostInputs: prop.espruino?.machine.cpu.inputs.overflows ?? 0,
    /** Writes and erases so far, which the `tear` step counts. */
    flashOperations: prop.flashWriter.operations,
  }) as const;
