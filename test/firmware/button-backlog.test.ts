// A chip reads a pin's level when it gets to the interrupt, so it can miss a brief opening.
import { expect, onTestFinished, test, vi } from "vitest";
import { DebouncedKey } from "../../firmware/drivers/button.ts";

/** The presses that these edges come to, if they all wait in Espruino's queue. */
function pressesFrom(edges: [isOpen: boolean, atMs: number][]) {
  let onEdge;
  const presses = [];
  vi.useFakeTimers();
  vi.stubGlobal("getTime", () => 2).stubGlobal("pinMode", () => {});
  vi.stubGlobal("setWatch", (watcher) => (onEdge = watcher));
  onTestFinished(() => void vi.useRealTimers().unstubAllGlobals());
  new DebouncedKey({ read: () => true }, 1, (_key, atMs) => presses.push(Math.round(atMs)));
  for (const [state, atMs] of edges) onEdge({ state, time: atMs / 1000 });
  vi.runAllTimers();
  return presses;
}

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
