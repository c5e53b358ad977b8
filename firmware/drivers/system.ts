// The chip itself: its identity, its watchdog, and ways to stop.
import type { System } from "../runtime/devices.ts";
import { nowMs } from "../runtime/time.ts";

const MAX_CRASH_LENGTH = 80;

/** On Espruino, only an Error has a `stack`. */
type Thrown = { readonly stack: string };

export function openSystem(watchdogSeconds: number): System {
  E.enableWatchdog(watchdogSeconds, false);
  return {
    id: E.CRC32(getSerial()),
    randomSeed: (salt) => E.CRC32([getSerial(), salt, E.hwRand(), Math.floor(nowMs())].join()),
    kickWatchdog: E.kickWatchdog,
    onCrash: (listener) =>
      process.on("uncaughtException", (error) =>
        listener(
          String(error).slice(0, MAX_CRASH_LENGTH).trim() +
            // host/crash/code.ts explains this code. The build puts its own name for the zeros.
            (error && (error as Thrown).stack
              ? ` @000000:${E.CRC32("" + (error as Thrown).stack.split("\n").slice(1, 3))}`
              : ""),
        ),
      ),
    halt() {
      clearTimeout();
      clearWatch();
      process.removeAllListeners("uncaughtException");
      // A watchdog cannot be stopped, so Espruino has to feed it, or it would cut an upload short.
      E.enableWatchdog(watchdogSeconds, true);
    },
    reboot(afterMs) {
      setTimeout(() => E.reboot(), afterMs);
    },
  };
}
