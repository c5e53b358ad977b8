import { describe, expect, test } from "vitest";
import { BOARD_NAMES } from "../../firmware/boards/index.ts";
import games from "./engine/worked-example.json" with { type: "json" };
import {
  DEAL,
  POWER_CYCLE,
  hold,
  ledsOf,
  linesOf,
  pressesOf,
  soundsOf,
  startProp,
} from "./prop.ts";

const peak = (rgb) => Math.max(...rgb);
const BUTTONS = ["up", "left", "right", "down", "stumble"];

describe.each(BOARD_NAMES)("on the %s", (board) => {
  test.each(games)("the worked example replays press for press, $name", (example) => {
    const flashes = example.flashes.map(({ color, word }) => `${color}:${word}`);
    const prop = startProp([`deal ${example.initial} ${flashes} ${example.shuffles}`], { board });
    const seen = example.presses.map(({ button }) => {
      const [{ result, colors }] = linesOf(prop.run(button, 1100), "press");
      const memory = prop.ask("position").memory.map((color) => color?.[0].toUpperCase() ?? "-");
      return { button, result, colors, memory: memory.join("") };
    });
    expect(seen).toEqual(example.presses);
    expect(prop.status()).toMatchObject({ phase: "solved", stage: 5, strikes: 1 });
  });

  test("each power-on deals another game", () => {
    const prop = startProp([], { board });
    for (let boot = 0; boot < 19; boot++) prop.run(POWER_CYCLE);
    const deals = linesOf(prop.log, "game").map((game) => game.colors + game.flashes);
    expect(new Set(deals).size).toBe(20);
  });

  test("it plays from a charger, with no computer", () => {
    const prop = startProp([], { board });
    const events = prop.run({ fault: "usb-unplugged" }, POWER_CYCLE, "stumble", 2500);
    expect(soundsOf(events)).toEqual(["stumble", expect.stringMatching(/^(up|left|right|down)$/)]);
  });
});

test("the loop starts in 1 to 2 s, pauses 2 s between rounds, and stops at the first press", () => {
  const prop = startProp([DEAL]);
  prop.run("stumble", 500);
  const openedAt = prop.bench.nowMs;
  const events = prop.run("left", 9000);
  const flashes = ledsOf(events).filter((e) => e.t > openedAt + 300 && peak(e.down) > 100);
  const greens = ledsOf(events).filter((e) => peak(e.up) > 100);
  const greenEnd = ledsOf(events).find((e) => e.t > greens[0].t);
  expect(flashes[0].t - openedAt).toBeGreaterThan(1000);
  expect(flashes[0].t - openedAt).toBeLessThan(2000);
  expect(flashes[1].t - greenEnd.t).toBeGreaterThan(2000);

  prop.run("left", 1000);
  const afterwards = prop.run(20_000);
  expect([ledsOf(afterwards), soundsOf(afterwards)]).toEqual([[], []]);
});

test("an owed stumble looks and sounds like any other unfinished stage", () => {
  const [owed, notOwed] = ["left", "up"].map((word) => {
    // Stage 2's first flash is answered by left, which owes a stumble only if that is its word.
    const prop = startProp([`deal RYGB red:${word},green:right GYBR,GYBR`]);
    prop.run("stumble", 500, "left", 500);
    if (word === "left") prop.run("stumble", 500);
    prop.run(3600);
    const startMs = prop.bench.nowMs;
    const events = prop.run(hold("left", 50), 8000);
    expect(prop.ask("position").owed).toBe(word === "left");
    const leds = ledsOf(events).map((e) => ({ ...e, t: Math.round(e.t - startMs) }));
    return [leds, soundsOf(events)];
  });
  expect(owed).toEqual(notOwed);
});

test("a shuffle to the same layout shows, ends within 400 ms, and ignores presses", () => {
  const prop = startProp(["deal RYGB red:up RYGB"]);
  const atRest = ledsOf(prop.log).at(-1);
  const events = prop.run(hold("stumble", 20), 330, hold("left", 20), 30);
  expect(pressesOf(events)).toEqual(["stumble started", "left ignored"]);
  expect(ledsOf(events).some((leds) => peak(leds.up) === 0)).toBe(true);
  expect({ ...ledsOf(events).at(-1), t: 0 }).toEqual({ ...atRest, t: 0 });
  expect(pressesOf(prop.run("up"))).toEqual(["up correct"]);
});

