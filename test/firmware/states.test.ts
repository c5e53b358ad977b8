import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { BOARD_NAMES } from "../../firmware/boards/index.ts";
import { STATE_NAMES } from "../../firmware/prop/messages.ts";
import { readBundle } from "../../sim/hil/index.ts";
import { published, startOnline } from "./networked-prop.ts";
import { DEAL, hold, ledsOf, linesOf, outputsOf, pressesOf, startProp } from "./prop.ts";

const ROOM = "set mode room";
const STRIKE = ["stumble", 500, "up"];

const WAYS_IN = {
  dealt: [],
  shuffling: [{ send: "press stumble" }, 20],
  playing: ["stumble", 500],
  struck: STRIKE,
  waiting: [...STRIKE, 1500],
  solved: [{ send: "solve" }, 50],
  failed: ["stumble", 101_000],
  disabled: [{ send: "disable" }, 50],
  selftest: [{ send: "selftest" }, 50],
};

function propIn(state) {
  const prop = startProp([ROOM, "set time-limit 100", DEAL]);
  prop.run(WAYS_IN[state]);
  return prop;
}

test.each(Object.keys(WAYS_IN))("status names the state %s", (state) => {
  expect(propIn(state).status().state).toBe(state);
});

test("the diagram in the docs has every state", () => {
  const diagram = /stateDiagram[^`]*/.exec(readFileSync("docs/architecture.md", "utf8"))![0];
  for (const state of STATE_NAMES) expect(diagram).toContain(state);
});

test.each([
  ["shuffling", "a game is in play: reset first"],
  ["playing", "a game is in play: reset first"],
  ["struck", "a game is in play: reset first"],
  ["waiting", "a game is in play: reset first"],
  ["disabled", "the prop is disabled"],
])("selftest is refused while %s", (state, message) => {
  const prop = propIn(state);
  expect(prop.ask("selftest")).toEqual({ type: "error", message });
  expect(linesOf(prop.log, "check")).toEqual([]);
});

test.each(["reset", "solve", "disable", "test on"])("%s ends a self-test for good", (command) => {
  const prop = propIn("selftest");
  prop.ask(command);
  expect(prop.status().state).not.toBe("selftest");
  expect(linesOf(prop.run(60_000), "check")).toEqual([]);
});

test.each(["set volume 9", "assist colorblind on"])(
  "%s keeps the self-test's pure colors",
  (line) => {
    const prop = startProp(["set colorblind on", "selftest", line]);
    while (linesOf(prop.run(500), "check").at(-1)?.step !== "color");
    const { up, left, right } = prop.bench.inspect().lights;
    expect([up, left, right].map(String)).toEqual(["130,0,0", "0,130,0", "0,0,130"]);
  },
);

test("a prop that has been told to stop takes no more commands", () => {
  const prop = startProp([ROOM]);
  prop.run({ send: "reboot\nsolve" }, 3000);
  expect(outputsOf(prop.log)).toEqual([]);
});

test("mashing through a stall costs one strike", () => {
  const prop = startProp([DEAL]);
  prop.run("stumble", 500, { fault: "host-not-reading" }, { send: "status\nstatus" }, 5, "up");
  for (let press = 0; press < 12; press++) prop.run("stumble", 300);
  prop.run({ repair: "host-not-reading" }, 3000);
  expect(prop.status()).toMatchObject({ state: "waiting", strikes: 1 });
});

test("a press made before a deal is not the new game's", () => {
  const prop = startProp([DEAL]);
  const events = prop.run({ close: "stumble" }, { send: "reset" }, 50, { open: "stumble" }, 500);
  expect(pressesOf(events)).toEqual(["stumble ignored"]);
});

test("a hold that began in one game deals no other", () => {
  const prop = startProp(["solve"]);
  prop.run({ close: "stumble" }, 1000, { send: "reset\nsolve" }, 100);
  expect(linesOf(prop.run(5000), "game")).toEqual([]);
  expect(linesOf(prop.run({ open: "stumble" }, 100, hold("stumble", 3100)), "game")).toHaveLength(
    1,
  );
});

describe.each(BOARD_NAMES)("a throw as the %s boots", (board) => {
  test.each([
    ["the drivers open", 'setWatch = () => { throw "no watch"; };', "no watch"],
    [
      "the journal loads",
      'require("Flash").read = E.memoryArea = () => { throw "no flash"; };',
      "no flash",
    ],
  ])("while %s is reported, and leaves the port to Espruino", (_, sabotage, message) => {
    const prop = startProp([], { board, bundle: sabotage + readBundle(board), mayCrash: true });
    expect(linesOf(prop.log, "crash")).toMatchObject([{ message }]);
    expect(prop.bench.inspect()).toMatchObject({ boots: 1, console: expect.any(String) });
    expect(linesOf(prop.run(21_000), "crash")).toHaveLength(2);
    expect([outputsOf(prop.log), ledsOf(prop.log)]).toEqual([[], []]);
  });
});

test("a time limit that runs out as the disable input closes leaves it dark, and says both", () => {
  const prop = startProp(["set time-limit 5", DEAL, "press stumble"]);
  // The limit passes between two heartbeats, so the input is the first to notice it.
  const events = prop.run(4800, { close: "disable" }, 200);
  expect([linesOf(events, "failed").length, linesOf(events, "disabled").length]).toEqual([1, 1]);
  expect(ledsOf(events).at(-1).up).toEqual([0, 0, 0]);
});

test("the broker's state has the clock to the moment, and leaves the game for the machine to end", () => {
  const prop = startOnline("esp32", ["set time-limit 10", DEAL]);
  // The state is refreshed just after the limit has passed, and before the next heartbeat.
  const states = published(prop.run("stumble", 12_000), "state");
  expect(states.slice(-2)).toMatchObject([
    { phase: "playing", seconds: 10 },
    { phase: "failed", seconds: 10 },
  ]);
});
