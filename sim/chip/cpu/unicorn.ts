// One Unicorn engine as a Cortex-M4. The numbers are from its unicorn.h and arm.h.
import { FastStores } from "./fast-stores.ts";
import { loadLibrary, type Library } from "./library.ts";

const ARCH_ARM = 1;
const MODE_THUMB = 16;
const SET_CPU_MODEL = 0x44000007;
const CORTEX_M4 = 9;

export const REGISTERS = { lr: 10, pc: 11, sp: 12, xpsr: 120, primask: 123 } as const;
export const RIGHTS = { readAndRun: 5, all: 7 } as const;
const HOOKS = { writeToReadOnly: 1 << 8, translated: 1 << 15 };

/** A page of the chip's system memory, with a WFI at its start. Running that ends a `run`. */
export const SYSTEM_PAGE = 0x1fff7000;
const WFI = [0x30, 0xbf];

/** The engine's count of instructions lies within this much of its start. */
const ENGINE_BYTES = 2048;
const MARKER = 0x5717b1e5;

export interface RegisterSpace {
  read(address: number, bytes: number): number;
  write(address: number, bytes: number, value: number): void;
}

/** On an Arm host, Unicorn 2.0.1 links new code to the newest engine's, so all are freed together. */
const engines = { open: 0, toFree: [] as number[] };

export class Unicorn {
  readonly systemPage = new Uint8Array(new ArrayBuffer(0x1000));
  private readonly library = loadLibrary();
  private readonly engine: number;
  private readonly fastStores: FastStores;
  private readonly word = new Uint32Array(new ArrayBuffer(8));
  private readonly callbacks: unknown[] = [];
  private readonly contexts: number[] = [];
  /** Two 64-bit fields of the engine: the instructions begun in this run, and the limit. */
  private readonly counter: Uint32Array;

  constructor() {
    const { library } = this;
    const opened = [0];
    this.check(library.open(ARCH_ARM, MODE_THUMB, opened));
    this.engine = opened[0];
    engines.open++;
    this.check(library.control(this.engine, SET_CPU_MODEL, "int", CORTEX_M4));
    this.fastStores = new FastStores(library, this.engine);
    this.systemPage.set(WFI);
    this.mapMemory(SYSTEM_PAGE, this.systemPage, RIGHTS.readAndRun);
    this.counter = this.findCounter();
  }

  /** Instructions done in this run, or the last. The one that passes the limit is not done. */
  get executed(): number {
    return this.counter[0] - Number(this.reachedLimit);
  }

  /** If not, the last run ended at a WFI. */
  get reachedLimit(): boolean {
    return this.counter[0] > this.counter[2];
  }

  /** Returns the fault, if the program does something that the chip would not allow. */
  run(address: number, instructions: number): string | undefined {
    this.fastStores.beforeRun();
    const code = this.library.start(this.engine, (address | 1) >>> 0, 0, 0, instructions);
    return code === 0 ? undefined : this.library.describeError(code);
  }

  /** From a callback: ends this run within so many more instructions. */
  shortenRun(instructions: number): void {
    this.counter[2] = Math.min(this.counter[2], this.counter[0] + instructions);
  }

  get(register: number): number {
    this.library.readRegister(this.engine, register, this.word);
    return this.word[0];
  }

  set(register: number, value: number): void {
    this.word[0] = value;
    this.library.writeRegister(this.engine, register, this.word);
  }

  /** Keeps all of the processor's registers under a small number, for `restore`. */
  save(slot: number): void {
    if (!this.contexts[slot]) {
      const made = [0];
      this.check(this.library.newContext(this.engine, made));
      this.contexts[slot] = made[0];
    }
    this.library.save(this.engine, this.contexts[slot]);
  }

  restore(slot: number): void {
    this.library.restore(this.engine, this.contexts[slot]);
  }

  /** The engine works on these very bytes, so the caller must keep them. */
  mapMemory(address: number, bytes: Uint8Array, rights: number): void {
    this.check(this.library.mapMemory(this.engine, address, bytes.length, rights, bytes));
    if (rights === RIGHTS.all) this.fastStores.cover(address, bytes.length);
  }

  mapRegisters(start: number, size: number, space: RegisterSpace): void {
    const read = this.callback("read", (_, at, bytes) => space.read(start + at, bytes));
    const write = this.callback("write", (_, at, bytes, value) =>
      space.write(start + at, bytes, value),
    );
    this.check(this.library.mapRegisters(this.engine, start, size, read, null, write, null));
  }

  onWriteToReadOnly(hear: RegisterSpace["write"]): void {
    const hook = this.callback("memory", (_, __, address, bytes, value) => {
      hear(address, bytes, value);
      return true;
    });
    this.check(
      this.library.addHook(this.engine, this.word, HOOKS.writeToReadOnly, hook, null, 1, 0),
    );
  }

  /** Hears of each stretch of code as it is first run. */
  onTranslated(hear: (address: number, bytes: number) => void): void {
    const hook = this.callback("translated", (_, block) => {
      const [address, , countAndBytes] = this.library.koffi.decode(BigInt(block), "uint32_t", 3);
      this.fastStores.noteCode(address, countAndBytes >>> 16);
      hear(address, countAndBytes >>> 16);
    });
    this.check(this.library.addHook(this.engine, this.word, HOOKS.translated, hook, null, 1, 0));
  }

  close(): void {
    const { library } = this;
    this.contexts.forEach((context) => library.freeContext(context));
    engines.toFree.push(this.engine);
    if (--engines.open === 0) for (const engine of engines.toFree.splice(0)) library.close(engine);
    this.callbacks.forEach((callback) => library.koffi.unregister(callback));
  }

  /**
   * Time is instructions, and Unicorn counts them but has no call that gives the count. Counting
   * in a callback would be several times slower, so a run with a known limit shows where it is.
   */
  private findCounter(): Uint32Array {
    this.run(SYSTEM_PAGE, MARKER);
    const fields = new Uint32Array(this.library.koffi.view(BigInt(this.engine), ENGINE_BYTES));
    const limit = fields.indexOf(MARKER);
    if (fields[limit - 2] !== 1)
      throw new Error("This build of Unicorn is not one that works here");
    return fields.subarray(limit - 2, limit + 2);
  }

  private callback(
    type: keyof Library["callbackTypes"],
    call: (...args: number[]) => unknown,
  ): unknown {
    const pointer = this.library.koffi.register(call, this.library.callbackTypes[type]);
    this.callbacks.push(pointer);
    return pointer;
  }

  private check(code: number): void {
    if (code !== 0) throw new Error(this.library.describeError(code));
  }
}
