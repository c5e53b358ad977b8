// Staff try the lock. This is no solve, and nothing of it is stored, so no boot can resume it.
import { coolingMs, drive, openLock } from "./lock.ts";
import type { Session } from "./session.ts";
import { numberIn, oneOf } from "./words.ts";

const MAX_SECONDS = 300;

/** The words after `solve`. Gives the test's length, or 0 for `off`. */
export function readLockTestMs(words: string[]): number {
  oneOf(["test"], words[0]);
  if (words[1] === "off") return 0;
  return 1000 * (words[1] ? numberIn(1, MAX_SECONDS, "a lock test", words[1]) : MAX_SECONDS);
}

/** Gives 0, or else how long a solenoid must first rest. Only a room has a lock. */
export function openForTest(session: Session): number {
  if (session.settings.mode !== "room") return 0;
  const isPulse = session.settings.lock === "pulse";
  const restMs = isPulse ? coolingMs(session.lock) : 0;
  if (!restMs) openLock(session, isPulse);
  return restMs;
}

/** A real solve keeps the lock open, and a pulse runs to its end. */
export function endLockTest(session: Session): void {
  if (session.settings.lock === "held" && !session.match.opened)
    drive(session, session.lock, false);
  session.emit({ type: "locktest", on: false });
}
