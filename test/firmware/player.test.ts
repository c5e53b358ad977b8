// The player's driver, against each clone and mishap.
import { describe, expect, test } from "vitest";
import CLIP_MS from "../../hardware/voice/durations.json" with { type: "json" };
import { CLONE_FAULTS, Faults } from "../../sim/board/faults.ts";
import { timingOf } from "../../sim/board/parts/dfplayer-timing.ts";
import { DEAL, linesOf, soundsOf, startProp, times } from "./prop.ts";

/** A prop whose player has had these faults since power-on, 30 s ago. */
function propWith(faults, options = {}) {
  const prop = startProp([], { bootMs: 0, ...options });
  prop.run(
    faults.map((fault) => ({ fault })),
    30_000,
  );
  return prop;
}

/** From each press to its word. */
function delaysOf(prop, gapMs) {
  return times(3, ["up", "left", "right", "down"]).map((button) => {
    const pressedMs = prop.bench.nowMs;
    return prop.run(button, gapMs).find(({ clip }) => clip === button)?.t - pressedMs;
  });
}

const QUICK_CLONES = Object.keys(CLONE_FAULTS).filter((name) => name !== "clone-no-ready");

describe.each([
  ...[...QUICK_CLONES, "player-wedged"].map((fault) => [[fault]]),
  [["clone-gap-100", "clone-late-after-end", "clone-no-checksum"]],
  [["clone-busy-high", "clone-double-finish", "clone-gap-100"]],
  [["player-wedged", "clone-needs-checksum"]],
])("with %j", (faults) => {
  test("a press speaks within 400 ms, and there is no fault", () => {
    const prop = propWith(faults);
    for (const delayMs of delaysOf(prop, 1500)) expect(delayMs).toBeLessThan(400);
    // These cut into the word before, or come just as it ends.
    for (const delayMs of delaysOf(prop, 520)) expect(delayMs).toBeLessThan(520);
    expect(prop.status().faults).toEqual([]);
  });
});

test.each(["clone-gap-100", "clone-late-after-end", "clone-busy-high", "clone-busy-low"])(
  "with %s, a word that cuts into another comes within 400 ms too",
  (fault) => {
    for (const delayMs of delaysOf(propWith([fault]), 310)) expect(delayMs).toBeLessThan(400);
  },
);

test.each(["player-wedged", "clone-gap-100", "clone-busy-high", "clone-busy-low"])(
  "a player that turns to %s in a game is heard again within 20 s",
  (fault) => {
    const prop = propWith([]);
    prop.run({ send: DEAL }, 200, "stumble", 3000, { fault }, 20_000);
    expect(soundsOf(prop.run(8000))).toContain("up");
    expect(prop.status().faults).toEqual([]);
  },
);

test("a word that is dropped for too short a gap is said again, with the safe one", () => {
  const events = propWith([]).run(
    { fault: "clone-gap-150" },
    { send: "set volume 9\nsay passed" },
    6000,
  );
  expect(soundsOf(events)).toContain("passed");
  expect(linesOf(events, "said")).toMatchObject([{ heard: true }]);
});

test.each([[[]], [["clone-no-replies"]], [["clone-no-ready"]], [["clone-gap-100"]]])(
  "with %j, a player that browns out starts no clip at full volume",
  (faults) => {
    const prop = propWith([...faults, "player-resetting"]);
    const volumes = [];
    prop.bench.onProbe(
      ({ probe, clip, volume }) => probe === "speaker" && clip && volumes.push(volume),
    );
    prop.run(times(60, ["up", 3100]));
    expect(volumes.length).toBeGreaterThan(20);
    expect(new Set(volumes)).toEqual(new Set([prop.ask("settings").volume]));
  },
);

