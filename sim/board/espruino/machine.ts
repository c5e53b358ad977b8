import type { VirtualBoard } from "../board.ts";
import type { Cpu } from "./cpu.ts";

type Parts = "pins" | "pixels" | "hostCable" | "playerCable" | "flash" | "flashWriter" | "lan";

/** All that is around the chip, and outlives a reset. */
export type Circuit = Pick<VirtualBoard, Parts | "world" | "resetFlags" | "entropy" | "reset">;

/** What Espruino's built-ins work on. */
export interface WiredCpu extends Circuit, Pick<VirtualBoard, "restart" | "stop"> {
  readonly cpu: Cpu;
}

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
