// The time of day can step, and a Raspberry Pi starts with the one that it stopped with. So no age
// is worked out from it.
import { uptime } from "node:os";

/** macOS counts in whole seconds. */
export const STEADY_GRAIN_MS = 1000;

/** Unlike `performance.now()`, it runs on while the computer sleeps. Good for this run only. */
export function steadyMs(): number {
  return uptime() * 1000;
}
