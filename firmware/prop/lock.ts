// The two wired outputs, and the rest that a solenoid's coil needs between pulses.
import { cancelTimer, newTimer, nowMs, startTimer, type Timer } from "../runtime/time.ts";
import type { OutputName } from "./messages.ts";
import type { Session } from "./session.ts";

export const STRIKE_PULSE_MS = 250;
const LOCK_PULSE_MS = 500;
/** Two pulses may come together, and then one in this long: 22 in a minute, or 18% of it. */
const COOLING_MS = 3000;

export interface Output {
  readonly name: OutputName;
  isOn: boolean;
  readonly pulseTimer: Timer;
}

export interface Lock extends Output {
  /** When the coil will have cooled from every pulse so far. */
  coolAtMs: number;
}

/** A solenoid may have fired just before a reboot, so it starts warm. */
export function newLock(isSolenoid: boolean): Lock {
  const coolAtMs = isSolenoid ? nowMs() + 2 * COOLING_MS : 0;
  return { name: "solved", isOn: false, pulseTimer: newTimer(), coolAtMs };
}

/** With `forMs` it is a pulse, which is never stretched. */
export function drive(session: Session, output: Output, on: boolean, forMs?: number): void {
  if (!forMs) cancelTimer(output.pulseTimer);
  if (on === output.isOn) return;
  output.isOn = on;
  if (!session.isTest) session.parts.outputs[output.name](on, forMs);
  if (session.reporter.traced === session) session.reporter.trace({ output: output.name, on });
  if (forMs) startTimer(output.pulseTimer, forMs, () => drive(session, output, false));
}

/** How long the coil needs before it can take a pulse. */
export function coolingMs(lock: Lock): number {
  return lock.isOn ? 0 : Math.max(Math.ceil(lock.coolAtMs - COOLING_MS - nowMs()), 0);
}

/** Whether a pulse is on, or has only just been. */
export function isWarm(lock: Lock): boolean {
  return nowMs() < lock.coolAtMs;
}

export function openLock(session: Session, isPulse: boolean): void {
  const lock = session.lock;
  if (isPulse && !lock.isOn) lock.coolAtMs = Math.max(lock.coolAtMs, nowMs()) + COOLING_MS;
  drive(session, lock, true, isPulse ? LOCK_PULSE_MS : 0);
}

/** Shuts the lock, and ends any pulse. */
export function releaseOutputs(session: Session): void {
  drive(session, session.lock, false);
  drive(session, session.strike, false);
}
