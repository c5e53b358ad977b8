// Pins and `neopixel`: src/jspin.c, src/jswrap_io.c and libs/neopixel/jswrap_neopixel.c.
import { toBytes, type Data } from "../bytes.ts";
import { PIN_MODES, type Line, type PinMode } from "../parts/pins.ts";
import type { WiredCpu } from "./machine.ts";

export class Gpio {
  /** Pins whose mode the program has set. A read or a write sets the mode of any other. */
  private readonly manual = new Set<Line>();
  /** The program runs ahead of the clock, so it may have set modes that the lines have yet to get. */
  private readonly modes = new Map<Line, PinMode>();
  private readonly objects = new Map<Line, object>();

  constructor(private readonly machine: WiredCpu) {}

  globals(): object {
    const pinObject = (name: unknown): object => this.objectOf(this.lineOf(name));
    return {
      // Not an arrow, so that `new` works.
      Pin: function (name: unknown): object {
        return pinObject(name);
      },
      ...this.machine.cpu.charged({
        pinMode: (pin: unknown, mode?: string) => this.pinMode(this.lineOf(pin), mode),
        digitalRead: (pin: unknown) => Number(this.read(this.lineOf(pin))),
        digitalWrite: (pin: unknown, value: unknown) => this.write(this.lineOf(pin), value),
      }),
    };
  }

  readonly neopixel = {
    write: (pin: unknown, data: Data): void => {
      const { world, cpu, pixels } = this.machine;
      const { name } = this.lineOf(pin);
      const bytes = toBytes(data);
      if (bytes.length === 0) throw new Error("Data must be a non empty array");
      if (bytes.length % 3 !== 0) throw new Error("Data length must be a multiple of 3 (RGB)");
      if (!world.chip.pixelPins.includes(name)) {
        throw new Error("No suitable SPI device found for this pin");
      }
      if (name === world.wiring.pixels.pin) cpu.effect(() => pixels.receive(bytes));
    },
  };

  /** Takes a Pin or a pin's name. */
  lineOf(pin: unknown): Line {
    const line = this.machine.pins.lines.get(String(pin));
    if (!line) throw new Error(`Invalid pin ${String(pin)}`);
    return line;
  }

  objectOf(line: Line): object {
    const pin = this.objects.get(line) ?? {
      ...this.machine.cpu.charged({
        read: () => this.read(line),
        write: (value: unknown) => this.write(line, value),
        set: () => this.write(line, true),
        reset: () => this.write(line, false),
        mode: (mode?: string) => this.pinMode(line, mode),
      }),
      toString: () => line.name,
    };
    this.objects.set(line, pin);
    return pin;
  }

  read(line: Line): boolean {
    if (!this.manual.has(line)) this.setMode(line, "input");
    return line.levelIn(this.modes.get(line), this.machine.cpu.nowMs);
  }

  setMode(line: Line, mode: PinMode): void {
    this.modes.set(line, mode);
    this.machine.cpu.effect(() => line.setMode(mode));
  }

  private write(line: Line, value: unknown): void {
    this.machine.cpu.effect(() => line.write(Boolean(value)));
    if (!this.manual.has(line)) this.setMode(line, "output");
  }

  private pinMode(line: Line, asked = "auto"): void {
    this.manual.delete(line);
    if (asked === "auto") return;
    const mode = PIN_MODES.find((known) => known === asked);
    if (!mode) throw new Error("Unknown pin mode");
    this.manual.add(line);
    this.setMode(line, mode);
  }
}
