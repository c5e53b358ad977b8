import { describe, expect, test } from "vitest";
import { BOARD_NAMES, BOARDS, WIRING_FILE } from "../../../firmware/boards/index.ts";
import type { FlashImage } from "../../../sim/bench/bench.ts";
import { rig, STOPWATCH } from "./rig.ts";

const MODULES = `const Flash = require("Flash"), Storage = require("Storage");`;
const FREE = 0x08009000;

function bytesAt(memory: FlashImage, address: number, length: number) {
  const page = memory.findLast((stretch) => stretch.address <= address)!;
  return Array.from({ length }, (_, at) => page.bytes[address - page.address + at] ?? 255);
}

describe("Flash", () => {
  test("programs bits from 1 to 0 only, and keeps them without power", () => {
    const board = rig(`${MODULES} note(Flash.read(1, ${FREE})[0]);
      if (Flash.read(1, ${FREE})[0] === 255) Flash.write([0x0f], ${FREE});
      else Flash.write([0x03], ${FREE});`);
    board.run({ power: "off" }, { power: "on" }, { power: "off" }, { power: "on" });
    expect([board.notes, board.crashes()]).toEqual([[255, 0x0f, 0x03], []]);

    const unerased = rig(`${MODULES} Flash.write([0x0f], ${FREE}); Flash.write([0xf1], ${FREE});`);
    expect(unerased.crashes()).toEqual([expect.stringContaining("not erased")]);
    expect(bytesAt(unerased.bench.exportMemory(), FREE, 1)).toEqual([1]);
  });

  test.each([
    ["pico", 0x08008000, 16, 250],
    ["wifi", 0x08008000, 16, 250],
    ["esp32", 0x311000, 4, 45],
  ] as const)("on the %s erases a whole page, and takes time", (board, page, kb, eraseMs) => {
    const { notes } = rig(
      `${MODULES} ${STOPWATCH} Flash.write("x", ${page}); Flash.erasePage(${page} + 100);
      note([Flash.getPage(${page} + 100), Flash.read(1, ${page})[0], ms()]);`,
      { board },
    );
    expect(notes).toEqual([[{ addr: page, length: kb * 1024 }, 255, eraseMs]]);
  });

  test.each([
    ["pico", "Flash.erasePage(0x08004000)", "Storage"],
    ["pico", "Flash.erasePage(0x08060000)", "the program's page"],
    ["wifi", "Flash.erasePage(0x08004000)", "the program's page"],
    ["pico", "Flash.write([0], 0x08004024)", "Storage"],
    ["pico", "Flash.erasePage(0x08020000)", "Espruino itself"],
    ["esp32", "Flash.erasePage(0x360000)", "Storage"],
  ] as const)("on the %s, %s damages %s and loses the program", (name, call, victim) => {
    const board = rig(`${MODULES} ${call};`, { board: name });
    expect(board.run(10, { power: "off" }, { power: "on" }).crashes()).toEqual([
      expect.stringContaining(`damaged ${victim}`),
      "The board has no program",
    ]);
  });
});

describe("a power cut", () => {
  const writes = `${MODULES}
    setTimeout(() => [0, 1, 2].forEach((n) => {
      Flash.write("\\0".repeat(16), ${FREE} + 16 * n);
      digitalWrite(["B14", "B13", "B14"][n], n < 2);
    }), 10);`;

  test("in the n-th write keeps those before, part of it, and nothing after", () => {
    const outcomes = new Set<string>();
    for (let seed = 0; seed < 20; seed++) {
      const board = rig(writes, { seed }).run({ tear: 2 }, 20);
      const bytes = bytesAt(board.bench.exportMemory(), FREE, 48);
      expect(bytes.slice(0, 16)).toEqual(Array(16).fill(0));
      expect(bytes.slice(32)).toEqual(Array(16).fill(255));
      outcomes.add(bytes.join());
      expect(board.all("output").map(({ name }) => name)).toEqual(["solved", "solved"]);
      expect(board.all("power")).toEqual([{ event: "power", t: 10, on: false }]);
      expect(board.bench.inspect()).toMatchObject({
        powered: false,
        faults: [],
        flashOperations: 2,
      });
    }
    expect(outcomes.size).toBe(20);
  });

  test("does not come once torn-flash is repaired", () => {
    const board = rig(writes).run({ fault: "torn-flash" }, { repair: "torn-flash" }, 20);
    expect(board.bench.inspect()).toMatchObject({ powered: true, flashOperations: 3 });
  });

  test("in an erase leaves anything from an untouched page to an erased one", () => {
    const erasedCounts = Array.from({ length: 25 }, (_, seed) => {
      const board = rig(
        `${MODULES} Flash.write("\\0".repeat(256), 0x310000);
        Flash.erasePage(0x310000); Flash.write("later", 0x311000);`,
        { seed, board: "esp32" },
      ).run(20, { power: "off" });
      expect(board.probed("flash").map(({ torn }) => torn)).toEqual([false, true]);
      const memory = [
        { address: 0x310000, bytes: new Uint8Array() },
        ...board.bench.exportMemory(),
      ];
      expect(bytesAt(memory, 0x311000, 1)).toEqual([255]);
      return bytesAt(memory, 0x310000, 256).filter((byte) => byte === 255).length;
    });
    expect(erasedCounts).toEqual(expect.arrayContaining([0, 256]));
    expect(erasedCounts.some((count) => count > 0 && count < 256)).toBe(true);
  });
});

describe("Storage", () => {
  test("refuses to compact, which a power cut would not forgive", () => {
    const board = rig(`${MODULES} for (const c of "ab") Storage.write("f", c.repeat(40000));`, {
      board: "wifi",
    });
    expect(board.crashes()[0]).toContain("compact");
  });

  test.each(BOARD_NAMES)("on the %s, a new upload keeps the journal", (name) => {
    const { journal, wiring } = BOARDS[name];
    const addresses = JSON.stringify(journal.banks.map((bank) => bank + 1000));
    const first = rig(`${MODULES} ${addresses}.forEach((at) => Flash.write("hi", at));`, {
      board: name,
    });
    const second = rig(
      `${MODULES} // ${"longer ".repeat(99)}
      ${addresses}.forEach((at) => { note(E.toString(Flash.read(2, at))); Flash.erasePage(at); });
      note(JSON.parse(Storage.read("${WIRING_FILE}")));`,
      { board: name, wiring, memory: first.bench.exportMemory() },
    ).run(3000);
    expect([second.notes, second.crashes()]).toEqual([["hi", "hi", wiring], []]);
  });

  test("refuses a program that does not fit", () => {
    expect(() => rig(";".repeat(140_000))).toThrow("does not fit");
  });
});
