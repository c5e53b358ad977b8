import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { NETWORK_SETTINGS, SETTINGS, SETTING_NOTES } from "../../firmware/prop/settings-table.ts";
import { describeSetting } from "../../firmware/prop/settings.ts";
import { messagesIn } from "../../sim/hil/index.ts";
import { DEAL, POWER_CYCLE, linesOf, startProp } from "./prop.ts";

const repliesOf = (events) => messagesIn(events).filter((m) => m.type === "ok" || !("t" in m));

test.each([
  "  RESET   42 ",
  "\treset\t42",
  "reset 042",
  "\ufeffreset 42",
  "\r\n\r\n  \r\nreset 42\r",
])("%j is one reset with seed 42", (line) => {
  const prop = startProp();
  expect(repliesOf(prop.run({ send: line }, 50))).toEqual([{ type: "ok" }]);
  expect(prop.status().seed).toBe(42);
});

test("a deal may be typed with any spacing and case", () => {
  const prop = startProp(["DEAL rygb Red : Up , green:RIGHT  gybr, yrbg"]);
  expect(prop.ask("position")).toMatchObject({ initial: "RYGB", flashes: [0, 10] });
  expect(prop.ask("press stumble")).toEqual({ type: "ok", result: "started", ignored: false });
  expect(prop.ask("press left")).toEqual({ type: "ok", result: "ignored", ignored: true });
  expect(prop.status().colors).toBe("GYBR");
});

test.each([
  ["frobnicate", 'there is no command "frobnicate": try help'],
  ["constructor", 'there is no command "constructor": try help'],
  ["reset();", 'there is no command "reset();": try help'],
  ["status now", "usage: status"],
  ["solve it", '"it" is not one of test'],
  ["press 1", '"1" is not one of up, left, right, down, stumble'],
  ["set volume2 1", 'there is no setting "volume2"'],
  ["press", "usage: press BUTTON"],
  ["press up up", "usage: press BUTTON"],
  ["press middle", '"middle" is not one of up, left, right, down, stumble'],
  ["reset 1 2", "usage: reset [SEED]"],
  ["reset -1", 'a seed is a whole number from 0 to 4294967295, not "-1"'],
  ["reset 1.5", 'a seed is a whole number from 0 to 4294967295, not "1.5"'],
  ["reset 4294967296", 'a seed is a whole number from 0 to 4294967295, not "4294967296"'],
  ["deal RYGB", "usage: deal LAYOUT FLASHES [SHUFFLES]"],
  ["deal RRGB red:up", '"rrgb" is not a layout, such as GYBR'],
  ["deal RYGB red", '"red" is not a flash, such as red:up'],
  ["deal RYGB red:up,", '"" is not a flash, such as red:up'],
  ["deal RYGB pink:up", '"pink" is not one of red, yellow, green, blue'],
  ["deal RYGB red:up GYB", '"gyb" is not a layout, such as GYBR'],
  [`deal RYGB ${Array(9).fill("red:up")}`, "a game has at most 8 flashes"],
  ["set volume", "usage: set NAME VALUE"],
  ["set volume 31", 'volume takes 0 to 30, not "31"'],
  ["set volume 20 20", 'volume takes 0 to 30, not "20 20"'],
  ["set volume 1e1", 'volume takes 0 to 30, not "1e1"'],
  ["set strike-limit 0", 'strike-limit takes off, 1 to 99, not "0"'],
  ["set tostring 1", 'there is no setting "tostring"'],
  ["set wifi-ssid x", 'there is no setting "wifi-ssid"'],
  ["set name a/#", 'name takes letters, digits, - and _, up to 32 bytes, not "a/#"'],
  ["test close up", "test mode is off"],
  [`solve${" ".repeat(252)}`, "a line holds at most 256 characters"],
  [`${" ".repeat(5000)}solve`, "a line holds at most 256 characters"],
])("bad line %# is refused by its cause, and changes nothing", (line, message) => {
  const prop = startProp([DEAL]);
  const state = () => [{ ...prop.status(), uptime: 0 }, prop.ask("settings")];
  const before = state();
  expect(messagesIn(prop.run({ send: line }, 500))).toEqual([{ type: "error", message }]);
  expect(state()).toEqual(before);
});

