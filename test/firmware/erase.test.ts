import { expect, test } from "vitest";
import { isDark, memoryBefore, tapThrough } from "./erase.ts";
import { hold, ledsOf, startProp } from "./prop.ts";

test.each(["pico", "wifi", "esp32"])("the %s keeps every tap as its bank moves", (board) => {
  const prop = startProp([], { board, memory: memoryBefore("move", board) });
  expect(tapThrough(prop, "reset", 160, 6).filter((tap) => !tap.wasReported)).toEqual([]);

  const erasedAtMs = [];
  prop.bench.onProbe((probe) => probe.operation === "erase" && erasedAtMs.push(probe.t));
  prop.run({ send: "solve" }, 4900);
  expect(erasedAtMs).toEqual([]);
  expect(ledsOf(prop.run(2000))).toEqual([]);
  expect(erasedAtMs).not.toEqual([]);
});

test.each(["pico", "wifi", "esp32"])(
  "with no rest, the %s misses a tap only in the dark",
  (board) => {
    const prop = startProp([], { board, memory: memoryBefore("erase", board) });
    const taps = tapThrough(prop, "reset", 110, 6);
    expect(taps.filter((tap) => !tap.wasDark && !tap.wasReported)).toEqual([]);
    expect(taps.some((tap) => tap.wasDark)).toBe(true);
    expect(taps.at(-1).wasDark).toBe(false);
  },
);

test("an erase waits for a victory that a stall has put off", () => {
  const prop = startProp(["reset", "deal RYGB red:up GYBR"], {
    memory: memoryBefore("move", "pico"),
  });
  const erasedAtMs = [];
  prop.bench.onProbe((probe) => probe.operation === "erase" && erasedAtMs.push(probe.t));
  prop.run("stumble", 1000, { fault: "host-not-reading" }, "left", { send: "status" }, 9000);
  expect(erasedAtMs).toHaveLength(1);
  expect(ledsOf(prop.log).at(-1).t).toBeLessThan(erasedAtMs[0]);
});

test("an erase waits for a score that a held button has asked for again", () => {
  const prop = startProp(["set mode tabletop", "reset", "deal RYGB red:up GYBR"], {
    memory: memoryBefore("move", "pico"),
  });
  const erasedAtMs = [];
  prop.bench.onProbe((probe) => probe.operation === "erase" && erasedAtMs.push(probe.t));
  prop.run("stumble", 1000, "left", 2500, hold("up", 2100), 15_000);
  expect(erasedAtMs).toHaveLength(1);
  expect(ledsOf(prop.log).at(-1).t).toBeLessThan(erasedAtMs[0]);
});

test("an erase that a setting or a very long game forces is in the dark too", () => {
  const prop = startProp(["set mode room", "set time-limit 600", "reset"]);
  const erasedAtMs = [];
  prop.bench.onProbe((probe) => probe.operation === "erase" && erasedAtMs.push(probe.t));
  const repeatUntilErase = (...steps) => {
    for (const before = erasedAtMs.length; erasedAtMs.length === before;) prop.run(...steps);
    prop.run(1000);
    expect(isDark(prop.bench.inspect().lights)).toBe(false);
  };
  repeatUntilErase({ send: "set volume 10" }, 50, { send: "set volume 11" }, 50);
  prop.ask("press stumble");
  repeatUntilErase({ send: "addtime 1" }, 50);
  const looks = erasedAtMs.map((atMs) => ledsOf(prop.log).findLast(({ t }) => t < atMs));
  expect(looks.map(isDark)).toEqual([true, true]);
});
