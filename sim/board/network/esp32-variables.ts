// The variables that the ESP32's WiFi code holds by itself, and a program's view of their locks:
// JsVarStruct in src/jsvar.h, at the size that boards/ESP32.py gives it.
import type { WiredCpu } from "../espruino/machine.ts";
import { crash } from "../world.ts";

const BLOCK_BYTES = 14;
/** The last byte of a variable has its count of locks in bits 2 to 5. */
const ONE_LOCK = 4;
/** In data RAM. Every object of the program's own is shown at the first address, with no lock. */
const FIRST_ADDRESS = 0x3ffc0000;
/** What the firmware leaves free at its peak, with Bluetooth off. An estimate. */
const SPARE_VARIABLES = 900;
/** A field's name and its text. */
const VARIABLES_PER_FIELD = 3;

const variablesOf = (object: object): number =>
  1 + VARIABLES_PER_FIELD * Object.keys(object).length;

export class WifiVariables {
  /** The most that have been held at once. */
  peak = 0;
  /** By the address of each. */
  private readonly locked = new Map<number, object>();
  private lastAddress = FIRST_ADDRESS;

  constructor(private readonly machine: WiredCpu) {}

  readonly globals = {
    peek8: (address: number): number => (this.lockedAt(address) ? ONE_LOCK : 0),
    poke8: (address: number, value: number): void => {
      if (this.lockedAt(address) && value === 0) this.locked.delete(address - BLOCK_BYTES + 1);
      else this.machine.cpu.misuse("a write has damaged one of Espruino's variables");
    },
    E: {
      // By what it holds, since the real interpreter hands over a copy.
      getAddressOf: (object: object): number =>
        [...this.locked].find(([, it]) => JSON.stringify(it) === JSON.stringify(object))?.[0] ??
        FIRST_ADDRESS,
    },
    process: { memory: () => ({ blocksize: BLOCK_BYTES }) },
  };

  /** It stays, with all that it holds, for as long as it has the lock. */
  lock(object: object): void {
    this.locked.set((this.lastAddress += BLOCK_BYTES), object);
    this.holdBriefly([]);
  }

  /** Another task makes these, so they can come on top of whatever the program is doing. */
  holdBriefly(objects: object[]): void {
    const { cpu, world } = this.machine;
    const all = [...this.locked.values(), ...objects];
    const held = all.reduce((sum: number, object) => sum + variablesOf(object), 0);
    this.peak = Math.max(this.peak, held);
    if (held > SPARE_VARIABLES) cpu.halt(() => crash(world, "Out of memory"));
  }

  private lockedAt(lastByte: number): boolean {
    const address = lastByte - BLOCK_BYTES + 1;
    if (address !== FIRST_ADDRESS && !this.locked.has(address)) {
      this.machine.cpu.misuse("the virtual board shows only the last byte of a variable");
    }
    return this.locked.has(address);
  }
}
