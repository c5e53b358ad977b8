// Waits for one thing at a time. The answer to a wait that was given up on is dropped.
import { cancelTimer, newTimer, startTimer, type Timer } from "../../runtime/time.ts";

type Answer = (ok: boolean) => void;

export interface Waiter {
  readonly timer: Timer;
  count: number;
  /** Kept here, since a radio holds on to its last callbacks, and to all that they hold. */
  then: Answer | null;
}

export function newWaiter(): Waiter {
  return { timer: newTimer(), count: 0, then: null };
}

export function giveUp(waiter: Waiter): void {
  waiter.count++;
  waiter.then = null;
  cancelTimer(waiter.timer);
}

export function later(waiter: Waiter, delayMs: number, then: () => void): void {
  giveUp(waiter);
  startTimer(waiter.timer, delayMs, then);
}

function answered(waiter: Waiter, count: number, ok: boolean): void {
  if (count === waiter.count) later(waiter, 0, (waiter.then as Answer).bind(null, ok));
}

/** Runs `ask`, and then `then` once: with its answer, or with false after the limit or a throw. */
export function within(
  waiter: Waiter,
  limitMs: number,
  ask: (answer: Answer) => void,
  then: Answer,
): void {
  const answer = answered.bind(null, waiter, ++waiter.count);
  waiter.then = then;
  startTimer(waiter.timer, limitMs, () => answer(false));
  try {
    ask(answer);
  } catch (radioError) {
    answer(false);
  }
}
