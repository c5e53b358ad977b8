import { describe, expect, test } from "vitest";
import { BOARD_NAMES } from "../../firmware/boards/index.ts";
import { DEAL, hold, ledsOf, linesOf, pressesOf, startProp, times } from "./prop.ts";

test.each([
  [0.1, 0],
  [0.99, 0],
  [1, 1],
  [1.01, 1],
  [10_000, 1],
])("a closure of %f ms is %i presses", (closedMs, presses) => {
  expect(pressesOf(startProp().run(hold("up", closedMs), 100))).toHaveLength(presses);
});

test("a button lights in its own color, and not for a spike", () => {
  const prop = startProp([DEAL]);
  const isLit = ({ up }) => up[0] === 130;
  expect(ledsOf(prop.run(hold("up", 0.99), 100)).filter(isLit)).toEqual([]);
  const lit = ledsOf(prop.run({ close: "up" }, 5)).find(isLit);
  expect(lit).toMatchObject({ up: [130, 0, 0], left: [26, 17, 0] });
});

test("a burst of spikes is no press, and leaves no light on", () => {
  const prop = startProp([DEAL]);
  prop.run("stumble", 500);
  for (let spikes = 2; spikes < 12; spikes++) {
    const events = prop.run(times(spikes, [...hold("down", 0.9), 0.1 + spikes / 20]), 50);
    expect(pressesOf(events)).toEqual([]);
    expect(prop.bench.inspect().lights.down).toEqual([26, 0, 0]);
  }
});

test.each([0.2, 1.5, 3.7])("15 ms of bounce in steps of %f ms, both ways, is one press", (ms) => {
  const bounce = times(Math.floor(15 / (2 * ms)), [...hold("up", ms), ms]);
  const events = startProp().run(bounce, hold("up", 60), ms, bounce, 30, hold("up", 5), 50);
  expect(pressesOf(events)).toEqual(["up ignored", "up ignored"]);
});

test.each([1000, 10_000])("so is a gap of 15 ms, %d ms after a fast Pico has started", (ms) => {
  const prop = startProp([], { bootMs: 0 });
  prop.run({ power: "off" }, { fault: "clock-fast" }, { power: "on" }, ms);
  expect(pressesOf(prop.run(hold("up", 60), 15, hold("up", 5), 50))).toEqual(["up ignored"]);
});

test("a button that is let go while the prop starts counts at its next press", () => {
  for (const heldMs of [1, 5, 10, 20]) {
    const prop = startProp([], { bootMs: 0 });
    prop.run({ power: "off" }, { close: "up" }, { power: "on" }, heldMs, { open: "up" }, 200);
    expect(pressesOf(prop.run("up"))).toEqual(["up ignored"]);
  }
});

test("presses that come together count in the order of their edges", () => {
  const closings = ["down", "up", "right"].flatMap((button) => [{ close: button }, 0.05]);
  const presses = linesOf(startProp().run(closings, 100), "press");
  expect(presses.map((press) => press.button)).toEqual(["down", "up", "right"]);
});

test("so do those in a stall that ends as a fast Pico measures its clock", () => {
  for (let stallAtMs = 200; stallAtMs < 3000; stallAtMs += 400) {
    const prop = startProp([], { bootMs: 0 });
    prop.run({ power: "off" }, { fault: "clock-fast" }, { power: "on" }, stallAtMs);
    prop.run({ fault: "host-not-reading" }, { send: "status" }, 300, { close: "up" }, 20, "down");
    const events = prop.run({ repair: "host-not-reading" }, 2000);
    expect(pressesOf(events), `${stallAtMs}`).toEqual(["up ignored", "down ignored"]);
  }
});

test("mashing costs one strike, and the prop listens again 1 s after the last press", () => {
  const prop = startProp([DEAL]);
  prop.run("stumble", 500, times(6, ["up", "stumble", "down", "left", "right"]), 800);
  expect(pressesOf(prop.run("stumble", 950, "stumble"))).toEqual([
    "stumble ignored",
    "stumble started",
  ]);
  expect(prop.status().strikes).toBe(1);
});

test.each([
  [0.3, 0.3],
  [5, 5],
  [20, 20],
  [100, 300],
  [50, 850],
])("a button that chatters, %f ms closed and %f open, cannot hold the game up", (onMs, offMs) => {
  const prop = startProp([DEAL]);
  const chatter = (ms) => times(Math.ceil(ms / (onMs + offMs)), [...hold("up", onMs), offMs]);
  prop.run("stumble", 500, chatter(onMs < 1 ? 2000 : 11_000));
  if (prop.status().phase === "ready") prop.run(hold("stumble", 3), chatter(450));
  const { colors, strikes } = prop.status();
  expect(strikes).toBe(onMs < 1 ? 0 : 1);
  const right = colors === "GYBR" ? "left" : "up";
  expect(prop.ask("hint").button).toBe(right);
  expect(prop.status().phase).toBe("playing");
  // Once it is still, it counts again.
  expect(pressesOf(prop.run(2500, right))).toEqual([expect.stringMatching(/ (stage|correct)$/)]);
});

test("a stuck or chattering button is reported, and cleared when mended", () => {
  const prop = startProp();
  expect(linesOf(prop.run({ close: "left" }, 29_900), "fault")).toEqual([]);
  prop.run({ fault: "chatter-down" }, 8000);
  expect(prop.status().faults).toEqual(["stuck-left", "chatter-down"]);
  const mended = linesOf(prop.run({ open: "left" }, { repair: "chatter-down" }, 3000), "mended");
  expect(mended.map(({ fault }) => fault)).toEqual(["stuck-left", "chatter-down"]);
  expect(prop.status().faults).toEqual([]);
});

describe.each(BOARD_NAMES)("on the %s", (board) => {
  const flashes = "red:up,red:up,red:up";
  const presses = ["stumble", ...Array(6).fill("left")];

  test("a host that stops reading costs no press", () => {
    const prop = startProp([`deal RYGB ${flashes} GYBR`], { board });
    prop.run({ fault: "host-not-reading" });
    prop.run(presses.flatMap((button) => [button, 400]));
    prop.run(3000, { repair: "host-not-reading" }, { send: "" }, 500);
    prop.status();
    expect(prop.status()).toMatchObject({ phase: "solved", strikes: 0 });
  });

  test("a flood of commands does not starve the buttons", () => {
    const prop = startProp([`deal RYGB ${flashes} GYBR`], { board });
    prop.run({ fault: "serial-flood" }, 500);
    for (const button of presses) {
      expect(pressesOf(prop.run(button, 400))).toHaveLength(1);
    }
    expect(linesOf(prop.log, "solved")).toHaveLength(1);
  });
});