test.each([50, 100, 150])("at tempo %i nothing blinks over three times a second", (tempo) => {
  const deal = "deal RYGB red:down,red:down,red:down GYBR,GYBR";
  const prop = startProp([`set tempo ${tempo}`, "set wordlights on", deal]);
  prop.run(3000, "stumble", 6000, "left", 9000, "left", 1000, "left", 12_000);
  prop.run("up", 4000, { send: "solve" }, 6000);
  for (const button of ["down", "stumble"]) {
    const frames = ledsOf(prop.log);
    const changes = frames.flatMap((e, i) => {
      const step = i && peak(e[button]) - peak(frames[i - 1][button]);
      return step ? [{ t: e.t, step }] : [];
    });
    const rises = changes.filter(({ step }, i) => step > 0 && !(changes[i - 1]?.step > 0));
    expect(rises.length).toBeGreaterThan(3);
    expect(rises.filter((e, i) => i >= 3 && e.t - rises[i - 3].t < 1000)).toEqual([]);
  }
});

test("a solved prop settles to white within 5 s, and a fresh 3 s hold deals anew", () => {
  const prop = startProp(["deal RYGB red:left GYBR"]);
  prop.run("stumble", 500, "left", 500);
  // The press that solves is not fresh, however long it is held.
  const solving = prop.run(hold("stumble", 5000), 100);
  expect(linesOf(solving, "solved")).toHaveLength(1);
  expect(BUTTONS.map((button) => ledsOf(solving).at(-1)[button])).toEqual(
    Array(5).fill([130, 130, 130]),
  );
  expect(linesOf(prop.run(hold("stumble", 2900), 2000), "game")).toEqual([]);
  expect(linesOf(prop.run(hold("stumble", 3100), 100), "game")).toHaveLength(1);
  expect(prop.status()).toMatchObject({ phase: "ready", stage: 1 });
});

test("a hold gives up the game that its press begins, and none that has not begun", () => {
  const prop = startProp(["disable"]);
  // This press is made just before the prop is enabled, and delivered just after.
  const ignored = prop.run({ send: "enable" }, hold("stumble", 6000), 500);
  expect(pressesOf(ignored)).toEqual(["stumble ignored"]);
  expect(linesOf(ignored, "game")).toEqual([]);
  expect(linesOf(prop.run(hold("stumble", 6000)), "game")).toHaveLength(1);
});

test("the LEDs' order and count come from the wiring", () => {
  const { wiring } = startProp().bench;
  const pixels = { ...wiring.pixels, order: "BRG", perButton: 3 };
  const prop = startProp([], { wiring: { ...wiring, pixels } });
  const frames = [];
  prop.bench.onProbe((probe) => probe.probe === "pixels" && frames.push(probe.bytes));
  prop.ask(DEAL);
  expect(frames.at(-1)).toHaveLength(45);
  expect(frames.at(-1).slice(0, 12)).toEqual([0, 26, 0, 0, 26, 0, 0, 26, 0, 0, 26, 17]);
});

describe("the aids", () => {
  test("holding a direction before a tabletop game changes a stored setting, once", () => {
    const prop = startProp();
    prop.run(hold("up", 9000), 500, hold("left", 2100), 500, hold("right", 2100), POWER_CYCLE);
    expect(prop.ask("settings")).toMatchObject({ volume: 21, colorblind: "on", wordlights: "on" });
    prop.run(hold("down", 2100), 500, hold("left", 2100), 500, hold("right", 1900), 2000);
    expect(prop.ask("settings")).toMatchObject({ volume: 18, colorblind: "off", wordlights: "on" });
  });

  test("a tap, and a spike 2 s later, are no hold", () => {
    const events = startProp().run(hold("up", 50), 1951, hold("up", 0.6), 100);
    expect(linesOf(events, "setting")).toEqual([]);
  });

  test.each([
    ["in a room", ["set mode room"], []],
    ["after a strike", [DEAL], ["stumble", 500, "up", 1500]],
  ])("but not %s", (_, commands, steps) => {
    const prop = startProp(commands);
    expect(linesOf(prop.run(steps, hold("left", 4000), 100), "setting")).toEqual([]);
  });

  test("staff switch them on for one team, through a power cut and until the reset", () => {
    const prop = startProp(["set mode room", DEAL, "assist colorblind on", "assist wordlights on"]);
    const events = prop.run("stumble", 4000);
    expect(soundsOf(events)).toEqual(["stumble", "red", "up"]);
    expect(ledsOf(events).map((leds) => leds.up)).toContainEqual([130, 130, 130]);
    prop.run(POWER_CYCLE);
    expect(prop.status()).toMatchObject({ colorblind: true, wordlights: true });
    prop.ask("reset");
    expect(prop.status()).toMatchObject({ colorblind: false, wordlights: false });
  });
});
