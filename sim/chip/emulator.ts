// Espruino's own firmware on an emulated STM32, for a bench's `emulator` option.
import type { BoardName } from "../../firmware/boards/index.ts";
import type { Circuit, Emulator } from "../board/espruino/machine.ts";
import { Random } from "../board/random.ts";
import { Core } from "./cpu/core.ts";
import { loadLibrary } from "./cpu/library.ts";
import { FLASH_BYTES, FLASH_START, Memory } from "./cpu/memory.ts";
import { SYSTEM_PAGE, Unicorn, type RegisterSpace } from "./cpu/unicorn.ts";
import { CHIP_BOARDS, modelOf, imagePathOf, readImage, type Image } from "./models.ts";
import { REGISTER_RANGES } from "./peripherals/bus.ts";
import { Rtc } from "./peripherals/rtc.ts";
import { Stm32 } from "./stm32.ts";

/** The chip's 96-bit ID: RM0368 24.1. */
const UNIQUE_ID = 0x1fff7a10;
const RESET_SLOT = 0;

/** Throws unless this board can run. With none named, one that has an image will do. */
export function checkChips(board?: BoardName): void {
  readImage(board ?? CHIP_BOARDS.find(imagePathOf) ?? CHIP_BOARDS[0]);
  loadLibrary();
}

/** For one bench. It throws at once if the image, Unicorn or koffi is missing. */
export class ChipEmulator implements Emulator {
  /** Unset while the chip is off. */
  core: Core | undefined;
  private readonly image: Image;
  /** Kept from boot to boot, with the code that it has translated. */
  private engine: { unicorn: Unicorn; memory: Memory } | undefined;
  private chip: Stm32 | undefined;
  private rtc: Rtc | undefined;

  /** The default image is the one that ESPRUINO_PICO_BIN or ESPRUINO_WIFI_BIN names, or the cache's. */
  constructor(
    readonly board: BoardName,
    imagePath?: string,
  ) {
    this.image = readImage(board, imagePath);
    loadLibrary();
  }

  boot(circuit: Circuit, cause: "power" | "reset"): void {
    const { world } = circuit;
    const { unicorn, memory } = (this.engine ??= this.open(world.seed));
    memory.flash.set(circuit.flash.read(FLASH_START, FLASH_BYTES));
    for (const { offset, bytes } of this.image) memory.flash.set(bytes, offset);
    if (cause === "power" || !this.rtc) {
      memory.ram.fill(0);
      const nowMs = (): number => (this.core ?? world.clock).nowMs;
      this.rtc = new Rtc(nowMs, modelOf(this.board).lsiHz, !world.chip.lacksClockCrystal);
    }
    unicorn.restore(RESET_SLOT);
    this.core = new Core(world, unicorn, memory, this.image[0].offset);
    this.chip = new Stm32(this.core, circuit, this.rtc);
  }

  hostChanged(): void {
    this.chip?.hostChanged();
  }

  hang(): void {
    if (this.core) this.core.waitsIn = "hang";
  }

  stop(): void {
    this.core?.stop();
    this.chip?.flashInterface.stop();
    this.chip?.stopRadio?.();
    this.core = this.chip = undefined;
  }

  close(): void {
    this.engine?.unicorn.close();
    this.engine = undefined;
  }

  private open(seed: number): { unicorn: Unicorn; memory: Memory } {
    const unicorn = new Unicorn();
    const memory = new Memory(unicorn, modelOf(this.board).ramBytes);
    const chip = (): Stm32 => this.chip as Stm32;
    const registers: RegisterSpace = {
      read: (address, bytes) =>
        this.core?.idleLoop.allows(address) ? chip().bus.read(address, bytes) : 0,
      write: (address, bytes, value) => {
        const write = (): void => chip().bus.write(address, bytes, value);
        if (this.core?.idleLoop.allows(address, { value, write })) write();
      },
    };
    for (const [start, size] of REGISTER_RANGES) unicorn.mapRegisters(start, size, registers);
    unicorn.onWriteToReadOnly((...store) => chip().flashInterface.program(...store));
    const random = new Random(seed, "serial");
    const id = new DataView(unicorn.systemPage.buffer, UNIQUE_ID - SYSTEM_PAGE);
    for (const offset of [0, 4, 8]) id.setUint32(offset, random.uint32());
    unicorn.save(RESET_SLOT);
    return { unicorn, memory };
  }
}
