import { readFileSync, writeFileSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { boardsIn, readUserBundle } from "../../cli/test/build.ts";
import { BOARD_NAMES } from "../../firmware/boards/index.ts";
import { assertScenario, createBench, openRig } from "../../sim/hil/index.ts";
import { packagePath, readBundle, readSourceMap } from "../../support/package-files.ts";
import { scratch } from "../support/stumbles.ts";

const at = scratch();
const built = (board: string) => packagePath("dist", "firmware", `${board}.js`);
const REFUSAL = "this bundle is for the wifi board, not pico";

test.each(BOARD_NAMES)("the %s bundle's own board is the default", (board) => {
  expect(boardsIn({ bundle: built(board) }, BOARD_NAMES)).toEqual([board]);
  expect(createBench({ bundle: readBundle(board) }).board).toBe(board);
});

test("a scenario runs on the bundle's own board", async () => {
  const yaml = "name: boots\nsteps:\n  - expect: { line: { type: boot } }";
  const results = await assertScenario(yaml, { bundle: readBundle("wifi") });
  expect(results).toMatchObject([{ board: "wifi" }]);
});

test("a bundle for another board is refused by name", async () => {
  const options = { board: "pico", bundle: readBundle("wifi") } as const;
  expect(() => readUserBundle(built("wifi"), "pico")).toThrow(`wifi.js: ${REFUSAL}`);
  expect(() => createBench(options)).toThrow(REFUSAL);
  await expect(openRig(options)).rejects.toThrow(REFUSAL);
});

test.each([
  ["an empty file", ""],
  ["a scenario", "name: boots\nsteps: []\n"],
  ["a bundle that is cut short", readBundle("pico").slice(0, -500)],
  ["the fixture's program", readBundle("fixture-wifi")],
  ["a source file", readFileSync(packagePath("firmware/boards/pico/board.ts"), "utf8")],
])("%s is no bundle", (_, text) => {
  writeFileSync(at("other.js"), text);
  expect(() => readUserBundle(at("other.js"))).toThrow("other.js: is not a whole bundle");
});

test("a byte order mark and CRLF change nothing", () => {
  writeFileSync(at("saved.js"), `\ufeff${readBundle("pico").replaceAll("\n", "\r\n")}`);
  expect(readUserBundle(at("saved.js")).bundle).toBe(readBundle("pico"));
});

test.each([
  ["its own map", readSourceMap("pico"), true],
  ["another bundle's map", readSourceMap("wifi"), false],
  ["a map that is cut short", readSourceMap("pico").slice(0, 99), false],
])("a bundle with %s beside it", (_, sourceMap, isUsed) => {
  const warn = vi.spyOn(console, "error").mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  writeFileSync(at("fork.js"), readBundle("pico"));
  writeFileSync(at("fork.js.map"), sourceMap);
  expect(readUserBundle(at("fork.js")).sourceMap === sourceMap).toBe(isUsed);
  expect(warn).toHaveBeenCalledTimes(isUsed ? 0 : 1);
});
