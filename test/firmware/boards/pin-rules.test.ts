import { expect, test } from "vitest";
import { BOARD_NAMES, BOARDS, type BoardName } from "../../../firmware/boards/index.ts";
import { wiringProblems } from "../../../firmware/boards/pin-rules.ts";
import { usesPin } from "../../../firmware/boards/wiring.ts";

function problemsWith(board: BoardName, changes: Record<string, string>) {
  const wiring = structuredClone(BOARDS[board].wiring);
  for (const [path, value] of Object.entries(changes)) {
    const keys = path.split(".");
    const last = keys.pop()!;
    keys.reduce((part: any, key) => part[key], wiring)[last] = value;
  }
  return wiringProblems(board, wiring);
}

test.each(BOARD_NAMES)("the %s pin map keeps the rules", (board) => {
  expect(problemsWith(board, {})).toEqual([]);
});

test.each([
  ["pico", "buttons.up", "D4", "buttons.up: D4 is not a pin of the Espruino Pico"],
  ["pico", "buttons.up", "constructor", "constructor is not a pin"],
  ["pico", "buttons.up", "A11", "A11 belongs to USB"],
  ["pico", "buttons.up", "B2", "B2 drives an LED"],
  ["pico", "buttons.down", "B3", "buttons.down: B3 is already used by buttons.up"],
  ["pico", "buttons.up", "A1", "player.busy: B1 shares an interrupt line with A1 (buttons.up)"],
  ["pico", "inputs.reset", "A3", "inputs.reset: A3 shares an interrupt line with B3"],
  ["pico", "pixels.pin", "A5", "pixels: A5 is not an SPI MOSI pin"],
  ["pico", "player.tx", "A2", "player.tx: A2 cannot be Serial1's TX; use B6"],
  ["pico", "player.rx", "A3", "player.rx: A3 cannot be Serial1's RX; use A10 or B7"],
  ["pico", "player.serial", "Serial6", "Serial6 is not a free serial port"],
  ["wifi", "player.serial", "Serial2", "Serial2 is not a free serial port"],
  ["wifi", "buttons.up", "A2", "A2 belongs to the radio"],
  ["esp32", "player.serial", "Serial1", "Serial1 is not a free serial port"],
  ["esp32", "buttons.up", "D12", "D12 is a strapping pin"],
  ["esp32", "buttons.up", "D3", "D3 belongs to the USB serial port"],
  ["esp32", "buttons.up", "D9", "D9 belongs to the flash"],
  ["esp32", "player.tx", "D17", "D17 belongs to the PSRAM"],
  ["esp32", "buttons.up", "D24", "D24 has no pad"],
  ["esp32", "inputs.reset", "D34", "D34 is input only"],
] as const)("%s refuses %s on %s", (board, path, value, message) => {
  expect(problemsWith(board, { [path]: value })).toEqual([expect.stringContaining(message)]);
});

test("an output may not sit on a pin that moves before the program runs", () => {
  expect(problemsWith("pico", { "outputs.solved.pin": "B4", "buttons.left": "B14" })).toEqual([
    expect.stringContaining("outputs.solved: B4 belongs to JTAG"),
  ]);
  expect(problemsWith("esp32", { "outputs.strike.pin": "D13", "buttons.up": "D33" })).toEqual([
    "outputs.strike: D13 is pulled up while Espruino boots, which could move a relay; " +
      "use D23, D32, or D33",
  ]);
});

test("the player may move to another port, but nothing else may take the console's pins", () => {
  const moved = { "player.serial": "Serial2", "player.tx": "A2", "player.rx": "A3" };
  expect(problemsWith("pico", moved)).toEqual([]);
  expect(problemsWith("pico", { ...moved, "outputs.solved.pin": "B6" })).toEqual([
    expect.stringContaining("outputs.solved: B6 carries Espruino's console"),
  ]);
});

test("only watched pins compete for an interrupt line", () => {
  expect(problemsWith("pico", { "outputs.solved.pin": "A4" })).toEqual([]);
});

test.for(BOARD_NAMES)("every pin that the %s's wiring names counts as used", (board) => {
  const { wiring, adapterSense } = BOARDS[board];
  const pins = JSON.stringify(wiring).match(/\b[A-D]\d+\b/g)!;
  expect(pins).toHaveLength(13);
  expect(pins.filter((pin) => !usesPin(wiring, pin))).toEqual([]);
  expect(usesPin(wiring, adapterSense)).toBe(false);
});
