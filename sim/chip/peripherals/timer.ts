// A general-purpose timer, counting up to its update event: 13.3.2 and 13.4.
import type { Alarm } from "../../board/clock.ts";
import { Registers, type Irq, type Processor } from "./registers.ts";

const CR1 = 0x00;
const DIER = 0x0c;
const SR = 0x10;
const EGR = 0x14;
const CNT = 0x24;
const PSC = 0x28;
const ARR = 0x2c;
/** CEN, UIE, UIF and UG are each the first bit of their register. */
const FIRST_BIT = 1;

export class Timer extends Registers {
  /** A new prescaler takes effect at the next update. */
  private prescaler = 0;
  /** When the count was what CNT holds. */
  private sinceMs = 0;
  private updating: Alarm | undefined;

  constructor(
    private readonly core: Processor,
    private readonly clockHz: () => number,
    private readonly irq: Irq,
  ) {
    super();
    this.store(ARR, 0xffffffff);
  }

  override read(offset: number): number {
    if (offset !== CNT || !(this.cell(CR1) & FIRST_BIT)) return this.cell(offset);
    const ticks = Math.max(0, Math.floor((this.core.nowMs - this.sinceMs) / this.tickMs));
    return Math.min(this.cell(CNT) + ticks, this.cell(ARR));
  }

  override write(offset: number, value: number): void {
    if (offset === EGR) return void (value & FIRST_BIT && this.update(this.core.nowMs));
    if (offset === CR1 || offset === CNT || offset === ARR) {
      this.store(CNT, this.read(CNT));
      this.store(offset, value);
      return this.countFrom(this.core.nowMs);
    }
    // A flag is cleared by writing 0 to it, and cannot be set.
    this.store(offset, offset === SR ? this.cell(SR) & value : value);
    this.signal();
  }

  private get tickMs(): number {
    return (1000 * (this.prescaler + 1)) / this.clockHz();
  }

  private update(atMs: number): void {
    this.prescaler = this.cell(PSC);
    this.store(CNT, 0);
    this.setBits(SR, FIRST_BIT);
    this.countFrom(atMs);
    this.signal();
  }

  private countFrom(atMs: number): void {
    this.sinceMs = atMs;
    this.core.cancel(this.updating);
    if (!(this.cell(CR1) & FIRST_BIT) || this.cell(ARR) === 0) return;
    // No faster than the clock's grain, or a timer of a few cycles would stop time.
    const dueMs = atMs + Math.max(0.001, (this.cell(ARR) + 1 - this.cell(CNT)) * this.tickMs);
    this.updating = this.core.at(dueMs, () => this.update(dueMs));
  }

  private signal(): void {
    this.irq((this.cell(SR) & this.cell(DIER) & FIRST_BIT) !== 0);
  }
}
