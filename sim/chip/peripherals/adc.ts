// The analog converter: 11.12. Espruino reads the internal reference, for the noise in it.
import type { Random } from "../../board/random.ts";
import { Registers, type Processor } from "./registers.ts";

const SR = 0x00;
const CR2 = 0x08;
const DR = 0x4c;
const EOC = 2;
const ALIGN = 1 << 11;
const SWSTART = 1 << 30;

/** 1.21 V of 3.3 V in 12 bits, give or take a few counts. */
const REFERENCE_COUNTS = 1498;
const NOISE_COUNTS = 8;
/** Espruino samples for 480 cycles and converts for 12, at half of APB2's speed. */
const CONVERSION_BUS_CYCLES = 2 * 492;

export class Adc extends Registers {
  constructor(
    private readonly core: Processor,
    private readonly busHz: () => number,
    private readonly noise: Random,
  ) {
    super();
  }

  override read(offset: number): number {
    if (offset === DR) this.setBits(SR, EOC, false);
    return this.cell(offset);
  }

  override write(offset: number, value: number): void {
    this.store(offset, offset === CR2 ? value & ~SWSTART : value);
    if (offset !== CR2 || !(value & SWSTART)) return;
    this.core.at(this.core.nowMs + (1000 * CONVERSION_BUS_CYCLES) / this.busHz(), () => {
      this.store(DR, (REFERENCE_COUNTS + this.noise.below(NOISE_COUNTS)) << (value & ALIGN && 4));
      this.setBits(SR, EOC);
    });
  }
}
