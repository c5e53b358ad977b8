import { describe, expect, test } from "vitest";
import { DEAL, hold, linesOf, outputsOf, startProp, times } from "./prop.ts";

const SOLENOID = ["set mode room", "set lock pulse"];
const SOLVE = { send: "solve" };

/** The longest that the coil is on in any minute. */
function worstMinuteMs(log) {
  const edges = log.filter((event) => event.event === "output" && event.name === "solved");
  const pulses = edges.flatMap((edge, i) => (edge.on ? [[edge.t, edges[i + 1]?.t ?? edge.t]] : []));
  const onMs = (fromMs) =>
    pulses.reduce(
      (sum, [on, off]) => sum + Math.max(0, Math.min(off, fromMs + 60_000) - Math.max(on, fromMs)),
      0,
    );
  return Math.max(...pulses.map(([on]) => onMs(on)));
}

test.each([
  ["solve", [SOLVE, 510]],
  ["reset and solve", [{ send: "reset\nsolve" }, 600]],
  ["solve and reboot", [SOLVE, 560, SOLVE, 560, { send: "reboot" }, 2100]],
  ["solve and a power cut", [SOLVE, 560, SOLVE, 3100, { power: "off" }, { power: "on" }, 200]],
  ["a change of mode", [{ send: "set mode tabletop\nset mode room\nsolve" }, 600]],
])("%s, over and over, has the coil on for at most 20% of any minute", (_, steps) => {
  const prop = startProp(SOLENOID);
  while (prop.bench.nowMs < 150_000) prop.run(steps, 1100 * Number(prop.bench.nowMs % 7 < 1));
  expect(worstMinuteMs(prop.log)).toBeLessThanOrEqual(12_000);
  expect(worstMinuteMs(prop.log)).toBeGreaterThan(0);
});

describe("a third pulse in a row", () => {
  function withPulseWaiting() {
    const prop = startProp(SOLENOID);
    for (let pulse = 0; pulse < 2; pulse++)
      expect(outputsOf(prop.run(SOLVE, 100, 1100))).toHaveLength(2);
    expect(outputsOf(prop.run({ send: "reset\nsolve" }, 100))).toEqual([]);
    return prop;
  }

  test("waits, and counts as opened only when it fires", () => {
    const prop = withPulseWaiting();
    expect(prop.status()).toMatchObject({ phase: "solved", opened: false });
    const events = prop.run(5000);
    expect(outputsOf(events)).toEqual(["solved on", "solved off"]);
    expect(linesOf(events, "opened")).toHaveLength(1);
    expect(prop.status().opened).toBe(true);
  });

  test.each([
    [[{ send: "reset" }]],
    [[{ send: "disable\nenable" }]],
    [[{ send: "set mode tabletop\nset mode room" }]],
    [[{ send: "set lock held" }]],
    [[{ send: "test on" }]],
    [hold("reset", 120)],
    [hold("disable", 120)],
  ])("is cancelled by %j", (steps) => {
    expect(outputsOf(withPulseWaiting().run(steps, 10_000))).toEqual([]);
  });
});

test("a tabletop solve that is repeated in a room opens once, and says so once", () => {
  const prop = startProp(["solve", "set mode room"]);
  expect(linesOf(prop.log, "opened")).toEqual([]);
  expect(linesOf(prop.run(times(3, [SOLVE, 200])), "opened")).toHaveLength(1);
});

describe("a command with conditions", () => {
  test("runs on the prop and the game that its sender saw", () => {
    const prop = startProp(["set mode room"]);
    const { id, game, uptime } = prop.status();
    expect(id).toMatch(/^[0-9a-f]{8}$/);
    expect(prop.ask(`IF game=${game} set name Iffy`).type).toBe("ok");
    expect(prop.status().name).toBe("Iffy");
    expect(prop.ask(`if id=${id},game=${game},before=${uptime + 5} solve`).type).toBe("ok");
    expect(outputsOf(prop.log)).toEqual(["solved on"]);
  });

  test.each([
    ["game=1", "that was meant for another game: this is game 2"],
    ["id=00000000", expect.stringMatching(/^that was meant for another prop/)],
    ["game=2,before=2", "that came too late"],
    ["game", 'game is a whole number from 0 to 4294967295, not ""'],
    ["gaem=2", '"gaem" is not one of game, stage, strikes, id, before'],
    ["game=2 if game=1", "usage: if CONDITIONS COMMAND"],
  ])("if %s is refused", (conditions, message) => {
    const prop = startProp(["set mode room", DEAL]);
    expect(prop.ask(`if ${conditions} solve`)).toEqual({ type: "error", message });
    expect(outputsOf(prop.log)).toEqual([]);
  });
});
