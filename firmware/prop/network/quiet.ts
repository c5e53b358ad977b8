// When the network may do what players would notice. Only an ESP32 ever has to.
import { nowMs } from "../../runtime/time.ts";
import type { LinkedProp } from "../link.ts";

const QUIET_MS = 10000;
const FIRST_STALL_PAUSE_MS = 60000;
const MAX_STALL_PAUSE_MS = 1800000;

export class QuietTimes {
  private quietAtMs = 0;
  private stallAtMs = 0;
  private stallPauseMs = FIRST_STALL_PAUSE_MS;

  constructor(private readonly prop: LinkedProp) {}

  /** Somebody is using the prop. */
  noteActivity(): void {
    this.quietAtMs = nowMs() + QUIET_MS;
  }

  /** A host that has answered ping is, when silent, most likely gone. */
  notePingAnswer(): void {
    this.stallPauseMs = MAX_STALL_PAUSE_MS;
    this.noteStall();
  }

  noteStall(): void {
    this.stallAtMs = nowMs() + this.stallPauseMs;
    this.stallPauseMs = Math.min(2 * this.stallPauseMs, MAX_STALL_PAUSE_MS);
  }

  /** Whether to try a host that did not answer ping, which blocks for long if it is gone. */
  mayStall(): boolean {
    if (nowMs() < Math.max(this.stallAtMs, this.quietAtMs)) return false;
    return !this.prop.isInPlay() && !this.prop.status().testing;
  }
}
