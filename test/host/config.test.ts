import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parseConfig, readConfig, wiringOn } from "../../host/flash/config.ts";
import { BOARDS, BOARD_NAMES } from "../../firmware/boards/index.ts";
import { scratchFolder } from "./support/command.ts";

const wiringOf = (text: string) => wiringOn("pico", parseConfig(text, "build.yaml"));

test.each(BOARD_NAMES)("the %s board's whole wiring, as JSON, reads back the same", (board) => {
  const { wiring } = BOARDS[board];
  expect(wiringOn(board, parseConfig(JSON.stringify(wiring, null, "\t"), "a"))).toEqual(wiring);
});

test("the example in the docs is accepted", () => {
  const [, example] = /```yaml\n([^]*?)```/.exec(readFileSync("docs/flashing.md", "utf8"))!;
  expect(wiringOf(example)?.outputs.solved.activeHigh).toBe(false);
});

test("letter case, spaces, CR, CRLF and empty headings change nothing", () => {
  const typed =
    "Buttons:\r  UP: ' a0 '\r\n\r\ninputs:\r\nPIXELS: {Order: rgb, perbutton: '16'}\r\n" +
    "outputs: {Solved: {ActiveHigh: False}}\r\nplayer: {serial: SERIAL1}\r\nsettings:\r\n";
  const clean =
    "buttons: {up: A0}\npixels: {order: RGB, perButton: 16}\noutputs: {solved: {activeHigh: false}}";
  expect(wiringOf(typed)).toEqual(wiringOf(clean));
  expect(wiringOf(clean)).toMatchObject({ buttons: { up: "A0", left: "B4" } });
});

test("a password that looks like a number stays as typed", () => {
  const { settings } = parseConfig("settings: {wifi-password: 00712345, mqtt-user: 1e3}", "a");
  expect(settings).toEqual({ "wifi-password": "00712345", "mqtt-user": "1e3" });
});

test.each([..."!*|>&%@`[{'\"", "!!", "!<", "! ", "- ", "? ", "a: ", '"\\'])(
  "a password that starts with %j is refused by its line, and is not shown",
  (start) => {
    const parse = () => parseConfig(`settings:\n  wifi-password: ${start}hunter22 more`, "a");
    expect(parse).toThrow(/^a: line [23]: .*quotes/);
    expect(parse).not.toThrow(/unter/);
  },
);

test.each([
  "settings:\n  wifi-password: *hunter22",
  "settings: {wifi-password: red,hunter22}",
  "settings: {wifi-password:hunter22}",
  "{wifi-password hunter22}",
])("the password in %j is not shown either", (text) => {
  expect(() => parseConfig(text, "a")).toThrow(/^(?![^]*unter)/);
});

test.each([
  "settings:\n  wifi-password: abc #1 def",
  "settings:\r\n  MQTT-Password: abc\t#1 def\r\n  volume: 3\r\n",
  "settings: {\n  wifi-password: abc #1 def\n  }",
])("the comment after the password in %j is told of, and neither part is shown", (text) => {
  const { notices, settings } = parseConfig(text, "a");
  expect(Object.values(settings)).toContain("abc");
  expect(notices).toEqual([expect.stringMatching(/^a: line 2: .*comment.*-password .*quotes/i)]);
  expect(notices![0]).not.toMatch(/abc|def/);
});

test.each([
  "wifi-password: 'abc #1 def' # the guest network",
  "wifi-password: abc#1\n  # the guest network",
  "volume: 3 # quiet",
])("%j leaves no doubt about a password", (line) => {
  expect(parseConfig(`settings:\n  ${line}`, "a").notices).toEqual([]);
});

test.each([
  [{ board: "pico", wiring: { pixels: { order: "RGBW" } } }, /^a: pixels.order must be/],
  [{ board: "pico", wiring: "B14" }, /^a: "wiring" must hold/],
  [{ wiring: BOARDS.pico.wiring }, /^a: "wiring" needs its "board"/],
])("an export with %j is refused", (build, message) => {
  const file = { format: "simon-stumbles-settings", version: 2, settings: {}, ...build };
  expect(() => parseConfig(JSON.stringify(file), "a")).toThrow(message);
});

test.each(["\ufeff", ""])("a UTF-16 file is refused as that", (mark) => {
  const file = join(scratchFolder(), "build.yaml");
  writeFileSync(file, `${mark}board: pico`, "utf16le");
  expect(() => readConfig(file)).toThrow(/UTF-16.*save it as UTF-8/);
});

test.each([
  ["", /build.yaml: the file is empty/],
  ["- up", /the file must hold some of/],
  ["button: {up: A0}", /button is unknown; use .*buttons/],
  ["outputs: {solved: {activeLow: true}}", /outputs.solved.activeLow is unknown/],
  ["outputs: {solved: B1}", /outputs.solved must hold some of pin, activeHigh/],
  ["outputs: {solved: {activeHigh: low}}", /activeHigh must be true or false/],
  ["outputs:\n  solved:\n    activeHigh:\n", /activeHigh must be true or false/],
  ["buttons: {up: A0, Up: A2}", /buttons.Up is given twice/],
  ["buttons: {up: A0}\nbuttons: {left: A2}", /line 2: a key is given twice/],
  ["buttons: {up: B4}", /buttons.left: B4 is already used by buttons.up/],
  ["pixels: {pin: A0}", /pixels: A0 is not an SPI MOSI pin/],
  ["pixels: {order: RGBW}", /pixels.order must be one of/],
  ["pixels: {perButton: 0}", /from 1 to 16/],
  ["pixels: {perButton: 17}", /from 1 to 16/],
  ["pixels: {perButton: 1.5}", /from 1 to 16/],
  ["settings: {volume: 31}", /volume takes 0 to 30/],
  ["settings:\n  wifi-password: #hash\n", /wifi-password needs a value/],
  ['settings: {name: "a\\nsolve"}', /line break/],
  ["board: esp32", /board is esp32, but this board is pico/],
  ["version: 2", /needs a newer/],
])("%j is refused", (text, message) => {
  expect(() => wiringOf(text)).toThrow(message);
});
