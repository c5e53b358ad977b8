import { describe, expect, test } from "vitest";
import { BOARDS } from "../../firmware/boards/index.ts";
import CLIP_MS from "../../hardware/voice/durations.json" with { type: "json" };
import { DEAL, POWER_CYCLE, ledsOf, linesOf, outputsOf, pressesOf } from "./prop.ts";
import { soundsOf, startProp, win } from "./prop.ts";

const room = (commands = [], options) =>
  startProp(["set mode room", ...commands], { bootMs: 9000, ...options });
const spoken = (events) =>
  events.filter((e) => e.event === "sound").map((e) => `${e.language}/${e.clip}`);

function awaitClue(prop) {
  for (let waits = 0; waits < 200 && !spoken(prop.log).includes("en/clue"); waits++) prop.run(50);
}

describe("difficulty", () => {
  test("sets the level and the stages in one write", () => {
    const prop = room();
    const writes = [];
    prop.bench.onProbe((probe) => probe.probe === "flash" && probe.bytes > 1 && writes.push(probe));
    prop.ask("set Difficulty  EASY ");
    expect(writes).toHaveLength(1);
    expect(prop.ask("settings")).toMatchObject({ level: "table", stages: 4 });
    expect(prop.status().difficulty).toBe("hard");
    expect(prop.ask("set difficulty custom").message).toBe(
      'difficulty takes easy, medium, hard, not "custom"',
    );
  });

  test("a team's takes effect at once, and lasts until staff reset", () => {
    const prop = room([
      "set strike-limit 1",
      "set time-limit 60",
      "set auto-reset 2",
      "reset",
      "addtime 30",
    ]);
    const { game, colors } = prop.status();
    prop.run({ send: "assist difficulty easy" }, { send: "assist language fr" }, 300, POWER_CYCLE);
    const team = { difficulty: "easy", language: "fr" };
    expect(prop.status()).toMatchObject({ ...team, game, colors, timeLimit: 90 });
    prop.run("stumble", 600);
    expect(prop.ask("assist difficulty hard").message).toContain("has begun");
    prop.run("stumble", 4000, POWER_CYCLE);
    expect(prop.status()).toMatchObject({ ...team, game: game + 1 });
    prop.ask("reset");
    expect(prop.status()).toMatchObject({ difficulty: "hard", language: "card" });
    expect(prop.ask(`result ${game - 1}`)).toMatchObject({ difficulty: "easy", ruleSet: 1 });
  });
});

const PLAYERS = [
  [],
  ["clone-no-replies"],
  ["clone-slow-replies"],
  ["clone-busy-high"],
  ["clone-gap-100"],
];

describe.each(PLAYERS.map((faults) => [faults]))("on a player with %j", (faults) => {
  function german(more = [], card) {
    const prop = room([], { bootMs: 0, card });
    prop.run(
      [...faults, ...more].map((fault) => ({ fault })),
      25_000,
    );
    prop.run(
      { send: "assist language de" },
      { send: "deal RYGB red:up GYBR" },
      { send: "assist language de" },
      10_000,
    );
    return prop;
  }

  test("a team hears its own language", () => {
    const prop = german();
    const events = prop.run("stumble", 3000, "left", 5000);
    expect(spoken(events)).toEqual(["de/stumble", "de/up", "de/left", "de/solved"]);
    expect(linesOf(prop.log, "fault")).toEqual([]);
  });

  test("an older card speaks its own, staff know before the game, and a new card mends it", () => {
    const prop = german(["card-old"]);
    expect(prop.status().faults).toEqual(["language"]);
    expect(spoken(prop.run("stumble", 3000, "left", 3000))).toEqual([
      "en/stumble",
      "en/up",
      "en/left",
      "en/solved",
    ]);
    prop.run({ repair: "card-old" }, 40_000);
    expect(prop.status().faults).toEqual([]);
  });

  test("on an older card, stumble plays the clue again as soon as it has ended", () => {
    const prop = german(["card-old"], { ...CLIP_MS, clue: 3000 });
    prop.run({ send: "solve" });
    awaitClue(prop);
    expect(spoken(prop.run(4200, "stumble", 6000))).toEqual(["en/clue"]);
  });

  test("a clue that one language lacks plays in the card's own, and staff are told", () => {
    const prop = german([], { ...CLIP_MS, clue: 3000 });
    expect(spoken(prop.run({ send: "solve" }, 12_000))).toEqual(["de/solved", "en/clue"]);
    expect(prop.status().faults).toEqual(["language"]);
    prop.run({ send: "reset" }, 3000);
    expect(prop.status().faults).toEqual([]);
  });
});

const lacking = (clip) => Object.fromEntries(Object.entries(CLIP_MS).filter(([it]) => it !== clip));

