import type { VirtualBoard } from "../board.ts";
import type { Cpu } from "./cpu.ts";

type Parts = "pins" | "pixels" | "hostCable" | "playerCable" | "flash" | "flashWriter" | "lan";

/** All that is around the chip, and outlives a reset. */
export type Circuit = Pick<VirtualBoard, Parts | "world" | "resetFlags" | "entropy" | "reset">;

/** What Espruino's built-ins work on. */
export interface WiredCpu extends Circuit, Pick<VirtualBoard, "restart" | "stop"> {
  readonly cpu: Cpu;
}
