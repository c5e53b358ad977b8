import { describe, expect, test } from "vitest";
import { OWN_USB, rig, STOPWATCH } from "./rig.ts";

test("callbacks take time, so the edges of a bounce wait in line", () => {
  const program = `${STOPWATCH} pinMode("B3", "input_pullup");
    setWatch(() => note(ms()), "B3", { repeat: true });`;
  const board = rig(program, { instant: false }).run(10);
  board.run({ close: "up" }, 0.1, { open: "up" }, 0.1, { close: "up" }, 10);
  expect(board.notes).toEqual([10.5, 11.4, 12.3]);
});

test("a read sees the mode that the same callback has set", () => {
  const program = `pinMode("B3", "input_pullup"); note(digitalRead("B3"));`;
  expect(rig(program, { instant: false }).notes).toEqual([1]);
});

describe("a 5 ms timeout from a watch, while a 150 ms interval runs", () => {
  const TICK = `require("timer").add({ type: "SET", pin: "B2", value: 0, time: 2, interval: 2 });`;

  function delayMs(charger: boolean, setUp = "", board: "pico" | "esp32" = "pico") {
    const pin = board === "pico" ? "B3" : rig("", { board }).bench.wiring.buttons.up;
    const program = `${OWN_USB} ${STOPWATCH} ${setUp} setInterval(() => 0, 150);
      pinMode("${pin}", "input_pullup");
      setWatch(() => setTimeout(() => note(ms()), 5), "${pin}");`;
    return rig(program, { board, charger }).run(20, { close: "up" }, 500).notes[0] - 20;
  }

  test("waits for the next SysTick on a charger", () => expect(delayMs(true)).toBe(180));
  test("is on time with a USB host", () => expect(delayMs(false)).toBe(5));
  test("is on time with a repeating pin timer", () => expect(delayMs(true, TICK)).toBe(5));
  test("is on time on an ESP32", () => expect(delayMs(true, "", "esp32")).toBe(5));
});

describe("the pin timer", () => {
  const START = `const timer = require("timer"); digitalWrite("B14", 1);
    const add = () => timer.add({ type: "SET", pin: "B14", value: 0, time: 500 });`;
  const changes = (board) => board.all("output").map(({ t, on }) => [t, on]);

  test("sets its pin while the program hangs", () => {
    const board = rig(`${START} add(); setTimeout(note, 1);`).run({ fault: "hang" }, 1000);
    expect(changes(board).at(-1)).toEqual([500, false]);
  });

  test("drops a task that is removed, and frees its slot only at a second removal", () => {
    const board = rig(`${START} timer.remove(add()); note(timer.list());
      timer.remove(0); note(timer.list());`).run(1000);
    expect(changes(board)).toEqual([[0, true]]);
    expect(board.notes).toEqual([[{ id: 0 }], []]);
  });
});

test("a fast clock runs the timers early, and Espruino's measure of it comes slowly", () => {
  const board = rig(`${OWN_USB} setInterval(() => note(E.getRTCPrescaler(true)), 1100);`);
  board.run({ power: "off" }, { fault: "clock-fast" }, { power: "on" }, 8000);
  expect(board.notes).toHaveLength(8);
  expect(board.notes[1]).toBe(32000);
  expect(board.notes[7] / 32000).toBeCloseTo(1.1, 3);
});
