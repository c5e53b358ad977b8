import { crc32 } from "../../../support/crc32.ts";
import { hex, toBytes, toByteString, type Data } from "../bytes.ts";
import { Random } from "../random.ts";
import { asOnEspruino, type Globals } from "../runtime.ts";
import type { World } from "../world.ts";
import { flashModule } from "./flash-module.ts";
import { Gpio } from "./gpio.ts";
import { OTG_FS_DIEPCTL3 } from "./host-output.ts";
import type { WiredCpu } from "./machine.ts";
import { pinTimerModule } from "./pin-timer.ts";
import { Ports } from "./ports.ts";
import { RCC_CSR } from "./reset-flags.ts";
import { SYSTICK_MS } from "./sleep.ts";
import { storageModule } from "./storage-module.ts";
import { watchdogCalls } from "./watchdog.ts";
import { watchCalls, type Watch } from "./watches.ts";

/** Espruino takes the slow oscillator to make this many ticks a second. */
const RTC_PRESCALER = 32000;
/** After this many SysTicks, each takes a quarter off the error in Espruino's measure of it. */
const RTC_START_TICKS = 10;

const USB_PRIORITY = 0xe000e443;

/** A way in over the air. */
export type RadioService = "telnet" | "bluetooth" | "access-point";

/** What a board with a radio adds. */
export interface Radio {
  readonly openDoors: ReadonlySet<RadioService>;
  /** Its `E` and `process` add members to Espruino's. */
  readonly globals: Globals & { E?: object; process?: object };
  /** Those that its driver holds by itself. */
  readonly variables?: { readonly peak: number };
  readonly modules: Readonly<Record<string, object>>;
}

/** One boot of Espruino: everything that the program can call. */
export class Espruino {
  readonly globals;
  readonly ports: Ports;
  readonly watches: Watch[] = [];

  constructor(
    readonly machine: WiredCpu,
    readonly radio: Radio | undefined,
    program = "",
  ) {
    const { cpu } = machine;
    const gpio = new Gpio(machine);
    this.ports = new Ports(machine, gpio);
    const modules: Radio["modules"] = {
      neopixel: cpu.charged(gpio.neopixel),
      timer: cpu.charged(pinTimerModule(cpu, gpio)),
      Flash: cpu.charged(flashModule(machine), true),
      Storage: storageModule(machine),
      ...radio?.modules,
    };
    this.globals = {
      ...gpio.globals(),
      ...cpu.charged({
        ...cpu.timers.globals,
        ...watchCalls(machine, gpio, this.watches),
        getTime: () => cpu.secondsAt(cpu.nowMs),
      }),
      ...this.ports.globals(),
      ...this.registers(),
      ...radio?.globals,
      E: { ...this.utilities(), ...radio?.globals.E },
      process: {
        ...cpu.process.methods,
        ...radio?.globals.process,
        on: (event: string, listener: (error: unknown) => unknown) =>
          cpu.process.methods.on(event, (error) => listener(asOnEspruino(error, program))),
        version: "2v29",
      },
      getSerial: () => serialNumberOf(machine.world),
      require(name: string): object {
        if (!Object.hasOwn(modules, name)) throw new Error(`Module ${name} not found`);
        return modules[name];
      },
    };
  }

  private utilities(): object {
    const { world, cpu, entropy, reset } = this.machine;
    // On ESP32 it is an unseeded rand(): 31 bits, and the same at every boot of every chip.
    const unseeded = world.chip.family === "esp32" && new Random(0, "rand");
    const bootMs = cpu.nowMs;
    const getRTCPrescaler = (measures: boolean): number => {
      const ticks = Math.max(0, Math.floor((cpu.nowMs - bootMs) / SYSTICK_MS) - RTC_START_TICKS);
      const error = measures ? (cpu.clockRate - 1) * (1 - 0.75 ** ticks) : 0;
      return Math.floor(RTC_PRESCALER * (1 + error));
    };
    return {
      ...(world.chip.family === "stm32" && { getRTCPrescaler }),
      hwRand: () => (unseeded ? unseeded.uint32() >>> 1 : entropy.uint32() | 0),
      CRC32: (data: Data) => crc32(toByteString(data)),
      toString: (...data: Data[]) => toByteString(data),
      toUint8Array: (...data: Data[]) => toBytes(data),
      sum: (numbers: Uint8Array) => numbers.reduce((total, each) => total + each, 0),
      setConsole: (device: unknown, options?: { force?: boolean }) =>
        this.ports.setConsole(device, options),
      ...watchdogCalls(this.machine),
      reboot: () => cpu.halt(() => reset("software")),
    };
  }

  private registers(): object {
    const { world, cpu, resetFlags } = this.machine;
    const isKnown = (address: number, register = RCC_CSR): boolean => {
      const known = world.chip.family === "stm32" && address === register;
      if (!known) cpu.misuse(`the virtual board has no register at 0x${hex(address, 8)}`);
      return known;
    };
    return {
      peek32: (address: number) => {
        if (address !== OTG_FS_DIEPCTL3) return isKnown(address) ? resetFlags.read() : 0;
        return isKnown(address, OTG_FS_DIEPCTL3) ? this.ports.output.endpointRegister() : 0;
      },
      // No interrupt is modeled, so its priority changes nothing.
      poke8: (address: number) => void isKnown(address, USB_PRIORITY),
      poke32(address: number, value: number): void {
        if (isKnown(address) && !resetFlags.write(value)) {
          cpu.misuse("a write to RCC_CSR cleared LSION, which stops the real-time clock");
        }
      },
    };
  }
}

/** An STM32's 96-bit ID or an ESP32's MAC address, with a dash after every fourth byte. */
export function serialNumberOf({ seed, chip }: Pick<World, "seed" | "chip">): string {
  const random = new Random(seed, "serial");
  const words = [1, 2, 3].map(() => hex(random.uint32(), 8).toLowerCase());
  return words.join("-").slice(0, chip.family === "esp32" ? 13 : undefined);
}
