// What staff can do for a team, the warnings before a limit, and the results that the prop keeps.
import { describe, expect, test } from "vitest";
import CLIP_MS from "../../hardware/voice/durations.json" with { type: "json" };
import {
  DEAL,
  POWER_CYCLE,
  ledsOf,
  linesOf,
  outputsOf,
  soundsOf,
  startProp,
  times,
} from "./prop.ts";

const ROOM = "set mode room";
const STRIKE = ["stumble", 500, "stumble", 1500];

test("forgive takes back a strike, and a game that failed by strikes waits at its stage", () => {
  const prop = startProp([ROOM, "set strike-limit 2", DEAL]);
  expect(prop.ask("forgive").message).toBe("the game has not started");
  prop.run("stumble", 500);
  expect(prop.ask("forgive").message).toBe("there is no strike to forgive");
  prop.run("left", 500, "stumble", 1500, STRIKE);
  expect(prop.status().phase).toBe("failed");
  prop.ask("forgive");
  prop.run(POWER_CYCLE);
  expect(prop.status()).toMatchObject({
    state: "waiting",
    stage: 2,
    strikes: 1,
    forgiven: 1,
    result: null,
  });
  expect(linesOf(prop.log, "helped")).toMatchObject([{ how: "forgive", strikes: 1 }]);
});

test("forgive and addtime leave a stage in play as it is", () => {
  const prop = startProp([ROOM, "set time-limit 100", DEAL]);
  prop.run(STRIKE, "stumble", 500);
  const before = prop.ask("position");
  prop.run({ send: "forgive\naddtime 60" }, 200);
  expect(prop.ask("position")).toEqual({ ...before, strikes: 0 });
  expect(prop.status()).toMatchObject({ state: "playing", timeLimit: 160, addedSeconds: 60 });
});

test("skip waits at the next stage with no strike, and never opens the lock", () => {
  const prop = startProp([ROOM, DEAL]);
  prop.run("stumble", 500, { send: "skip" }, 100, POWER_CYCLE);
  expect(prop.status()).toMatchObject({
    state: "waiting",
    stage: 2,
    strikes: 0,
    skipped: 1,
    colors: "RYGB",
  });
  expect(prop.ask("skip").message).toBe("this is the last stage");
  expect(outputsOf(prop.log)).toEqual([]);
});

test("addtime brings back a game that failed by time, and no other", () => {
  const prop = startProp([ROOM, DEAL]);
  expect(prop.ask("addtime 60").message).toBe("this game has no time limit");
  prop.run({ send: "set time-limit 20\nreset" }, 200, "stumble", 30_000);
  expect(prop.ask("addtime 14400").message).toBe("a game lasts at most 14400 seconds");
  expect(prop.ask("addtime 1:00").message).toMatch(/whole number from 1 to 14400, not "1:00"/);
  prop.run({ send: "addtime 60" }, 100, POWER_CYCLE);
  expect(prop.status()).toMatchObject({ state: "waiting", timeLimit: 80, result: null });
  expect(linesOf(prop.run(60_000), "failed")).toMatchObject([{ by: "time", seconds: 80 }]);

  prop.run({ send: "set strike-limit 1\nreset" }, 200, STRIKE, { send: "addtime 5" }, 100);
  expect(prop.status()).toMatchObject({ state: "failed", result: "strikes" });
});

test("say waits for the end of a round, whenever it is sent", () => {
  for (let delayMs = 0; delayMs < 5000; delayMs += 330) {
    const prop = startProp([DEAL, "skip"]);
    const events = prop.run("stumble", delayMs, { send: "say passed" }, 12_000);
    expect(soundsOf(events).join(" ")).toMatch(/^stumble( up right)* passed( up right)+( up)?$/);
    const sounds = events.filter(({ event }) => event === "sound");
    const cut = sounds.filter((sound, i) => sounds[i + 1]?.t - sound.t < CLIP_MS[sound.clip] - 1);
    expect(cut).toEqual([]);
  }
});

test("say is refused when it could not be heard", () => {
  const prop = startProp();
  expect(prop.ask("say hello").message).toMatch(/^"hello" is not one of up, /);
  expect(
    linesOf(prop.run({ send: "say resumed\n".repeat(9) }, 500), "error").length,
  ).toBeGreaterThan(2);
  prop.run({ fault: "player-missing" }, 60_000);
  expect(prop.ask("say up").message).toMatch(/player is not working/);
});

test("an optional clip that the card lacks is no fault", () => {
  const prop = startProp(["say nudge6", "solve"]);
  expect(linesOf(prop.run(60_000), "fault")).toEqual([]);
});

test("auto-reset deals a new game after a failure, and never after a solve", () => {
  const prop = startProp([ROOM, "set auto-reset 10", "set strike-limit 1", DEAL]);
  expect(linesOf(prop.run(STRIKE, 8000), "game")).toEqual([]);
  expect(linesOf(prop.run(2000), "game")).toHaveLength(1);
  expect(linesOf(prop.run({ send: "solve" }, 60_000), "game")).toEqual([]);
});

describe("warnings", () => {
  const isYellow = ({ stumble: [red, , blue] }) => red > 100 && blue === 0;

  test("come at a minute and at ten seconds, by light too, and hide no flash", () => {
    const prop = startProp(["set time-limit 90", DEAL, "skip"]);
    const startMs = prop.bench.nowMs;
    const events = prop.run("stumble", 89_000);
    const lit = ledsOf(events).filter((e, i, all) => isYellow(e) && !isYellow(all[i - 1]));
    expect(lit.map(({ t }) => Math.floor((t - startMs) / 1000))).toEqual([30, 80]);
    expect(soundsOf(events).join(" ")).toMatch(
      /^stumble( up right)+ minute( up right)+ seconds( up right)*( up)?$/,
    );
  });

  test("come before the last strike", () => {
    const prop = startProp(["set strike-limit 3", DEAL]);
    expect(linesOf(prop.run(STRIKE, 3000), "warning")).toEqual([]);
    const events = prop.run(STRIKE, 3000);
    expect(soundsOf(events).slice(-2)).toEqual(["strike", "laststrike"]);
    expect(ledsOf(events).some(isYellow)).toBe(true);
  });
});

describe("result", () => {
  test("gives the true figures of games that nobody watched, through a power cut", () => {
    const prop = startProp([ROOM, DEAL]);
    prop.run("stumble", 500, "up", 17_500, { send: "solve\nreset\nreset" }, 500, "stumble", 18_000);
    prop.run({ send: "reset" }, 5000);
    expect(prop.ask("result 2")).toMatchObject({ game: 4, result: "reset", seconds: 18, ago: 5 });
    prop.run(POWER_CYCLE);
    expect(prop.ask("result")).toMatchObject({
      game: 2,
      result: "override",
      seconds: 18,
      strikes: 1,
      struck: [{ stage: 1, rule: "table" }],
      mode: "room",
      opened: true,
      ago: null,
    });
    expect(prop.ask("result 4")).toEqual({ type: "result", game: null });
  });

  test("keeps eight games, and the current one once it has ended", () => {
    const prop = startProp([ROOM]);
    prop.run(times(12, [{ send: "solve\nreset" }, 300]), { send: "solve" }, 100, POWER_CYCLE);
    const games = [];
    for (let game = 0; (game = prop.ask(`result ${game}`).game);) games.push(game);
    expect(games).toEqual([5, 6, 7, 8, 9, 10, 11, 12, 13]);
  });
});
