import { toGrain } from "../clock.ts";
import { ERASED, type FlashMemory, type Page } from "../parts/flash.ts";
import type { Processor } from "../processor.ts";
import { Random } from "../random.ts";
import type { World } from "../world.ts";

const WORD_BYTES = 4;

interface Operation {
  readonly kind: "write" | "erase";
  readonly address: number;
  readonly before: Uint8Array;
  readonly after: Uint8Array;
  begun: boolean;
}

/**
 * Writes and erases, and what a power cut makes of them. The program sees each one at once, so
 * those that the clock has not reached when the board stops are undone.
 */
export class FlashWriter {
  /** Operations begun, torn ones included. */
  operations = 0;
  /** When the erase that is under way will end. */
  erasingUntilMs = 0;
  private tearAt: number | undefined;
  private readonly unfinished: Operation[] = [];
  private readonly random: Random;

  constructor(
    private readonly world: World,
    private readonly flash: FlashMemory,
    private readonly cutPower: () => void,
  ) {
    this.random = new Random(world.seed, "flash");
    world.faults.onChange("torn-flash", (on) => {
      this.tearAt = on ? this.operations + 1 : undefined;
    });
  }

  tear(nth: number): void {
    this.world.faults.set("torn-flash", true);
    this.tearAt = this.operations + nth;
  }

  /** Programming only clears bits. */
  write(cpu: Processor, address: number, bytes: Uint8Array): void {
    const before = this.flash.read(address, bytes.length);
    const after = bytes.map((byte, index) => byte & before[index]);
    this.perform(cpu, { kind: "write", address, before, after, begun: false }, 0);
  }

  erase(cpu: Processor, { address, bytes, eraseMs }: Page): void {
    const before = this.flash.read(address, bytes);
    const after = new Uint8Array(bytes).fill(ERASED);
    this.perform(cpu, { kind: "erase", address, before, after, begun: false }, eraseMs);
  }

  /** The board has lost its power or been reset. */
  stop(): void {
    this.erasingUntilMs = 0;
    for (const operation of this.unfinished.splice(0).reverse()) {
      this.flash.set(operation.address, operation.begun ? this.torn(operation) : operation.before);
      if (operation.begun) this.report(operation, true);
    }
  }

  private perform(cpu: Processor, operation: Operation, takesMs: number): void {
    const waiting = this.unfinished.filter(({ begun }) => !begun).length;
    const tears = this.operations + waiting + 1 === this.tearAt;
    this.flash.set(operation.address, operation.after);
    this.unfinished.push(operation);
    cpu.effect(() => {
      operation.begun = true;
      this.operations++;
      this.erasingUntilMs = toGrain(this.world.clock.nowMs + takesMs);
    });
    if (tears) {
      cpu.block(this.random.within([0, takesMs]));
      return cpu.halt(() => {
        this.world.faults.set("torn-flash", false);
        this.cutPower();
      });
    }
    cpu.block(takesMs);
    cpu.effect(() => {
      this.unfinished.shift();
      this.report(operation, false);
    });
  }

  private torn({ kind, before, after }: Operation): Uint8Array {
    const { random } = this;
    // Each bit that was on its way has arrived or not.
    const halfway = (index: number): number =>
      before[index] ^ ((before[index] ^ after[index]) & random.uint32());
    if (kind === "erase") {
      // A page's cells are erased together, so any of them may be done, from none to all.
      const share = random.pick([0, 0.02, 0.5, 0.98, 1]);
      const done = random.pick([halfway, (): number => ERASED]);
      return before.map((byte, index) => (random.within([0, 1]) < share ? done(index) : byte));
    }
    const tornWord = random.below(Math.ceil(after.length / WORD_BYTES));
    return before.map((byte, index) => {
      const word = Math.floor(index / WORD_BYTES);
      return word < tornWord ? after[index] : word === tornWord ? halfway(index) : byte;
    });
  }

  private report({ kind: operation, address, after }: Operation, torn: boolean): void {
    const t = this.world.clock.nowMs;
    this.world.probe({ probe: "flash", t, operation, address, bytes: after.length, torn });
  }
}
