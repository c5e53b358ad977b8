// The core's own timer: PM0214 4.5.
import type { Alarm } from "../../board/clock.ts";
import { Registers, type Processor } from "./registers.ts";

const CTRL = 0x10;
const LOAD = 0x14;
const VAL = 0x18;
const ENABLE = 1;
const TICKINT = 2;
const CLKSOURCE = 4;

export class SysTick extends Registers {
  /** When the count next reaches 0. It is in the past while the timer is off. */
  wrapsAtMs = 0;
  private tickMs = 1;
  private wrapping: Alarm | undefined;

  constructor(
    private readonly core: Processor,
    private readonly coreHz: () => number,
    private readonly interrupt: () => void,
  ) {
    super();
  }

  get periodMs(): number {
    return (this.cell(LOAD) + 1) * this.tickMs;
  }

  override read(offset: number): number {
    if (offset !== VAL) return this.cell(offset);
    const ticks = Math.floor((this.wrapsAtMs - this.core.nowMs) / this.tickMs);
    // The clock's grain can put the reload a moment late.
    return Math.min(Math.max(ticks, 0), this.cell(LOAD));
  }

  override write(offset: number, value: number): void {
    const wasOn = this.cell(CTRL) & ENABLE;
    this.store(offset, value);
    if (offset === VAL || wasOn !== (this.cell(CTRL) & ENABLE)) this.reload(this.core.nowMs);
  }

  private reload(atMs: number): void {
    const control = this.cell(CTRL);
    this.core.cancel(this.wrapping);
    this.wrapsAtMs = 0;
    if (!(control & ENABLE)) return;
    this.tickMs = (control & CLKSOURCE ? 1000 : 8000) / this.coreHz();
    this.wrapsAtMs = atMs + this.periodMs;
    this.wrapping = this.core.at(this.wrapsAtMs, () => {
      this.reload(this.wrapsAtMs);
      if (this.cell(CTRL) & TICKINT) this.interrupt();
    });
  }
}
