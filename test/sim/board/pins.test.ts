import { describe, expect, test } from "vitest";
import { BOARDS } from "../../../firmware/boards/index.ts";
import { rig, STOPWATCH } from "./rig.ts";

const watching = (...pins: string[]) => `${STOPWATCH}
  for (const pin of ${JSON.stringify(pins)}) {
    pinMode(pin, "input_pullup");
    setWatch((e) => note({ pin, t: msOf(e.time), closed: !e.state }), pin, { repeat: true });
  }`;

describe("contacts", () => {
  test.each([
    [undefined, 0.3, 3],
    ["long-bounce", 8, 15],
  ] as const)("a tap with the fault %s bounces for up to %d to %d ms", (fault, least, most) => {
    const board = rig(watching("B3"));
    if (fault) board.run({ fault });
    const bounces = Array.from({ length: 50 }, () => {
      const startMs = board.bench.nowMs;
      const edges = board.run({ tap: "up" }).notes.splice(0);
      expect(board.bench.nowMs).toBe(startMs + 100);
      expect(edges.at(-1).closed).toBe(false);
      const settled = edges.findLast(({ t }) => t < startMs + 50);
      expect(settled.closed).toBe(true);
      return settled.t - startMs;
    });
    expect(Math.max(...bounces)).toBeGreaterThan(least);
    expect(Math.max(...bounces)).toBeLessThanOrEqual(most);
  });

  test("spikes last under 1 ms, and stop when repaired", () => {
    const board = rig(watching("B3", "A6")).run({ fault: "spikes" }, 60_000, { repair: "spikes" });
    const edges = board.run(1).notes.splice(0);
    const widths = edges.flatMap(({ closed, t }, at) => (closed ? [edges[at + 1].t - t] : []));
    expect(widths.length).toBeGreaterThan(40);
    expect(Math.max(...widths)).toBeLessThan(1);
    expect(board.run(10_000).notes).toEqual([]);
  });

  test.each([
    ["a touch", [{ hold: { button: "up", for: 0.7 } }, 10]],
    ["spikes", [{ fault: "spikes" }, 20_000]],
  ] as const)("a read late in a callback finds %s over", (_, steps) => {
    const program = `pinMode("B3", "input_pullup");
      setWatch(() => { getTime(); note(digitalRead("B3")); }, "B3", { repeat: true, edge: -1 });`;
    const { notes } = rig(program, { instant: false }).run(...steps);
    expect(new Set(notes)).toEqual(new Set([1]));
  });

  test("a stuck button stays closed, a dead one open, and a chattering one does neither", () => {
    const edges = (fault: "stuck-up" | "dead-up" | "chatter-up") =>
      rig(watching("B3")).run({ fault }, { tap: "up" }, 1000).notes;
    expect(edges("stuck-up")).toEqual([{ pin: "B3", t: 0, closed: true }]);
    expect(edges("dead-up")).toEqual([]);
    expect(edges("chatter-up").length).toBeGreaterThan(27);
  });

  test("swapped wires bring left to right's pin", () => {
    const board = rig(watching("B4", "B5")).run({ fault: "swapped-buttons" }, { close: "left" });
    expect(board.notes).toEqual([{ pin: "B5", t: 0, closed: true }]);
  });
});

describe("watches", () => {
  test("keep to their edge, and fire once unless told to repeat", () => {
    const { notes } = rig(`pinMode("B3", "input_pullup");
      setWatch(() => note("once"), "B3", { edge: "falling" });
      setWatch(() => note("rise"), "B3", { edge: "rising", repeat: true });`).run(
      ...[1, 2].flatMap(() => [{ close: "up" }, { open: "up" }] as const),
    );
    expect(notes).toEqual(["once", "rise", "rise"]);
  });

  test("cannot share a pin number on STM32", () => {
    const board = rig(`note(setWatch(note, "A1")); note(setWatch(note, "B1"));`);
    expect(board.notes).toEqual([1, undefined]);
    expect(board.crashes()).toEqual(["Misuse: B1 cannot be watched: A1 has its interrupt line"]);
  });

  test("refuse to clear an id that is not in use", () => {
    expect(rig("clearWatch(3)").crashes()).toEqual(["Uncaught Error: Unknown Watch 3"]);
  });

  test("see the program pull its own line low, on ESP32 only if the mode is set last", () => {
    const pull = (pin: string, board: "pico" | "esp32", modeFirst: boolean) => {
      const mode = `digitalWrite("${pin}", 1); pinMode("${pin}", "opendrain_pullup");`;
      const watch = `setWatch((edge) => note(edge.state), "${pin}");`;
      const setUp = `pinMode("${pin}", "input_pullup"); ${modeFirst ? mode + watch : watch + mode}`;
      return rig(`${setUp} digitalWrite("${pin}", 0);`, { board }).notes;
    };
    expect(pull("B3", "pico", true)).toEqual([false]);
    expect(pull("D13", "esp32", true)).toEqual([]);
    expect(pull("D13", "esp32", false)).toEqual([false]);
  });
});