describe.each([[[]], [["clone-no-replies"]], [["clone-slow-replies"]], [["clone-busy-high"]]])(
  "with %j, an optional clip",
  (faults) => {
    test("that is missing is no fault, and holds up no word", () => {
      const prop = propWith(faults);
      prop.run({ send: DEAL }, 200, "stumble", 2600, { send: "say nudge1" });
      expect(soundsOf(prop.run(2600))).toEqual(["up"]);
      expect(soundsOf(prop.run("left", 3000, { send: "solve" }, 10_000))).toContain("solved");
      expect(linesOf(prop.log, "fault")).toEqual([]);
    });

    test("may last a minute, unless a press cuts it", () => {
      const prop = propWith(faults, { card: { ...CLIP_MS, nudge1: 60_000 } });
      const changes = [];
      prop.bench.onProbe(({ probe, t }) => probe === "speaker" && changes.push(t));
      prop.run({ send: "say nudge1" }, 70_000);
      expect(changes[1] - changes[0]).toBeCloseTo(60_000);
      expect(soundsOf(prop.run({ send: "say nudge1" }, 5000, "up", 300))).toEqual(["nudge1", "up"]);
      expect(linesOf(prop.log, "fault")).toEqual([]);
    });
  },
);

const OUTAGE = [{ fault: "player-missing" }, 40_000, { repair: "player-missing" }];

test.each([
  ["a probe", "clone-busy-low", []],
  ["the first probe after an outage", "clone-busy-high", OUTAGE],
])("with no BUSY, a stall during %s does not leave the words waiting", (_, clone, before) => {
  const prop = propWith([clone]);
  const { sound, reply } = timingOf(new Faults());
  let [probes, playedAtMs] = [0, 0];
  prop.bench.onProbe(({ clip, meaning, t }) => {
    if (clip === "silence") probes++;
    if (meaning?.startsWith("play")) playedAtMs = t;
  });
  const awaitProbe = () => {
    for (const seen = probes; probes === seen;) prop.run(50);
  };
  for (let round = 0; round < 8; round++) {
    prop.run({ send: DEAL }, 200);
    awaitProbe();
    prop.run(1000, before);
    awaitProbe();
    prop.run({ fault: "host-not-reading" }, { send: "status" }, 2000);
    const events = prop.run({ repair: "host-not-reading" }, 20, "stumble", 2500);
    expect(soundsOf(events)).toEqual(["stumble", "up"]);
    const flash = events.find(({ event, down }) => event === "leds" && down[0] > 100);
    const word = events.findLast(({ event }) => event === "sound");
    expect(Math.abs(flash.t - word.t)).toBeLessThan(150);
    // No later than the slowest probe could make it, with 10 ms for the reply's frame and a turn.
    expect(flash.t - playedAtMs).toBeLessThan(sound[1] + reply[1] + 15);
    expect(flash.t - playedAtMs).toBeGreaterThan(sound[0]);
  }
});

test("presses do not keep a BUSY that has stuck low from being found out", () => {
  const prop = propWith([]);
  prop.run("up", 200, { fault: "clone-busy-low" }, times(8, ["left", 1000]));
  expect(soundsOf(prop.run("down", 300))).toEqual(["down"]);
});

test("with no BUSY, a stall during the first probe of all does not make the first flash late", () => {
  const prop = startProp([], { bootMs: 0 });
  let hasProbed = false;
  prop.bench.onProbe(({ clip }) => (hasProbed ||= clip === "silence"));
  prop.run({ fault: "clone-busy-high" }, 200, { send: DEAL });
  while (!hasProbed) prop.run(50);
  prop.run({ fault: "host-not-reading" }, { send: "status" }, 2000);
  // The press cuts the next probe short.
  const events = prop.run({ repair: "host-not-reading" }, 300, "stumble", 4000);
  expect(soundsOf(events)).toEqual(["stumble", "up"]);
  const flash = events.find(({ event, down }) => event === "leds" && down[0] > 100);
  expect(Math.abs(flash.t - events.findLast(({ event }) => event === "sound").t)).toBeLessThan(150);
});
