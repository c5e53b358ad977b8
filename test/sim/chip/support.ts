import { onTestFinished } from "vitest";
import type { BoardName } from "../../../firmware/boards/index.ts";
import { Clock } from "../../../sim/board/clock.ts";
import { loadLibrary } from "../../../sim/chip/cpu/library.ts";
import { imagePathOf } from "../../../sim/chip/models.ts";
import { createBench, type NewBenchOptions } from "../../../sim/hil/targets/rig.ts";

/** Whether Unicorn and koffi are there. Under CI they have to be. */
export function hasUnicorn() {
  try {
    return Boolean(loadLibrary());
  } catch (error) {
    if (process.env.CI === "true") throw error;
    return false;
  }
}

export const hasChip = (board: BoardName) => Boolean(imagePathOf(board)) && hasUnicorn();

/** A clock, and a core's view of it that is never ahead. */
export function timeline() {
  const clock = new Clock();
  const time: any = {
    get nowMs() {
      return clock.nowMs;
    },
    at: (atMs, act) => clock.at(atMs, act),
    cancel: (alarm) => clock.cancel(alarm),
    effect: (act) => act(),
    block: (ms) => clock.advance(ms),
    halt: (then) => then?.(),
  };
  return { clock, time };
}

/** A chip that is closed when the test ends. */
export function openChip(options: NewBenchOptions) {
  const bench = createBench(options.emulator ? options : { target: "chip", ...options });
  onTestFinished(() => bench.close());
  return bench;
}
