// Section numbers in this folder are those of RM0368, the STM32F401's reference manual, and of
// PM0214, the Cortex-M4 programming manual. The F411 is the same in all that is modelled.
export type { Processor } from "../../board/processor.ts";

/** A peripheral's interrupt line. */
export type Irq = (isRaised: boolean) => void;

/** A block of 32-bit registers, which hold what is written unless a subclass does otherwise. */
export class Registers {
  private readonly cells: Uint32Array;

  constructor(bytes = 0x400) {
    this.cells = new Uint32Array(bytes / 4);
  }

  read(offset: number): number {
    return this.cell(offset);
  }

  write(offset: number, value: number): void {
    this.store(offset, value);
  }

  cell(offset: number): number {
    return this.cells[offset >> 2];
  }

  protected store(offset: number, value: number): void {
    this.cells[offset >> 2] = value;
  }

  protected setBits(offset: number, bits: number, on = true): void {
    this.store(offset, on ? this.cell(offset) | bits : this.cell(offset) & ~bits);
  }
}
