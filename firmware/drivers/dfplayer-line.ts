// The wire to a DFPlayer. Clones differ in the frames that they take, and drop without a word one
// that follows another too closely. So it starts slow, and speeds up by what a probe has proved.
import { cancelTimer, newTimer, nowMs, startTimer, type Timer } from "../runtime/time.ts";
import { frameOf } from "./dfplayer-frames.ts";

// Each gap is from the start of one frame, itself 10 ms long, to the start of the next.
/** Enough for the slowest clone that has been reported. */
export const SAFE_GAP_MS = 165;
/** Each is tried twice, since a try proves nothing if the prop was busy and sent it late. */
const TRIAL_GAPS_MS = [40, 40, 110, 110];
const MAX_TRIAL_LATE_MS = 9;

export interface PlayerLine {
  readonly uart: Serial;
  /** Holds the frame that is waiting. */
  readonly timer: Timer;
  withSum: boolean;
  sentAtMs: number;
  gapMs: number;
  trials: number;
  /** Before the last frame that something waited on. */
  usedGapMs: number;
}

export function newLine(uart: Serial): PlayerLine {
  const timer = newTimer();
  const gapMs = SAFE_GAP_MS;
  return { uart, timer, withSum: true, sentAtMs: -gapMs, gapMs, trials: 0, usedGapMs: 0 };
}

/** Sends as soon as the gap allows, which may be before it returns. It replaces a waiting frame. */
export function send(
  line: PlayerLine,
  command: number,
  value: number,
  then?: () => void,
  isTrial?: boolean,
): void {
  const sinceMs = nowMs() - line.sentAtMs;
  const gapMs = isTrial ? TRIAL_GAPS_MS[line.trials] : line.gapMs;
  if (sinceMs < gapMs) {
    return startTimer(line.timer, gapMs - sinceMs, () => send(line, command, value, then, isTrial));
  }
  line.uart.write(frameOf(command, value, line.withSum));
  line.sentAtMs += sinceMs;
  cancelTimer(line.timer);
  if (!then) return;
  line.usedGapMs = sinceMs;
  then();
}

export function hasTrialLeft(line: PlayerLine): boolean {
  return line.trials < TRIAL_GAPS_MS.length;
}

export function endTrial(line: PlayerLine, wasObeyed: boolean): void {
  const isProof = wasObeyed && line.usedGapMs < TRIAL_GAPS_MS[line.trials] + MAX_TRIAL_LATE_MS;
  line.trials = isProof ? TRIAL_GAPS_MS.length : line.trials + 1;
  if (isProof) line.gapMs = line.usedGapMs;
}

export function forgetGap(line: PlayerLine): void {
  line.gapMs = SAFE_GAP_MS;
  line.trials = 0;
}
