import type { Alarm } from "./clock.ts";
import type { World } from "./world.ts";

/** The virtual processor or the emulated one, from one reset to the next. */
export abstract class Processor {
  protected isHalted = false;
  private isStopped = false;

  constructor(protected readonly world: World) {}

  /** The time as the program sees it, which runs ahead of the clock. */
  abstract get nowMs(): number;
  /** Does something to the outside, once the clock has caught up with the program. */
  abstract effect(act: () => void): void;
  /** The program has to wait for the hardware. */
  abstract block(ms: number): void;

  /** For what the chip does by itself, even while the program hangs. A reset cancels it. */
  at(atMs: number, act: () => void): Alarm {
    return this.world.clock.at(atMs, () => this.isStopped || act());
  }

  cancel(alarm: Alarm | undefined): void {
    this.world.clock.cancel(alarm);
  }

  /** Nothing that the program does from here on happens. */
  halt(then?: () => void): void {
    if (then && !this.isHalted) this.at(this.nowMs, then);
    this.isHalted = true;
  }

  stop(): void {
    this.isHalted = this.isStopped = true;
  }
}
