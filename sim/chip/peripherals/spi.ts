// An SPI master that only sends (20.3.5, 20.5), and what a WS2812 chain makes of its data pin.
import { Registers, type Processor } from "./registers.ts";

const CR1 = 0x00;
const SR = 0x08;
const DR = 0x0c;
const DFF = 1 << 11;
const TXE = 1 << 1;
const BSY = 1 << 7;

/** From the WS2812B data sheet: a 0 is high for 0.4 µs, a 1 for 0.8, and 50 µs low shows them. */
const ONE_FROM_MS = 0.0006;
const LATCH_MS = 0.05;

export class Spi extends Registers {
  /** When the last word starts to leave, and when it has left. */
  private startsAtMs = 0;
  private endsAtMs = 0;
  private highMs = 0;
  private ledBits: number[] | undefined;

  constructor(
    private readonly core: Processor,
    private readonly busHz: () => number,
    private readonly onLatch: (bytes: Uint8Array) => void,
  ) {
    super();
  }

  override read(offset: number): number {
    if (offset !== SR) return this.cell(offset);
    const { nowMs } = this.core;
    return (nowMs >= this.startsAtMs ? TXE : 0) | (nowMs < this.endsAtMs ? BSY : 0);
  }

  override write(offset: number, value: number): void {
    if (offset !== DR) return this.store(offset, value);
    const control = this.cell(CR1);
    const bitMs = (1000 * (2 << ((control >> 3) & 7))) / this.busHz();
    const length = control & DFF ? 16 : 8;
    this.startsAtMs = Math.max(this.core.nowMs, this.endsAtMs);
    this.endsAtMs = this.startsAtMs + length * bitMs;
    if (!this.ledBits) this.latchWhenQuiet();
    const ledBits = (this.ledBits ??= []);
    for (let bit = length - 1; bit >= 0; bit--) {
      const isHigh = (value >> bit) & 1;
      if (!isHigh && this.highMs > 0) ledBits.push(Number(this.highMs > ONE_FROM_MS));
      this.highMs = isHigh ? this.highMs + bitMs : 0;
    }
  }

  private latchWhenQuiet(): void {
    const { endsAtMs } = this;
    this.core.at(endsAtMs + LATCH_MS, () => {
      if (this.endsAtMs !== endsAtMs) return this.latchWhenQuiet();
      const bits = this.ledBits as number[];
      // The pin goes low after the last word, which ends any pulse.
      if (this.highMs > 0) bits.push(Number(this.highMs > ONE_FROM_MS));
      this.highMs = 0;
      this.ledBits = undefined;
      const bytes = new Uint8Array(bits.length >> 3);
      bits.forEach((bit, index) => (bytes[index >> 3] |= bit << (7 - (index & 7))));
      this.onLatch(bytes);
    });
  }
}
