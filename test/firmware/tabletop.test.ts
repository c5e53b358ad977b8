import { describe, expect, test } from "vitest";
import { ruleSetFrom } from "../../firmware/engine/index.ts";
import { DEAL, POWER_CYCLE, blinksOf, hold, ledsOf, linesOf, pressesOf } from "./prop.ts";
import { soundsOf, startProp, times, win } from "./prop.ts";

const MINUTE_MS = 60_000;
const PAIR = [
  { close: "left" },
  200,
  { close: "right" },
  2100,
  { open: "left" },
  { open: "right" },
  100,
];
const isDark = (leds) =>
  ["up", "left", "right", "down", "stumble"].every((b) => !Math.max(...leds[b]));

describe("the menu", () => {
  test("opens on a held pair, and changes nothing by that", () => {
    const prop = startProp();
    const settings = prop.ask("settings");
    expect(soundsOf(prop.run(PAIR, 500)).at(-1)).toBe("menu");
    expect(prop.status()).toMatchObject({ state: "menu", phase: "ready" });
    expect(prop.ask("settings")).toEqual(settings);
  });

  test.each([
    ["up", 1, ["difficulty", "hard", "easy"], { difficulty: "easy" }],
    ["left", 2, ["challenge", "none", "threestrikes"], { strikeLimit: 3, timeLimit: 0 }],
    ["right", 2, ["ruleset", "n1", "n2"], { ruleSet: 2 }],
    ["down", 1, ["language", "tongue", "tongue"], { language: "en" }],
  ])(
    "%s tells its choice, and then steps it, in voice and light",
    (button, blinks, words, status) => {
      const prop = startProp();
      prop.run(PAIR);
      const told = prop.run(button, 3000);
      const stepped = prop.run(button, 500 * blinks + 1000);
      expect(soundsOf([...told, ...stepped])).toEqual(words);
      expect(blinksOf(stepped, button)).toBe(blinks);
      prop.run("stumble", 300, POWER_CYCLE);
      expect(prop.status()).toMatchObject({ state: "dealt", ...status });
    },
  );

  test("each choice comes round again, and quick presses are not taken for chatter", () => {
    const prop = startProp();
    prop.run(PAIR, times(13, ["right", 800]));
    expect(prop.ask("settings")["rule-set"]).toBe("random");
    prop.run("right", 300, times(3, ["left", 300]));
    expect(prop.ask("settings")).toMatchObject({
      "rule-set": 1,
      "strike-limit": "off",
      "time-limit": 300,
    });
    expect(linesOf(prop.log, "fault")).toEqual([]);
  });

  test("a language is named in that language", () => {
    const prop = startProp();
    const events = prop.run(PAIR, times(5, ["down", 2500]));
    const named = events.filter(({ clip }) => clip === "tongue").map(({ language }) => language);
    expect(named).toEqual(["en", "en", "de", "fr", "es"]);
  });

  test("closes by itself, and when the prop becomes a room", () => {
    const prop = startProp();
    prop.run(PAIR, 20_000, "up", 29_000);
    expect(prop.status().state).toBe("menu");
    expect(linesOf(prop.run(1500), "menu")).toMatchObject([{ on: false }]);
    prop.run(PAIR, { send: "set mode room" }, 200);
    expect(prop.status().state).toBe("dealt");
  });

  test.each([
    ["in a room", ["set mode room"], []],
    ["in play", [DEAL], ["stumble", 600]],
    ["after a strike", [DEAL], ["stumble", 600, "up", 1500]],
  ])("never opens %s", (_, commands, steps) => {
    expect(linesOf(startProp(commands).run(steps, PAIR, 3000), "menu")).toEqual([]);
  });

  test("a stuck button does not turn another's hold into a pair", () => {
    const prop = startProp();
    prop.run({ fault: "stuck-up" }, 5000, hold("left", 2100), 200);
    expect(prop.status()).toMatchObject({ state: "dealt", colorblind: true });
  });
});

