// Erasing and programming: 3.5 and 3.8. The core runs from flash, so it stalls until each is done.
import type { FlashWriter } from "../../board/espruino/flash-writer.ts";
import { ERASED, type FlashMemory, type Page } from "../../board/parts/flash.ts";
import { FLASH_START } from "../cpu/memory.ts";
import { Registers, type Processor } from "./registers.ts";

const KEYR = 0x04;
const SR = 0x0c;
const CR = 0x10;
const SECOND_KEY = 0xcdef89ab;
const PG = 1;
const SER = 2;
const STRT = 1 << 16;
const LOCK = 1 << 31;

/** The data sheet's typical time to program a word. */
const PROGRAM_MS = 0.016;

export class FlashInterface extends Registers {
  /** Words programmed one after another since the unlock. `tear` counts them as one write. */
  private burst: { address: number; bytes: number[] } | undefined;

  /** `seen` is what the core reads: the cells of `flash`, and Espruino's own image. */
  constructor(
    private readonly core: Processor,
    private readonly flash: FlashMemory,
    private readonly writer: FlashWriter,
    private readonly seen: Uint8Array,
  ) {
    super();
    this.store(CR, LOCK);
  }

  override write(offset: number, value: number): void {
    if (offset === KEYR) return this.setBits(CR, LOCK, value !== SECOND_KEY);
    if (offset === SR || (offset === CR && this.cell(CR) & LOCK)) return;
    this.store(offset, offset === CR ? value & ~STRT : value);
    if (offset !== CR) return;
    if (value & LOCK) this.endBurst();
    if (value & STRT && value & SER) this.erase((value >> 3) & 15);
  }

  /** The core has stored to read-only memory. Programming only clears bits. */
  program(address: number, length: number, value: number): void {
    const offset = address % FLASH_START;
    const isAllowed = (this.cell(CR) & (PG | LOCK)) === PG;
    const bytes = this.seen
      .slice(offset, offset + length)
      .map((old, index) => (isAllowed ? old & (value >>> (8 * index)) : old));
    if (isAllowed) {
      const { burst } = this;
      if (burst && burst.address + burst.bytes.length !== FLASH_START + offset) this.endBurst();
      (this.burst ??= { address: FLASH_START + offset, bytes: [] }).bytes.push(...bytes);
      this.core.block(PROGRAM_MS);
    }
    // Unicorn goes on to make a plain store, which this replaces.
    this.core.effect(() => this.seen.set(bytes, offset));
  }

  /** The power has gone, or the chip is reset. */
  stop(): void {
    if (this.burst) this.flash.set(this.burst.address, Uint8Array.from(this.burst.bytes));
  }

  private endBurst(): void {
    const { burst } = this;
    this.burst = undefined;
    if (burst) this.writer.write(this.core, burst.address, Uint8Array.from(burst.bytes));
  }

  private erase(sector: number): void {
    let page: Page | undefined = this.flash.pageAt(FLASH_START);
    for (let index = 0; page && index < sector; index++) {
      page = this.flash.pageAt(page.address + page.bytes);
    }
    if (!page) return;
    const offset = page.address - FLASH_START;
    this.seen.fill(ERASED, offset, offset + page.bytes);
    this.writer.erase(this.core, page);
  }
}
