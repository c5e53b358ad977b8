// The light show, and who hears a theme's clue.
import { describe, expect, test } from "vitest";
import CLIP_MS from "../../hardware/voice/durations.json" with { type: "json" };
import { DEAL, POWER_CYCLE, ledsOf, soundsOf, startProp } from "./prop.ts";

const CLOCKWISE = ["up", "right", "down", "left"];
const levels = (events, button) => ledsOf(events).map((frame) => Math.max(...frame[button]));
const isFalling = (values) => values.every((value, i) => i === 0 || value < values[i - 1]);

describe("the lights", () => {
  test("breathe on stumble while it waits, well short of a flash", () => {
    const events = startProp([DEAL]).run(2100);
    expect(new Set(levels(events, "stumble")).size).toBeGreaterThan(8);
    expect(Math.max(...levels(events, "stumble"))).toBeLessThan(70);
    expect(new Set(levels(events, "up"))).toEqual(new Set([26]));
  });

  test("swirl clockwise at a shuffle", () => {
    const frames = ledsOf(startProp([DEAL]).run("stumble", 600));
    const wentOut = CLOCKWISE.map((at) => frames.findIndex((frame) => !frame[at].some(Boolean)));
    expect(wentOut[0]).toBeGreaterThan(0);
    expect(isFalling(wentOut.toReversed())).toBe(true);
  });

  test("jump to a flash, and fade from it", () => {
    const prop = startProp([DEAL]);
    prop.run("stumble", 1000);
    const flash = [...new Set(levels(prop.run(2000), "down"))].filter((level) => level > 26);
    expect([flash[0], flash.length > 3, isFalling(flash)]).toEqual([130, true, true]);
  });

  test("fill a green dial as far as the team has come", () => {
    const prop = startProp([DEAL]);
    prop.run("stumble", 500);
    const dial = ledsOf(prop.run("left", 1300)).findLast((frame) =>
      CLOCKWISE.every((at) => frame[at][0] + frame[at][2] === 0),
    );
    // One stage of two: two and a half of its five places.
    expect(CLOCKWISE.map((at) => dial[at][1])).toEqual([130, 130, 65, 10]);
  });

  test("celebrate a solve for seconds, and come to rest on white", () => {
    const frames = ledsOf(startProp().run({ send: "solve" }, 10_000));
    expect(frames.length).toBeGreaterThan(60);
    expect(frames.at(-1).t - frames[0].t).toBeCloseTo(4000, -3);
    for (const at of CLOCKWISE) expect(frames.at(-1)[at]).toEqual([130, 130, 130]);
  });
});

describe("a theme's clue", () => {
  const card = { ...CLIP_MS, clue: 60_000 };

  test.each([
    ["a win", ["deal RYGB red:up GYBR"], ["stumble", 500, "left"], 1],
    ["staff's solve", [], [{ send: "solve" }], 1],
    ["staff's say", [], [{ send: "say clue" }], 1],
    ["the self-test", [], [{ send: "selftest" }, 150_000], 0],
    ["a failure", ["set strike-limit 1", DEAL], ["stumble", 500, "up"], 0],
    ["a skipped stage", [DEAL], [{ send: "skip" }], 0],
    ["a solve and a power cut", ["set mode room"], [{ send: "solve" }, 9000, POWER_CYCLE], 1],
  ])("after %s", (_, commands, steps, count) => {
    const prop = startProp(commands, { card });
    prop.run(...steps, 70_000);
    expect(soundsOf(prop.log).filter((clip) => clip === "clue")).toHaveLength(count);
    expect(prop.status().faults).toEqual([]);
  });
});

test("a button that is fading does not stand out again when the brightness is turned down", () => {
  const prop = startProp();
  prop.run("up", 130);
  const frames = ledsOf(prop.run({ send: "set brightness 10" }, 200));
  const timesRest = frames.map(({ up, left }) => Math.max(...up) / Math.max(...left));
  expect(Math.max(...timesRest)).toBeLessThan(2);
  expect(frames.at(-1).stumble[0]).toBeLessThan(15);
});

test("the end of a warning does not bring back the last press's light", () => {
  const prop = startProp(["set strike-limit 1", DEAL]);
  prop.run("stumble", 400, { close: "left" }, 30);
  const frames = ledsOf(prop.run({ close: "up" }, 100));
  expect(prop.status().result).toBe("strikes");
  expect(frames.filter(({ left }) => Math.max(...left) > 26)).toEqual([]);
});