describe("giving up", () => {
  test.each([
    ["in play", [], []],
    ["with the strike that fails the game", ["set strike-limit 1"], []],
    ["after a strike", [], ["up", 1500]],
  ])("takes five seconds %s", (_, commands, steps) => {
    const prop = startProp([...commands, DEAL]);
    prop.run("stumble", 600, steps);
    expect(linesOf(prop.run({ close: "stumble" }, 4900), "game")).toEqual([]);
    expect(linesOf(prop.run(100, { open: "stumble" }, 100), "game")).toHaveLength(1);
    expect(prop.status()).toMatchObject({ state: "dealt", strikes: 0 });
  });

  test("is not done in a room, nor by leaning on stumble while playing on", () => {
    const room = startProp(["set mode room", DEAL]);
    expect(linesOf(room.run("stumble", 600, hold("stumble", 8000)), "game")).toEqual([]);
    const events = startProp([DEAL]).run({ close: "stumble" }, 2000, "left", 6000);
    expect(linesOf(events, "game")).toEqual([]);
  });
});

describe("the score", () => {
  const toldAfter = (prop, thinkMs) => {
    prop.run({ send: "reset 7" }, 200, "stumble", thinkMs);
    return soundsOf([...win(prop), ...prop.run(12_000)]).slice(1);
  };

  test("tells the time, the strikes and a best, which outlasts a power cut", () => {
    const prop = startProp(["set stages 1", "set level table"]);
    expect(toldAfter(prop, 83_000)).toEqual([
      "solved",
      "oneminute",
      "n23",
      "nseconds",
      "nostrikes",
      "best",
    ]);
    prop.run(POWER_CYCLE);
    expect(toldAfter(prop, 120_000)).toEqual(["solved", "n2", "nminutes", "nostrikes", "notbest"]);
    expect(toldAfter(prop, 1000)).toEqual(["solved", "onesecond", "nostrikes", "best"]);
    expect(toldAfter(prop, 1000).at(-1)).toBe("notbest");
    prop.ask("set rule-set 2");
    expect(toldAfter(prop, 9000).at(-1)).toBe("best");
    prop.ask("set rule-set 1");
    expect(toldAfter(prop, 5000).at(-1)).toBe("notbest");
  });

  test("is told of a lost game too", () => {
    const prop = startProp(["set strike-limit 1", DEAL]);
    const words = soundsOf(prop.run("stumble", 5000, "up", 10_000));
    expect(words.slice(-4)).toEqual(["failed", "n5", "nseconds", "onestrike"]);
  });

  test.each(["skip", "forgive", "addtime 5", "say nudge1"])("`%s` sets no best", (help) => {
    const prop = startProp(["set time-limit 600", DEAL]);
    prop.run("stumble", 600, "up", 1500);
    expect(prop.ask(help).type).toBe("ok");
    const events = [...win(prop), ...prop.run(12_000)];
    expect([linesOf(events, "best"), soundsOf(events).filter((clip) => /best/.test(clip))]).toEqual(
      [[], []],
    );
    prop.run({ send: "reset 3" }, { send: DEAL }, 300, "stumble", 100_000);
    expect(linesOf(win(prop), "best")).toHaveLength(1);
  });

  test.each(["skip", "addtime 5", "say nudge1"])(
    "nor `%s` before the start and a crash",
    (help) => {
      const prop = startProp(["set time-limit 600", DEAL, help], { mayCrash: true });
      expect(linesOf(prop.run({ fault: "exception" }, 5000), "boot")).toMatchObject([
        { resumed: true },
      ]);
      const events = win(prop);
      expect([linesOf(events, "solved").length, linesOf(events, "best")]).toEqual([1, []]);
    },
  );

  test.each([
    ["with word lights", ["set wordlights on"], [3000]],
    ["on a held button", [], [6000, ...hold("up", 2000)]],
  ])("is blinked %s", (_, commands, steps) => {
    const prop = startProp([...commands, DEAL]);
    prop.run("stumble", 600, "up", 142_000);
    win(prop);
    const { seconds } = prop.status();
    prop.run(steps, commands.length ? 1200 : 0);
    const events = prop.run(16_000).slice(0, -1);
    const lit = ledsOf(events).filter((leds) => leds.up[0] < 100 || leds.left[0] < 100);
    const counts = ["up", "right", "down", "left", "stumble"].map((button) =>
      blinksOf(lit, button),
    );
    expect(counts).toEqual([2, 2, seconds % 10, 1, 3]);
  });

  test("a room tells none, and keeps none", () => {
    const prop = startProp(["set mode room", DEAL]);
    const events = [...win(prop), ...prop.run(12_000)];
    expect([soundsOf(events).at(-1), linesOf(events, "best")]).toEqual(["solved", []]);
  });
});

