import { describe, expect, test } from "vitest";
import { messagesIn } from "../../sim/hil/index.ts";
import { releaseFlash } from "../host/support/releases.ts";
import { POWER_CYCLE, hold, linesOf, outputsOf, startProp } from "./prop.ts";

const ROOM = ["set mode room", "assist colorblind on"];
const AS_BEFORE = { state: "dealt", started: false, result: null, colorblind: true };
const SHUT = { opened: false, unlocked: false, lockTest: false };
const outputTimesOf = (events) => events.filter((e) => e.event === "output").map(({ t }) => t);

test.each([
  ["solve test", 300],
  ["solve test 1", 1],
  ["SOLVE  Test 300", 300],
])("`%s` holds the lock for %i s, with no host, and is no solve", (send, seconds) => {
  const prop = startProp(ROOM);
  const { game } = prop.status();
  const begun = prop.run({ send }, 100);
  expect(prop.status()).toMatchObject({
    ...{ state: "locktest", phase: "ready", result: null, game },
    ...{ lockTest: true, unlocked: true, opened: false },
  });
  prop.run({ fault: "usb-unplugged" }, seconds * 1000 + 500, { repair: "usb-unplugged" }, 100);
  const [openedAtMs, shutAtMs, ...more] = outputTimesOf(prop.log);
  expect([(shutAtMs - openedAtMs) / 1000, more]).toEqual([expect.closeTo(seconds, 1), []]);
  expect(messagesIn(begun)).toMatchObject([{ type: "locktest", on: true }, { type: "ok" }]);
  expect(prop.status()).toMatchObject({ ...AS_BEFORE, ...SHUT, game });
  expect(prop.ask("result").game).toBeNull();
});

test.each([
  [POWER_CYCLE],
  [[{ fault: "exception" }, 3000]],
  [[{ fault: "hang" }, 12_000]],
  [[{ send: "reboot" }, 3000]],
  [[{ send: "solve test off" }]],
  [[{ send: "reset" }]],
  [hold("reset", 120)],
  [[{ send: "disable\nenable" }]],
  [[{ send: "test on\ntest off" }]],
  [[{ send: "set lock pulse" }]],
  [[{ send: "set mode tabletop" }]],
])("%j ends it for good, with the aids as they were", (steps) => {
  const prop = startProp([...ROOM, "solve test"], { mayCrash: true });
  expect(outputsOf(prop.run(steps, 5000))).toEqual(["solved off"]);
  expect(prop.status()).toMatchObject({ ...AS_BEFORE, ...SHUT });
});

test("a real solve during it is a real solve, and stays open", () => {
  const prop = startProp([...ROOM, "solve test 2"]);
  const events = prop.run({ send: "solve" }, 5000);
  expect([linesOf(events, "opened").length, outputsOf(prop.log)]).toEqual([1, ["solved on"]]);
  prop.run(POWER_CYCLE);
  expect(prop.status()).toMatchObject({ opened: true, unlocked: true, lockTest: false });
});

test("presses do not begin the game, and a tabletop's lock stays shut", () => {
  const prop = startProp(["solve test 5"]);
  prop.run("stumble", hold("stumble", 3500), 2000);
  expect([prop.status().started, outputsOf(prop.log)]).toEqual([false, []]);
});

describe("with a solenoid that has to rest", () => {
  const waiting = () => {
    const prop = startProp([...ROOM, "set lock pulse"]);
    prop.run({ power: "off" }, { power: "on" }, 500, { send: "solve test 1" }, 100);
    return prop;
  };

  test("it waits, and fires once", () => {
    const prop = waiting();
    expect(outputsOf(prop.run(10_000))).toEqual(["solved on", "solved off"]);
    expect(prop.status()).toMatchObject({ ...AS_BEFORE, ...SHUT });
  });

  test("it owes nothing after a power cut", () => {
    expect(outputsOf(waiting().run(POWER_CYCLE, 10_000))).toEqual([]);
  });
});

test.each([
  [["press stumble"], "solve test", "a lock test needs a new game: reset first"],
  [["solve"], "solve test", "a lock test needs a new game: reset first"],
  [[], "solve test 0", 'a lock test is a whole number from 1 to 300, not "0"'],
  [[], "solve test 301", 'a lock test is a whole number from 1 to 300, not "301"'],
  [[], "solve 3", '"3" is not one of test'],
  [["solve test"], "skip", "a lock test is running"],
])("after %j, `%s` is refused", (before, line, message) => {
  const prop = startProp(before);
  expect(prop.ask(line)).toEqual({ type: "error", message });
});

describe("over what firmware 0.2.0 stored", () => {
  const startOver = (name) => startProp([], { memory: releaseFlash(2, name), bootMs: 10_000 });

  test("a lock test is not resumed", () => {
    const prop = startOver("pico-lock-test");
    expect(prop.status()).toMatchObject({ ...AS_BEFORE, ...SHUT });
    expect(outputsOf(prop.log)).toEqual([]);
  });

  test("a solve whose pulse was waiting owes nothing", () => {
    const prop = startOver("pico-pulse-waiting");
    expect(prop.status()).toMatchObject({ phase: "solved", opened: false });
    expect(outputsOf(prop.log)).toEqual([]);
  });
});