test("a line of exactly 256 characters is run", () => {
  expect(startProp().ask(`status${" ".repeat(250)}`).type).toBe("status");
});

test("any line of noise gets exactly one reply", () => {
  const prop = startProp([], { board: "wifi" });
  const word = fc.oneof(
    fc.constantFrom("set", "deal", "press", "assist", "shuffle", "name", "RYGB", ",", ":", '"'),
    fc.string({ unit: "binary", minLength: 1 }).map((text) => `x${text.replace(/[\r\n]/g, "")}`),
  );
  const property = fc.property(fc.array(word, { minLength: 1, maxLength: 5 }), (words) => {
    expect(repliesOf(prop.run({ send: words.join(" ") }, 30))).toHaveLength(1);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test.each(["pico", "esp32"])("on the %s, each line of a flood is answered, in order", (board) => {
  const prop = startProp([], { board });
  const replies = repliesOf(prop.run({ send: Array(600).fill("hint\nx").join("\n") }, 20_000));
  expect(replies).toHaveLength(1200);
  replies.forEach((reply, i) => {
    if (reply.message === "too many commands at once") return;
    expect(reply.type).toBe(i % 2 ? "error" : "hint");
  });
});

test("hint gives the right press, and an error once the game is over", () => {
  const prop = startProp([DEAL, "press stumble"]);
  expect(prop.ask("hint")).toMatchObject({ button: "left", reason: expect.stringMatching(/red/) });
  prop.ask("solve");
  expect(prop.ask("hint")).toEqual({ type: "error", message: "the game is over" });
});

test("text is kept as typed, through a power cut, and secrets never come back", () => {
  const prop = startProp([], { board: "wifi" });
  const ssid = () => Buffer.from(prop.ask("settings")["wifi-ssid"], "latin1").toString();
  prop.ask("SET  Wifi-SSID   Voilà  ssid Là  ");
  prop.run(POWER_CYCLE);
  expect(ssid()).toBe("Voilà  ssid Là");
  prop.ask('set wifi-ssid " a "b" "');
  expect(ssid()).toBe(' a "b" ');

  for (const line of ["set wifi-password hunter2", "set mqtt-password hunter2"]) prop.ask(line);
  for (const line of ["set wifi-password=hunter2 x", "set wifi-pass hunter2"]) prop.ask(line);
  for (const line of [
    "set wifi-pasword=hunter2 x",
    "set wifi-passwordhunter2 x",
    `set wifi-password ${"hunter2".repeat(20)}`,
    "set name x set wifi-password hunter2",
  ])
    prop.ask(line);
  for (const line of ["settings", "status", "help"]) prop.ask(line);
  expect(JSON.stringify(prop.log)).not.toContain("hunter");
});

test.each(["pico", "esp32"])("repl gives the %s's port to Espruino, and stops", (board) => {
  const prop = startProp(["repl"], { board });
  expect(prop.bench.inspect().console).toBe(board === "pico" ? "USB" : "Serial1");
  expect(linesOf(prop.run("stumble", 60_000), "press")).toEqual([]);
  expect(prop.bench.inspect()).toMatchObject({ boots: 1, timers: 0, watches: 0 });
});

test("the docs and the package agree with the firmware", () => {
  const prop = startProp();
  const read = (path) => readFileSync(path, "utf8").replace(/ +/g, " ").replaceAll("\\", "");
  expect(prop.status().version).toBe(JSON.parse(read("package.json")).version);
  for (const usage of prop.ask("help").commands) {
    expect(read("docs/commands.md")).toContain(`\`${usage.split(" ")[0]}`);
  }
  const table = { ...SETTINGS, ...NETWORK_SETTINGS };
  expect(Object.keys(table)).toEqual(Object.keys(SETTING_NOTES));
  for (const [name, spec] of Object.entries(table)) {
    const row = `| \`${name}\` | ${describeSetting(spec)} | ${spec.initial} | ${SETTING_NOTES[name]} |`;
    expect(read("docs/settings.md")).toContain(row.replace(/ +/g, " "));
  }
});
