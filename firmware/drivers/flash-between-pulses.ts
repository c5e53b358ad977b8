// On an ESP32 the timer that ends a pulse interrupts even flash work, and its handler is in flash,
// so the chip would reset: targets/esp32/rtosutil.c in Espruino's source.
import { pinTimerDueAtS } from "./output.ts";

// The longest in the datasheets of the usual flash chips, such as the W25Q32. A write is up to 1 KB.
const ERASE_S = 0.4;
const WRITE_S = 0.015;
/** A read, and what the timer may be out by. */
const BRIEF_S = 0.002;

function awaitPulses(workS: number): void {
  let nowS: number;
  const isInTheWay = (dueS: number): boolean =>
    dueS > nowS - BRIEF_S && dueS < nowS + workS + BRIEF_S;
  do nowS = getTime();
  while (Object.values(pinTimerDueAtS).some(isInTheWay));
}

function between(workS: number, name: string, first: unknown, second: unknown): unknown {
  awaitPulses(workS);
  const flash = require("Flash") as unknown as Record<string, (...given: unknown[]) => unknown>;
  return flash[name](first, second);
}

/** Each call waits for any pulse that could end while it works. */
export function flashBetweenPulses(): typeof Flash {
  return {
    read: between.bind(null, BRIEF_S, "read"),
    write: between.bind(null, WRITE_S, "write"),
    erasePage: between.bind(null, ERASE_S, "erasePage"),
    getPage: require("Flash").getPage,
  } as typeof Flash;
}
