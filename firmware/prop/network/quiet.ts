// When the network may do what players would notice. Only an ESP32 ever has to.
import { nowMs } from "../../runtime/time.ts";
import { isInPlay } from "../match.ts";
import type { Prop } from "../prop.ts";

const QUIET_MS = 10000;
/** A game that nobody has touched for this long has been left. */
const LEFT_MS = 600000;
const FIRST_STALL_PAUSE_MS = 60000;
/** With `LEFT_MS`, this has a prop back within 15 minutes of its host. */
const MAX_STALL_PAUSE_MS = 720000;

export interface QuietTimes {
  usedAtMs: number;
  stallAtMs: number;
  stallPauseMs: number;
}

/** The first try need not wait, except in a game. */
export function newQuietTimes(): QuietTimes {
  return { usedAtMs: nowMs() - QUIET_MS, stallAtMs: 0, stallPauseMs: FIRST_STALL_PAUSE_MS };
}

/** Somebody is using the prop. */
export function noteActivity(times: QuietTimes): void {
  times.usedAtMs = nowMs();
}

/** After a stall, or an answer to ping: a host that has answered is, when silent, most likely gone. */
export function putOffStalls(times: QuietTimes, hasAnswered: boolean): void {
  const pauseMs = hasAnswered ? MAX_STALL_PAUSE_MS : times.stallPauseMs;
  times.stallAtMs = nowMs() + pauseMs;
  times.stallPauseMs = Math.min(2 * pauseMs, MAX_STALL_PAUSE_MS);
}

/** Whether to try a host that may be gone, which blocks for long if it is. */
export function mayStall(times: QuietTimes, prop: Prop): boolean {
  const quietMs = isInPlay(prop.sessions.owner.match) ? LEFT_MS : QUIET_MS;
  if (nowMs() < Math.max(times.stallAtMs, times.usedAtMs + quietMs)) return false;
  return !prop.sessions.current.isTest && prop.state !== "locktest";
}
