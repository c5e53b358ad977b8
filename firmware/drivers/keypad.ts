// Several buttons as one stream of presses, in the order of their edges.
import type { Keypad } from "../runtime/devices.ts";
import { DebouncedKey } from "./button.ts";

/** Presses of one button that are this close, and come to nothing, are one run. */
const RUN_GAP_MS = 1000;
/** A run is chatter when it has this many presses, or has gone on for this long. */
const MAX_RUN_PRESSES = 40;
const MAX_RUN_MS = 8000;

export function openKeypad(pins: readonly Pin[], sampleAfterMs: number): Keypad {
  const presses: { key: DebouncedKey; atMs: number }[] = [];
  const runs = pins.map(() => ({ presses: 0, firstMs: 0, lastMs: 0 }));

  function counted(key: DebouncedKey, atMs: number): void {
    // Each is delivered within a few turns, so there are no more than Espruino queues edges.
    presses.push({ key, atMs });
    setTimeout(deliverOldest, 0);
  }

  const keys = pins.map((pin) => new DebouncedKey(pin, sampleAfterMs, counted));

  function deliverOldest(): void {
    const press = presses.sort((a, b) => a.atMs - b.atMs)[0];
    // After a stall, a button that is still down may have closed before one that came and went.
    if (keys.some((key) => key.mayPrecede(press.atMs))) {
      setTimeout(deliverOldest, 0);
      return;
    }
    presses.shift();
    const index = keys.indexOf(press.key);
    const run = runs[index];
    if (keypad.listener(index, press.atMs) || press.atMs - run.lastMs >= RUN_GAP_MS)
      run.presses = 0;
    if (!run.presses++) run.firstMs = press.atMs;
    run.lastMs = press.atMs;
    if (run.presses > MAX_RUN_PRESSES || run.lastMs - run.firstMs > MAX_RUN_MS) press.key.mask();
  }

  const keypad = {
    buttons: keys as Keypad["buttons"],
    mayPrecede: (atMs) =>
      presses.some((press) => press.atMs < atMs) || keys.some((key) => key.mayPrecede(atMs)),
  } as Keypad;
  return keypad;
}
