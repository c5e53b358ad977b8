/** Whether each turn of the loop polls a socket in script. On other boards the build drops this. */
export let isPolling = false;

export function notePolling(): void {
  isPolling = true;
}

/** How fast `getTime` and Espruino's timers run. A Pico has no clock crystal, and may be 10% out. */
export let clockRate = 1;
/** Until this time, the rate was taken to be 1. */
let measuredTime = 0;
let lastTime = 0;
let lastMs = 0;

/** True ms, which never go back. `getTime` does, once, as an Espruino WiFi starts its crystal. */
export function nowMs(): number {
  const time = getTime();
  if (time > lastTime) lastMs += ((time - lastTime) * 1000) / clockRate;
  lastTime = time;
  return lastMs;
}

/** Turns a difference between two of Espruino's times into true ms. */
export function spanMs(seconds: number): number {
  return (seconds * 1000) / clockRate;
}

/** What `nowMs` was at an edge's time. */
export function msAt(time: number): number {
  // At the new rate, an older edge could change places with one that was dated at the old.
  const earlyS = time < measuredTime ? measuredTime - time : 0;
  return nowMs() + spanMs(time + earlyS - lastTime) - earlyS * 1000;
}

export function setClockRate(rate: number): void {
  nowMs();
  if (clockRate === 1) measuredTime = lastTime;
  clockRate = rate;
}

/** At most one thing waits on a timer: starting it again drops what was waiting. */
export interface Timer {
  /** Espruino reuses ids, so clearing a spent one would cancel a stranger. This is 0 once spent. */
  id: number;
}

/** A record, since an instance of a class takes twice the memory. */
export function newTimer(): Timer {
  return { id: 0 };
}

function fire(timer: Timer, then: () => void): void {
  timer.id = 0;
  then();
}

/** A delay of 0 or less runs `then` in the next turn of the event loop. */
export function startTimer(timer: Timer, delayMs: number, then: () => void): void {
  if (timer.id) clearTimeout(timer.id);
  timer.id = setTimeout(fire, delayMs * clockRate, timer, then);
}

export function cancelTimer(timer: Timer): void {
  if (timer.id) clearTimeout(timer.id);
  timer.id = 0;
}
