// The core and the loader, on a program of a few instructions in place of Espruino.
import { writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { ChipEmulator } from "../../../sim/chip/emulator.ts";
import { parseImage } from "../../../sim/chip/models.ts";
import { scratch, start } from "../../support/stumbles.ts";
import { hasUnicorn, openChip } from "./support.ts";

const pathOf = scratch();

/** Adds up 20,000 numbers in IT blocks that end in a branch, under a SysTick every 200 cycles. */
const SUM = [
  "f04f 20e0 4912 f8c0 1d08", // VTOR = 0x08010000
  "21c7 6141 2107 6101", // SysTick: LOAD = 199, CTRL = 7
  "2400 2500 f644 6620", // sum = 0, i = 0
  "f000 f808 3501 42b5 d1fa", // do add(); while (++i != 20000)
  "f04f 5000 6004 bf30 e7fd", // ram[0] = sum, and sleep
  "07e8 bf1c 3401 4770", // add: if i is odd, sum += 1
  "07a8 bf0a 340a 3464 4770 4770", // else sum += i % 4 ? 100 : 10
  "f04f 5000 6841 3101 6041 4770", // SysTick's handler: ram[1]++
  "0000 0000 0801",
];
const HANDLER_OFFSET = 0x42;
const CODE_OFFSET = 0x200;

function program(code: string[], address = 0x10000, stackTop = 0x20018000) {
  const vectors = Buffer.alloc(CODE_OFFSET);
  vectors.writeUInt32LE(stackTop, 0);
  vectors.writeUInt32LE(address + CODE_OFFSET + 1, 4);
  vectors.writeUInt32LE(address + CODE_OFFSET + HANDLER_OFFSET + 1, 4 * 15);
  return Buffer.concat([vectors, Buffer.from(code.join("").replaceAll(" ", ""), "hex").swap16()]);
}

/** As a download is: a bootloader that jumps to 0x10201, erased pages, and then the firmware. */
function withBootloader(firmware: Buffer) {
  const bootloader = program(["4800 4700 0201 0001"], 0);
  return Buffer.concat([bootloader, Buffer.alloc(0x10000 - bootloader.length, 255), firmware]);
}

function boot(image: Buffer) {
  writeFileSync(pathOf("image.bin"), image);
  const emulator = new ChipEmulator("pico", pathOf("image.bin"));
  const bench = openChip({ emulator, blank: true });
  return { bench, ram: () => [...new Uint32Array(emulator.core!.memory.ram.buffer, 0, 2)] };
}

describe.skipIf(!hasUnicorn())("the core", () => {
  test.each([
    ["a bare build", program(SUM)],
    ["a download", withBootloader(program(SUM))],
  ])("runs %s to the right result, wherever an interrupt falls", (_, image) => {
    const { bench, ram } = boot(image);
    expect(bench.step({ wait: 50 })).toEqual([]);
    const [sum, ticks] = ram();
    expect(sum).toBe(560_000);
    // 50 ms at the 16 MHz that a chip starts on.
    expect(ticks).toBeCloseTo(4000, -1);
  });

  test("reports a fault, and stops", () => {
    const { bench } = boot(program(["f04f 4040 6800"]));
    expect(bench.step({ wait: 5 })).toEqual([
      expect.objectContaining({ event: "crash", message: expect.stringContaining("Hard fault") }),
    ]);
  });

  test("refuses a fault that it cannot cause", () => {
    expect(() => boot(program(SUM)).bench.step({ fault: "exception" })).toThrow("nothing outside");
  });
});

test.each([
  ["nothing", Buffer.alloc(0)],
  ["a web page", Buffer.from("<!doctype html>".repeat(9000))],
  ["the other board's build", program(SUM, 0x20000, 0x20020000)],
  ["a bootloader alone", program(SUM, 0)],
  ["more than the flash holds", Buffer.concat([program(SUM), Buffer.alloc(0x70000)])],
])("%s is no image for the Pico", (_, file) => {
  expect(parseImage("pico", file)).toBeUndefined();
});

test.each([
  [
    { ESPRUINO_PICO_BIN: "", XDG_CACHE_HOME: pathOf("none") },
    "pico",
    /stumbles get-espruino.*ESPRUINO_PICO_BIN/,
  ],
  [
    { ESPRUINO_PICO_BIN: pathOf("good.bin"), UNICORN_LIB: pathOf("none") },
    "pico",
    /Run `apt|koffi/,
  ],
  [{}, "esp32", /no emulated chip. Choose pico or wifi/],
])("with %o, the command says what is missing", async (env, board, advice) => {
  writeFileSync(pathOf("good.bin"), program(SUM));
  const { code, err } = await start(["bench", "--target", "chip", "--board", board], env).exited;
  expect([code, err]).toEqual([1, expect.stringMatching(advice)]);
});
