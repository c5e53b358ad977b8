// A serial port, with 8 data bits and 1 stop bit: 19.3 and 19.6.
import { byteMs } from "../../board/line-speeds.ts";
import { Registers, type Irq, type Processor } from "./registers.ts";

const SR = 0x00;
const DR = 0x04;
const BRR = 0x08;
const CR1 = 0x0c;
const ORE = 1 << 3;
/** CR1 enables the interrupt for each of these three by the bit in the same place. */
const RXNE = 1 << 5;
const TC = 1 << 6;
const TXE = 1 << 7;
const UE = 1 << 13;
const RECEIVING = UE | (1 << 2);

/** A receiver makes sense of a sender whose speed is this near to its own: 19.3.5. */
const BAUD_TOLERANCE = 0.0375;

export const understands = (baud: number, senderBaud: number): boolean =>
  Math.abs(baud / senderBaud - 1) <= BAUD_TOLERANCE;

export class Usart extends Registers {
  /** Hears each byte as its stop bit ends. */
  onSent: ((byte: number, baud: number) => void) | undefined;
  private received = 0;
  private waiting: number | undefined;

  constructor(
    private readonly core: Processor,
    private readonly busHz: () => number,
    private readonly irq: Irq,
  ) {
    super();
    this.store(SR, TXE | TC);
  }

  private get baud(): number {
    return this.busHz() / this.cell(BRR);
  }

  /** A byte has arrived. It is lost if the one before has not been read. */
  receive(byte: number, baud: number): void {
    if ((this.cell(CR1) & RECEIVING) !== RECEIVING || !understands(this.baud, baud)) return;
    if (!(this.cell(SR) & RXNE)) this.received = byte;
    this.flag(this.cell(SR) & RXNE ? ORE : RXNE, true);
  }

  override read(offset: number): number {
    if (offset !== DR) return this.cell(offset);
    this.flag(RXNE | ORE, false);
    return this.received;
  }

  override write(offset: number, value: number): void {
    if (offset === SR) return this.flag(RXNE & ~value, false);
    if (offset !== DR) this.store(offset, value);
    else if (this.cell(SR) & TC) this.shiftOut(value & 255, this.core.nowMs);
    else this.waiting = value & 255;
    this.flag(TXE, this.waiting === undefined);
  }

  private shiftOut(byte: number, startMs: number): void {
    if (!(this.cell(CR1) & UE)) return;
    const { baud } = this;
    const endMs = startMs + byteMs(baud);
    this.setBits(SR, TC, false);
    this.core.at(endMs, () => {
      const next = this.waiting;
      this.waiting = undefined;
      if (next !== undefined) this.shiftOut(next, endMs);
      this.flag(next === undefined ? TC : TXE, true);
      this.onSent?.(byte, baud);
    });
  }

  private flag(bits: number, on: boolean): void {
    this.setBits(SR, bits, on);
    const status = this.cell(SR);
    const causes = (status & (RXNE | TC | TXE)) | (status & ORE ? RXNE : 0);
    this.irq((causes & this.cell(CR1)) !== 0);
  }
}
