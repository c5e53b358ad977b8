import { format } from "prettier";
import { expect, test } from "vitest";
import { createBench, messagesIn, parseScenarios } from "../../../sim/hil/index.ts";
import { packagePath } from "../../../support/package-files.ts";
import { scenarioJsonSchema } from "../../../sim/hil/scenario/format.ts";
import { lineSchema } from "../../../sim/hil/scenario/line-format.ts";

const HEAD = "name: x\nsteps:\n  - expect: { sound: up }\n";
const parse = (text: string) => parseScenarios(text, "a.yaml");

test.each([
  ["  - tpa: up", 4, 'Unknown step "tpa"'],
  ["  - tap: middle", 4, '"tap" takes one of up'],
  ["  - tap up", 4, "A step is a key and a value"],
  ["  - wait: 2s", 4, '"wait" takes a number of ms'],
  ["  - expect: { sound: up }\n    within: 5", 5, '"within" is a second key'],
  ["  - expect:\n      sound: up\n      witin: 5", 6, '"expect" has no key "witin"'],
  ["  - expect: { sond: up }", 4, '"expect" has no key "sond"'],
  ["  - expect: { within: 5 }", 4, "takes exactly one of lights"],
  ["  - expect: { sound: up, output: { solved: on } }", 4, "takes exactly one of lights"],
  ["  - expect: { sound: up, during: 5 }", 4, "use `never`"],
  ["  - expect: { lights: {} }", 4, "names no button"],
  ["  - expect: { lights: { up: purple } }", 4, '"up" takes off, a color'],
  ["  - expect: { lights: { layout: RRGB } }", 4, "as in RYGB"],
  ["  - never: { sound: up }", 4, '"during" takes a number of ms'],
  ["  - never: { sound: up, during: 0 }", 4, "more than 0"],
  ["  - never: { sound: strik, during: 5 }", 4, '"sound" takes one of any, up'],
  ["  - never: { line: { type: strik }, during: 5 }", 4, "takes a type, one of ok"],
  ["  - never: { line: { type: press, reslt: strike }, during: 5 }", 4, 'no key "reslt"'],
  ["  - never: { line: { type: press, result: strik }, during: 5 }", 4, '"result" takes one of'],
  ["  - never: { line: { type: strike, strikes: '1' }, during: 5 }", 4, "takes a number"],
  ["  - never: { line: { type: strike, strikes: {} }, during: 5 }", 4, "takes a min, a max"],
  ["  - expect: { lights: { up: { min: 9, max: 1 } } }", 4, "over its max"],
  ["  - expect: { sound: up, after: 1500 }", 4, "no later than its `within`"],
  ["  - never: { mqtt: { topic: stumbles/+/event }, during: 5 }", 4, "no wildcard"],
  ["  - never: { sound: up, language: it, during: 5 }", 4, "takes one of en, de"],
  ["  - expect: { output: { solved: on }, language: de }", 4, "only with `sound`"],
  ["  - hold: { button: up }", 4, '"hold" takes a button, and for'],
  ["  - repeat:\n      times: 2\n      steps:\n        - wiat: 1", 7, 'Unknown step "wiat"'],
  ["  - repeat: { times: 0, steps: [{ wait: 1 }] }", 4, "from 1"],
  ["  - repeat: { times: 1000000, steps: [{ wait: 1 }] }", 2, "More than 1000000 steps"],
  ["  - play: { stage: 9 }", 4, '"stage"'],
  ["  - { tap: up, TAP: up }", 4, "given twice"],
  ["  - &loop [*loop]", 4, "Nested more than 32 deep"],
  ["  - tap: [up", 5, "Flow sequence"],
  ["sede: 4", 4, 'has no key "sede"'],
  ["board: uno", 4, "pico, wifi, esp32"],
  ["version: 2", 4, "can only be 1"],
  ["---\nname: y\nsteps:\n  - wait: 1", 5, "no `expect` or `never`"],
])("%j is refused with its line", (tail, line, message) => {
  expect(() => parse(`${HEAD}${tail}\n`)).toThrow(`a.yaml:${line}: `);
  expect(() => parse(`${HEAD}${tail}\n`)).toThrow(message);
});

test("a file with no scenario, or too large or too deep a one, is refused", () => {
  for (const empty of ["", "# nothing\n", "---\n"])
    expect(() => parse(empty)).toThrow("no scenario");
  expect(() => parse(HEAD + "#".repeat(1_000_000))).toThrow("Over 1000000 bytes");
  expect(() => parse(`${HEAD}  - ${"[".repeat(20_000)}${"]".repeat(20_000)}`)).toThrow(
    "a.yaml:4: ",
  );
});

test("a byte order mark, CRLF, letter case and stray spaces change nothing", () => {
  const clean =
    "name: A b\nsteps:\n- send: set name Al\n- expect: {lights: {up: red bright, layout: RYGB}}\n";
  const typed =
    "\ufeffName: A b \r\nSTEPS:\r\n- Send: set name Al\r\n- Expect: {Lights: {Up: Red  Bright, Layout: rygb}}\r\n\r\n";
  expect(parse(typed)).toEqual(parse(clean));
  expect(parse(clean.replaceAll("\n", "\r"))).toEqual(parse(clean));
  expect(parse(typed)[0].steps[0]).toEqual({ line: 3, step: { send: "set name Al" } });
});

test("an expectation can name every field that the firmware writes", () => {
  const bench = createBench({ board: "esp32" });
  const commands =
    "status,position,hint,settings,wiring,help,x,set volume 3,press stumble,solve,disable";
  const lines = messagesIn([
    ...bench.step({ wait: 1000 }),
    ...bench.step({ send: commands.replaceAll(",", "\n") }),
    ...bench.step({ wait: 2000 }),
  ]);
  expect(lines.length).toBeGreaterThan(15);
  for (const line of lines) {
    const fields = Object.fromEntries(Object.entries(line).filter(([key]) => key !== "t"));
    expect(lineSchema.safeParse(fields).error).toBeUndefined();
  }
});

test("the committed JSON Schema is current: `npm run schema` writes it", async () => {
  const text = await format(JSON.stringify(scenarioJsonSchema()), {
    parser: "json",
    printWidth: 100,
  });
  await expect(text).toMatchFileSnapshot(packagePath("scenarios", "scenario.schema.json"));
});
