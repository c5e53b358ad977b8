// On an ESP32 the timer that ends a pulse interrupts even flash work, and its handler is in flash,
// so the chip would reset: targets/esp32/rtosutil.c in Espruino's source.
import { pinTimerDueAtS } from "./output.ts";

// Assumed to be the longest that each takes, with a margin for the timer. A write is up to 1 KB.
const ERASE_S = 0.4;
const WRITE_S = 0.017;
export const READ_S = 0.004;
const TIMER_LATE_S = 0.002;

/** Waits for any pulse that would end during the work. */
export function flashFor(workS: number): typeof Flash {
  let nowS: number;
  const isInTheWay = (dueS: number): boolean => dueS > nowS - TIMER_LATE_S && dueS < nowS + workS;
  do nowS = getTime();
  while (Object.values(pinTimerDueAtS).some(isInTheWay));
  return require("Flash");
}

export function flashBetweenPulses(): typeof Flash {
  return {
    read: (bytes, address) => flashFor(READ_S).read(bytes, address),
    write: (bytes, address) => flashFor(WRITE_S).write(bytes, address),
    erasePage: (address) => flashFor(ERASE_S).erasePage(address),
    getPage: require("Flash").getPage,
  } as typeof Flash;
}
