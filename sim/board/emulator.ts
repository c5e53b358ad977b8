import type { Circuit } from "./espruino/machine.ts";

/** A chip that runs Espruino's own firmware, in place of the model of it. sim/chip has one. */
export interface Emulator {
  readonly board: string;
  boot(circuit: Circuit, cause: "power" | "reset"): void;
  /** The cable has come or gone, or the host has started or stopped reading. */
  hostChanged(): void;
  /** The program stops where it is, and interrupts go on. */
  hang(): void;
  stop(): void;
  /** Frees what it holds outside JavaScript. */
  close(): void;
}