describe("outputs", () => {
  const wiredTo = (board: "pico" | "esp32", pin: string, activeHigh: boolean) => {
    const { wiring } = BOARDS[board];
    const outputs = { ...wiring.outputs, solved: { pin, activeHigh } };
    return { board, wiring: { ...wiring, outputs } };
  };
  const changes = (board: ReturnType<typeof rig>) => board.all("output").map(({ on }) => on);

  test("fall back to their resistor in a reset", () => {
    const board = rig(`digitalWrite("B14", 1); setTimeout(E.reboot, 50);`).run(160);
    expect(board.all("output").map(({ t, on }) => [t, on])).toEqual([
      [0, true],
      [50, false],
      [150, true],
    ]);
  });

  test("glitch when an active-low pin is made an output before it is written", () => {
    const activeLow = wiredTo("pico", "B14", false);
    const [mode, write] = [`pinMode("B14", "output");`, `digitalWrite("B14", 1);`];
    expect(changes(rig(mode + write, activeLow))).toEqual([true, false]);
    expect(changes(rig(write + mode, activeLow))).toEqual([]);
  });

  test("glitch on a pin that the ESP32 pulls up as it boots", () => {
    const board = rig(`digitalWrite("D15", 0);`, wiredTo("esp32", "D15", true));
    expect(changes(board)).toEqual([true, false]);
  });

  test("driving a closed button's line high is a short circuit", () => {
    expect(rig(`digitalWrite("B3", 1);`).run({ close: "up" }).crashes()).toEqual([
      "Misuse: B3 drives against up",
    ]);
  });

  test("wiring that names a pin twice, or one that is not there, is refused", () => {
    expect(() => rig("", wiredTo("pico", "B3", true))).toThrow("both wired to B3");
    expect(() => rig("", wiredTo("pico", "D9", true))).toThrow("D9");
  });
});

describe("LEDs", () => {
  const write = (bytes: number[], pin = "B15") =>
    `require("neopixel").write(new Pin("${pin}"), E.toString(${JSON.stringify(bytes)}));`;

  test("take green first, report only changes, and go dark without power", () => {
    const board = rig(write([1, 2, 3, 4, 5, 6]).repeat(2)).run({ power: "off" });
    expect(board.all("leds").map(({ up, left, right }) => [up, left, right].join(" "))).toEqual([
      "2,1,3 5,4,6 0,0,0",
      "0,0,0 0,0,0 0,0,0",
    ]);
  });

  test("of another order show other colors", () => {
    const board = rig(write([1, 2, 3])).run({ fault: "leds-color-order" });
    expect(board.bench.inspect().lights.up).toEqual([1, 2, 3]);
  });

  test("follow a maker's order and count", () => {
    const pixels = { pin: "A7", order: "BRG", perButton: 2 } as const;
    const wiring = { ...BOARDS.pico.wiring, pixels, inputs: { reset: "A6", disable: "A5" } };
    const board = rig(write([1, 2, 3, 1, 2, 3, 9, 0, 0, 9, 0, 0], "A7"), { wiring });
    expect(board.bench.inspect().lights).toMatchObject({ up: [2, 3, 1], left: [0, 0, 9] });
  });

  test("need a MOSI pin, the wired one, and whole LEDs", () => {
    expect(rig(write([1, 2, 3], "B14")).crashes()[0]).toContain("No suitable SPI");
    expect(rig(write([1, 2])).crashes()[0]).toContain("multiple of 3");
    expect(rig(write([1, 2, 3], "A7")).events).toEqual([]);
  });
});
