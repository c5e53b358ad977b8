// Lines from the serial port, where Espruino can lose what follows a long chunk and leave no trace.
// If such a chunk stops inside a line, the rest has to follow soon, and not be another command.
// It cannot notice the loss of whole lines, of a line's start or middle, or of its end if a bare
// line end follows in time.
import type { HostPort } from "../runtime/devices.ts";
import { createInbox, type InboxLine } from "../runtime/inbox.ts";
import {
  CANCEL,
  MAX_CHUNK_BYTES,
  MORE,
  PIECE_END,
  SAFE_CHUNK_BYTES,
} from "../runtime/serial-marks.ts";
import { cancelTimer, newTimer, nowMs, startTimer } from "../runtime/time.ts";
import { usages, wordsOf } from "./command-line.ts";
import { MAX_LINE_LENGTH } from "./messages.ts";

/** Leaves time for the error to arrive within a second. */
const REST_OF_LINE_MS = 700;
/** The next packet of the same write comes sooner than this. */
const SAME_WRITE_MS = 20;

function startsWithCommand(chunk: string): boolean {
  const word = [" ", "\r", "\n"].reduce((text, end) => text.split(end)[0], chunk.toLowerCase());
  return Object.keys(usages()).includes(word);
}

export function listenForLines(host: HostPort, take: (line: InboxLine) => void): void {
  const feed = createInbox(MAX_LINE_LENGTH, take);
  const timer = newTimer();
  /** The first word of a line that may have lost its end. */
  let doubted = "";
  let doubtedAtMs = 0;

  function refuseDoubted(): void {
    doubted = "";
    feed(CANCEL + "\n");
  }

  function settleDoubt(chunk: string): void {
    cancelTimer(timer);
    if (startsWithCommand(chunk)) {
      if (nowMs() - doubtedAtMs > SAME_WRITE_MS) return refuseDoubted();
      // This could be either. Only `set` would take a second command for its own text.
      if (doubted === "set") feed(CANCEL + "\n" + CANCEL);
    }
    doubted = "";
  }

  host.listen((chunk) => {
    if (doubted) settleDoubt(chunk);
    if (chunk.endsWith(PIECE_END)) {
      feed(chunk.slice(0, chunk.length - 1));
      return host.writeLine(MORE);
    }
    const unfinished = feed(chunk);
    if (!unfinished || chunk.length <= SAFE_CHUNK_BYTES || chunk.length > MAX_CHUNK_BYTES) return;
    const words = wordsOf(unfinished.toLowerCase());
    // Conditions wait for their command, which must never run without them.
    if (!words.length || (words[0] === "if" && words.length < 3)) return;
    doubted = words[words[0] === "if" ? 2 : 0];
    doubtedAtMs = nowMs();
    startTimer(timer, REST_OF_LINE_MS, refuseDoubted);
  });
}
