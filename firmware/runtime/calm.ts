// Espruino looks for edges once in each turn of its loop, and runs all that is due in between. On
// the Espruino WiFi a piece of the network's work takes up to 15 ms, so each gets a turn to itself.
import { isPolling, startTimer, type Timer } from "./time.ts";

const CALM_S = 0.0075;
/** Work does not wait for ever on a prop that is kept busy. */
const MAX_WAIT_S = 0.2;

/** Gives a function to ask once in each turn. It says yes if little has run since the last. */
export function waitForCalm(): () => boolean {
  let askedS = 0;
  let giveUpS = 0;
  return () => {
    const nowS = getTime();
    const isCalm = askedS > 0 && (nowS < askedS + CALM_S || nowS > giveUpS);
    if (!askedS) giveUpS = nowS + MAX_WAIT_S;
    askedS = nowS;
    return isCalm;
  };
}

/** Starts the timer. Where sockets are polled, `then` also waits for a calm turn, unless it is behind. */
export function startCalmly(
  timer: Timer,
  delayMs: number,
  then: () => void,
  isBehind?: boolean,
): void {
  if (!isPolling || isBehind) return startTimer(timer, delayMs, then);
  const isCalm = waitForCalm();
  startTimer(timer, delayMs, function look() {
    if (isCalm()) then();
    else startTimer(timer, 0, look);
  });
}