describe("rule sets", () => {
  test("a random one follows from the seed, and changes no deal", () => {
    const prop = startProp();
    const deal = () => linesOf(prop.run({ send: "reset 42" }, 200), "game")[0];
    const usual = deal();
    prop.ask("set rule-set random");
    expect(deal()).toMatchObject({
      colors: usual.colors,
      flashes: usual.flashes,
      ruleSet: ruleSetFrom(42),
    });
  });

  test("the waiting prop says and blinks it, from power-on, and keeps its colors", () => {
    const prop = startProp(["set rule-set 7"]);
    const events = prop.run({ power: "off" }, 500, { power: "on" }, 8500);
    expect(blinksOf(events, "stumble")).toBe(7);
    expect(soundsOf([...events, ...prop.run(20_000)])).toEqual(["ruleset", "n7"]);
    expect(
      new Set(
        ledsOf(events)
          .slice(1)
          .map((leds) => `${leds.up}`),
      ).size,
    ).toBe(1);
  });

  test("it is said as soon as the player is up", () => {
    const prop = startProp(["set rule-set 12"]);
    expect(soundsOf(prop.run({ power: "off" }, 500, { power: "on" }, 5500))).toContain("ruleset");
  });

  test("a room keeps its set through a power cut, and takes no random one", () => {
    const prop = startProp(["set rule-set random", "set mode room"]);
    expect(prop.ask("settings")["rule-set"]).toBe(1);
    expect(prop.ask("set rule-set random").message).toContain("only a tabletop");
    prop.run(
      { send: "set rule-set 12" },
      { send: DEAL },
      { send: "set rule-set 3" },
      500,
      POWER_CYCLE,
    );
    prop.run({ send: "shuffle GYBR" }, 100, "stumble", 600);
    // Set 1 has left, which set 12 renames to up.
    expect(prop.ask("hint")).toMatchObject({
      button: "up",
      reason: expect.stringContaining("set 12"),
    });
  });
});

describe("sleep", () => {
  function asleepInStage2() {
    const prop = startProp([DEAL]);
    prop.run("stumble", 600, "left", 10 * MINUTE_MS - 2000);
    expect(prop.status().state).toBe("playing");
    expect(isDark(ledsOf(prop.run(3000)).at(-1))).toBe(true);
    return prop;
  }

  test("is dark and silent, and stops the clock", () => {
    const prop = asleepInStage2();
    const before = prop.status();
    const probes = [];
    prop.bench.onProbe((probe) => probe.probe === "frame" && probes.push(probe));
    expect([prop.run(60 * MINUTE_MS), probes]).toEqual([[], []]);
    expect(prop.status()).toMatchObject({
      state: "asleep",
      phase: "ready",
      seconds: before.seconds,
    });
  });

  test.each([["stumble"], ["up"], [{ send: "press stumble" }]])(
    "%j wakes it, and counts for nothing",
    (step) => {
      const prop = asleepInStage2();
      expect(pressesOf(prop.run(step, 500))).toEqual([expect.stringContaining("ignored")]);
      expect(prop.status()).toMatchObject({ state: "waiting", stage: 2, strikes: 0 });
      prop.run(9 * MINUTE_MS);
      expect(prop.status().state).toBe("waiting");
    },
  );

  test("only a command that acts on the game wakes it", () => {
    const prop = startProp(["set sleep 1"]);
    const stateAfter = (line) => (prop.run(62_000), prop.ask(line), prop.status().state);
    for (const line of ["hint", "position", "settings", "result", "help", "set volume 9"])
      expect(stateAfter(line), line).toBe("asleep");
    for (const line of ["reset", "skip", "say up", "enable", "assist language de", "set sleep 1"])
      expect(stateAfter(line), line).toBe("dealt");
    expect(stateAfter("solve")).toBe("solved");
    expect(stateAfter("set mode room")).toBe("solved");
  });

  test.each([["set mode room"], ["set sleep off"], ["set time-limit 3600"]])(
    "never after `%s`",
    (line) => {
      const prop = startProp([line, "reset"]);
      expect(linesOf(prop.run("stumble", 30 * MINUTE_MS), "asleep")).toEqual([]);
    },
  );
});
