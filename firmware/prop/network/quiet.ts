// When the network may do what players would notice. Only an ESP32 ever has to.
import { nowMs } from "../../runtime/time.ts";
import { isInPlay } from "../match.ts";
import type { Sessions } from "../session.ts";

const QUIET_MS = 10000;
const FIRST_STALL_PAUSE_MS = 60000;
const MAX_STALL_PAUSE_MS = 1800000;

export interface QuietTimes {
  quietAtMs: number;
  stallAtMs: number;
  stallPauseMs: number;
}

export function newQuietTimes(): QuietTimes {
  return { quietAtMs: 0, stallAtMs: 0, stallPauseMs: FIRST_STALL_PAUSE_MS };
}

/** Somebody is using the prop. */
export function noteActivity(times: QuietTimes): void {
  times.quietAtMs = nowMs() + QUIET_MS;
}

/** After a stall, or an answer to ping: a host that has answered is, when silent, most likely gone. */
export function putOffStalls(times: QuietTimes, hasAnswered: boolean): void {
  const pauseMs = hasAnswered ? MAX_STALL_PAUSE_MS : times.stallPauseMs;
  times.stallAtMs = nowMs() + pauseMs;
  times.stallPauseMs = Math.min(2 * pauseMs, MAX_STALL_PAUSE_MS);
}

/** Whether to try a host that did not answer ping, which blocks for long if it is gone. */
export function mayStall(times: QuietTimes, sessions: Sessions): boolean {
  if (nowMs() < Math.max(times.stallAtMs, times.quietAtMs)) return false;
  return !isInPlay(sessions.owner.match) && !sessions.current.isTest;
}