test("a slow player's refusal of a clip is taken at once, if no other clip can be meant", () => {
  const prop = room(["set language fr", DEAL]);
  prop.run({ fault: "clone-no-ready" }, POWER_CYCLE, 12_000);
  const asked = [];
  prop.bench.onProbe(({ meaning, t }) => meaning?.startsWith("play") && asked.push([meaning, t]));
  prop.run("stumble", 12_000, { fault: "card-old" });
  asked.length = 0;
  prop.run(8000);
  const refused = asked.findIndex(([meaning]) => !meaning.includes("/01/"));
  const [[first, firstMs], [second, secondMs]] = asked.slice(refused);
  expect(second).toBe(first.replace(/\/\d\d\//, "/01/"));
  expect(secondMs - firstMs).toBeLessThan(700);
});

test("a late refusal is not blamed on a later clip, though another has sounded since", () => {
  const heard = new Set();
  for (let gapMs = 60; gapMs < 160; gapMs += 10) {
    const prop = room(["assist language es"], { card: lacking("es/left") });
    prop.run({ fault: "clone-slow-replies" }, 15_000);
    const events = prop.run("left", gapMs, "right", gapMs, "up", 1500);
    for (const clip of spoken(events)) heard.add(clip);
  }
  expect([...heard].filter((clip) => clip.endsWith("/up"))).toEqual(["es/up"]);
});

test("a player that never replies is asked only twice for a clip that a language lacks", () => {
  const prop = room([], { bootMs: 0, card: lacking("es/left") });
  prop.run({ fault: "clone-no-replies" }, 25_000);
  prop.run({ send: "deal RYGB red:up GYBR" }, { send: "assist language es" }, 3000);
  const tracks = [];
  prop.bench.onProbe(({ meaning }) => /^play .*\/002/.test(meaning) && tracks.push(meaning));
  // It cuts "stumble" off, so the first try follows a stop after the shortest gap.
  const events = prop.run("stumble", 320, "left", 12_000);
  const solvedAtMs = events.find(({ line }) => line?.includes('"type":"solved"')).t;
  expect(events.find(({ clip }) => clip === "left").t - solvedAtMs).toBeLessThan(3000);
  expect(tracks).toEqual(["05", "05", "01"].map((folder) => `play /${folder}/002.mp3`));
});

test("a clip that the last language lacked is not taken to be missing in the next", () => {
  const tracks = new Set();
  for (let afterMs = 50; afterMs < 700; afterMs += 50) {
    const prop = room(["assist language es"], { card: lacking("es/up") });
    prop.run(3000, { send: "say up" }, afterMs, { send: "assist language de" }, 20);
    prop.bench.onProbe(({ meaning }) => /^play .*\/001/.test(meaning) && tracks.add(meaning));
    prop.run(3000);
  }
  expect([...tracks]).toEqual(["play /03/001.mp3"]);
});

test("on a player that never replies, a hiccup is not taken for a missing clip", () => {
  const prop = room(["set language de", "solve"], {
    card: { ...CLIP_MS, clue: 900, "de/clue": 900 },
  });
  prop.run({ fault: "clone-no-replies" }, 12_000, { fault: "card-missing" }, "stumble", 300);
  expect(spoken(prop.run({ repair: "card-missing" }, 6000))).toEqual(["de/clue"]);
  expect(prop.status().faults).toEqual([]);
});

describe("the story", () => {
  const card = { ...CLIP_MS, solved: 15_000, clue: 4000, intro: 5000 };

  test("the middle button repeats the clue, once the fanfare and the clue have ended", () => {
    const prop = room([], { card });
    const first = prop.run({ send: "solve" }, 5000, "stumble", 12_000, "stumble", 4000);
    expect(soundsOf(first)).toEqual(["solved", "clue"]);
    expect(soundsOf(prop.run("up", 1000, "stumble", 1000, "stumble", 6000))).toEqual(["clue"]);
    expect(soundsOf(prop.run(POWER_CYCLE, 3000, "stumble", 1000))).toEqual(["clue"]);
    expect(linesOf(prop.log, "fault")).toEqual([]);
  });

  test("a game that was lost gives no clue", () => {
    const prop = room(["set strike-limit 1", DEAL], { card });
    expect(soundsOf(prop.run("stumble", 600, "up", 8000, "stumble", 2000))).not.toContain("clue");
  });

  test("the intro plays on enabling for a new team, even before the player is up", () => {
    const prop = room(["disable"], { card });
    const early = prop.run({ power: "off" }, 500, { power: "on" }, 800, { send: "enable" }, 12_000);
    expect(soundsOf(early)).toEqual(["intro"]);
    expect(soundsOf(prop.run({ close: "disable" }, 500, { open: "disable" }, 500))).toEqual([
      "intro",
    ]);
    prop.run("stumble", 600, { send: "disable" }, 200);
    expect(soundsOf(prop.run({ send: "enable" }, 5000))).not.toContain("intro");
  });

  test.each([
    ["strikes", "set strike-limit 2", ["stumble", 600, "stumble", 1500]],
    ["time", "set time-limit 4", [4000]],
  ])("the second output can signal a failure by %s, and no strike", (_, limit, steps) => {
    const prop = room(["set signal failure", limit, DEAL]);
    expect(outputsOf(prop.run("stumble", 600, "up", 1500))).toEqual([]);
    expect(outputsOf(prop.run(steps))).toEqual(["strike on", "strike off"]);
  });
});

describe("on the team's side", () => {
  function justCleared() {
    const prop = room([DEAL]);
    prop.run("stumble", 600, "left");
    return prop;
  }

  test("a double tap on a stage's last answer is ignored, and lights nothing", () => {
    const prop = justCleared();
    prop.run(200);
    const events = prop.run("left", 50);
    expect(pressesOf(events)).toEqual(["left ignored"]);
    expect(Math.max(...ledsOf(events).flatMap((leds) => leds.left), 0)).toBeLessThan(50);
    expect(soundsOf(prop.run(3000)).slice(-2)).toEqual(["up", "right"]);
  });

  test.each([
    ["after 380 ms", [290, "left"], "left correct"],
    ["of another button", ["up"], "up strike"],
    ["by command", [{ send: "press left" }], "left correct"],
  ])("a press %s counts", (_, steps, press) => {
    expect(pressesOf(justCleared().run(steps, 100))).toEqual([press]);
  });

  test("after two minutes with no press, rounds come 15 s apart", () => {
    const prop = room([DEAL]);
    const words = prop.run("stumble", 200_000).filter(({ clip }) => clip === "up");
    const startMs = words[0].t;
    const pauses = words
      .slice(1)
      .map(({ t }, i) => [words[i].t - startMs, (t - words[i].t - 600) / 1000]);
    for (const [atMs, seconds] of pauses) expect(seconds).toBeCloseTo(atMs < 117_800 ? 2.3 : 15, 0);
    expect(soundsOf(prop.run("left", 8000)).filter((clip) => clip === "up")).toHaveLength(2);
    expect(linesOf(win(prop), "solved")).toMatchObject([{ strikes: 0 }]);
  });
});

describe.each(["pico", "wifi", "esp32"])("the adapter, on the %s", (board) => {
  test("is named when it is out, and its return lights the buttons again", () => {
    const prop = room(["solve"], { board });
    prop.run(6000, { fault: "adapter-out" }, 1100);
    expect(prop.status().faults).toEqual(["adapter"]);
    expect(ledsOf(prop.run({ repair: "adapter-out" }, 1100)).at(-1).up).toEqual([130, 130, 130]);
    expect(prop.status().faults).toEqual([]);
  });

  test("is no concern of a tabletop", () => {
    const prop = startProp([], { board });
    expect(linesOf(prop.run({ fault: "adapter-out" }, 2000), "fault")).toEqual([]);
  });
});

test("a maker's own use of the adapter's pin gives no false alarm", () => {
  const wiring = {
    ...BOARDS.pico.wiring,
    outputs: { ...BOARDS.pico.wiring.outputs, strike: { pin: "A5", activeHigh: true } },
  };
  expect(room([], { wiring }).status().faults).toEqual([]);
});

test("stumble plays the clue again, though a stall has lost the edge that ended it", () => {
  const prop = startProp(["set mode room"], { board: "wifi", card: { ...CLIP_MS, clue: 2000 } });
  prop.run({ send: "solve" });
  awaitClue(prop);
  // Espruino waits 2 s for a host that does not read, and the taps fill its queue meanwhile.
  prop.run({ fault: "host-not-reading" }, Array(15).fill(["left", "right", "up"]).flat(), 4000);
  expect(spoken(prop.run("stumble", 1000))).toEqual(["en/clue"]);
});

test.each(["card-missing", "player-resetting"])(
  "with no BUSY, stumble plays a clue again that was cut off by %s",
  (fault) => {
    const prop = startProp(["set mode room"], { card: { ...CLIP_MS, clue: 3000 } });
    prop.run({ fault: "clone-busy-high" }, POWER_CYCLE, 12_000, { send: "solve" });
    awaitClue(prop);
    prop.run({ fault }, 2500, { repair: fault }, 6000);
    expect(spoken(prop.run("stumble", 1000))).toEqual(["en/clue"]);
  },
);
