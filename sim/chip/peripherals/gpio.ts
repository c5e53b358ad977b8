// One port of sixteen pins: 8.4.
import type { Alarm } from "../../board/clock.ts";
import type { Line, PinMode, Pins } from "../../board/parts/pins.ts";
import { Registers, type Processor } from "./registers.ts";

const MODER = 0x00;
const OTYPER = 0x04;
const PUPDR = 0x0c;
const IDR = 0x10;
const ODR = 0x14;
const BSRR = 0x18;
const [OUTPUT, ALTERNATE, ANALOG] = [1, 2, 3];
const INPUT_MODES = ["input", "input_pullup", "input_pulldown", "input"] as const;
/**
 * ST's GPIO_Init clears each field of a pin and sets it again a few instructions later, too soon for
 * a wire to follow. So a pin takes its mode once the writes have paused for one grain of the clock.
 */
const SETTLE_MS = 0.001;

/** MODER and PUPDR after a reset, which give the debug port its pins. */
const RESET_VALUES: Readonly<Record<string, readonly [number, number]>> = {
  A: [0xa8000000, 0x64000000],
  B: [0x280, 0x100],
};

export class GpioPort extends Registers {
  private readonly lines: (Line | undefined)[];
  private readonly unsettled = new Set<number>();
  private settling: Alarm | undefined;

  /** `tiedHigh` has a bit for each pin that the board itself holds high. */
  constructor(
    private readonly core: Processor,
    pins: Pins,
    letter: string,
    private readonly tiedHigh: number,
    onEdge: (pin: number, level: boolean) => void,
  ) {
    super();
    this.lines = Array.from({ length: 16 }, (_, pin) => pins.lines.get(letter + pin));
    this.lines.forEach((line, pin) => line && (line.onEdge = (level) => onEdge(pin, level)));
    const [modes, pulls] = RESET_VALUES[letter] ?? [0, 0];
    this.store(MODER, modes);
    this.store(PUPDR, pulls);
  }

  /** Whether a peripheral has the pin. */
  isAlternate(pin: number): boolean {
    return this.field(MODER, pin) === ALTERNATE;
  }

  override read(offset: number): number {
    if (offset !== IDR) return this.cell(offset);
    return this.lines.reduce(
      (bits, line, pin) =>
        line?.level && this.field(MODER, pin) !== ANALOG ? bits | (1 << pin) : bits,
      this.tiedHigh,
    );
  }

  override write(offset: number, value: number): void {
    if (offset === BSRR) {
      return this.write(ODR, (this.cell(ODR) & ~(value >>> 16)) | (value & 0xffff));
    }
    const changed = value ^ this.cell(offset);
    this.store(offset, value);
    if (changed === 0 || offset > ODR) return;
    const bitsPerPin = offset === ODR || offset === OTYPER ? 1 : 2;
    const pins = [...this.lines.keys()].filter(
      (pin) => (changed >>> (pin * bitsPerPin)) & (2 * bitsPerPin - 1),
    );
    if (offset === ODR) return this.core.effect(() => pins.forEach((pin) => this.latch(pin)));
    for (const pin of pins) this.unsettled.add(pin);
    this.core.cancel(this.settling);
    this.settling = this.core.at(this.core.nowMs + SETTLE_MS, () => {
      for (const pin of this.unsettled) this.lines[pin]?.setMode(this.modeOf(pin));
      this.unsettled.clear();
    });
  }

  private latch(pin: number): void {
    this.lines[pin]?.write((this.cell(ODR) & (1 << pin)) !== 0);
  }

  /** What a peripheral sends goes to its part as whole bytes, so its pin only has its pull. */
  private modeOf(pin: number): PinMode {
    const input = INPUT_MODES[this.field(PUPDR, pin)];
    if (this.field(MODER, pin) !== OUTPUT) return input;
    if (!(this.cell(OTYPER) & (1 << pin))) return "output";
    return input === "input_pullup" ? "opendrain_pullup" : "opendrain";
  }

  private field(offset: number, pin: number): number {
    return (this.cell(offset) >>> (2 * pin)) & 3;
  }
}
