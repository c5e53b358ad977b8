// A chip reads a pin's level when it gets to the interrupt, so it can miss a brief opening.
import { expect, onTestFinished, test, vi } from "vitest";
import { DebouncedKey } from "../../firmware/drivers/button.ts";

type Edges = [isOpen: boolean, atMs: number][];

/** A key whose edges wait in Espruino's queue until `deliver`. Its line is open, once it has begun. */
function queuedKey({ beginsDown = false } = {}) {
  let onEdge;
  const presses = [];
  const chip = { nowMs: 2000, isOpen: !beginsDown };
  vi.useFakeTimers();
  vi.stubGlobal("getTime", () => chip.nowMs / 1000).stubGlobal("pinMode", () => {});
  vi.stubGlobal("setWatch", (watcher) => (onEdge = watcher));
  onTestFinished(() => void vi.useRealTimers().unstubAllGlobals());
  const pin = { read: () => chip.isOpen };
  const key = new DebouncedKey(pin, 1, (_key, atMs) => presses.push(Math.round(atMs)));
  chip.isOpen = true;
  function deliver(edges: Edges) {
    for (const [state, atMs] of edges) onEdge({ state, time: atMs / 1000 });
    vi.runAllTimers();
    return presses;
  }
  return { key, deliver };
}

const pressesFrom = (edges: Edges) => queuedKey().deliver(edges);
const closure = (atMs: number, forMs: number): Edges => [
  [false, atMs],
  [true, atMs + forMs],
];

test("a waiting press counts although the first opening of its release was missed", () => {
  expect(
    pressesFrom([
      [false, 1000],
      [false, 1055],
      [true, 1055.5],
    ]),
  ).toEqual([1000]);
});

test("two spikes are still no press", () => {
  expect(
    pressesFrom([
      [false, 1000],
      [true, 1000.5],
      [false, 1055],
      [true, 1055.5],
    ]),
  ).toEqual([]);
});

test("a tick that sees a release before its edge does not make a press of the bounce", () => {
  const { key, deliver } = queuedKey({ beginsDown: true });
  key.tick();
  expect(deliver([[true, 1999], ...closure(2002, 2)])).toEqual([]);
});

test("nor does it lose a press that is queued behind that release", () => {
  const { key, deliver } = queuedKey({ beginsDown: true });
  key.tick();
  expect(deliver([[true, 1000], ...closure(1500, 60)])).toHaveLength(1);
});

test("a release whose edge was lost is made up for at the next tick", () => {
  const { key, deliver } = queuedKey({ beginsDown: true });
  key.tick();
  deliver([]);
  expect(deliver(closure(2100, 60))).toHaveLength(1);
});
