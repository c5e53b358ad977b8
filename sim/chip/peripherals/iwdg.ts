// The independent watchdog, which counts on the slow internal oscillator: 15.3 and 15.4.
import { Registers, type Processor } from "./registers.ts";

const KR = 0x00;
const PR = 0x04;
const RLR = 0x08;
const RELOAD = 0xaaaa;
const START = 0xcccc;

export class Iwdg extends Registers {
  private isStarted = false;
  private timeoutMs = 0;
  private dueMs = 0;
  private checksAtMs = Infinity;

  constructor(
    private readonly core: Processor,
    private readonly lsiHz: number,
    private readonly onTimeout: (timeoutMs: number) => void,
  ) {
    super();
    this.store(RLR, 0xfff);
  }

  override write(offset: number, value: number): void {
    if (offset !== KR) return this.store(offset, value);
    if (value !== RELOAD && value !== START) return;
    this.isStarted ||= value === START;
    this.timeoutMs = (1000 * (4 << this.cell(PR)) * (this.cell(RLR) + 1)) / this.lsiHz;
    this.dueMs = this.core.nowMs + this.timeoutMs;
    if (this.isStarted && this.dueMs < this.checksAtMs) this.checkWhenDue();
  }

  private checkWhenDue(): void {
    const dueMs = (this.checksAtMs = this.dueMs);
    this.core.at(dueMs, () => {
      if (this.dueMs === dueMs) this.onTimeout(this.timeoutMs);
      else if (this.checksAtMs === dueMs) this.checkWhenDue();
    });
  }
}
