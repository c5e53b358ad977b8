// A wired input. It may be at the end of a long cable, so a level counts only once it has held.
import type { WiredInput } from "../runtime/devices.ts";
import { msAt, newTimer, nowMs, startTimer } from "../runtime/time.ts";
import { setLine } from "./line.ts";

/** A hair under 100 ms, so that a closure of exactly that long counts. */
const HOLD_MS = 99.9;

export class HeldInput implements WiredInput {
  listener: (() => void) | null = null;
  private readonly timer = newTimer();
  private pulled = false;
  private closed: boolean;
  private lineIsLow: boolean;
  private lineSinceMs = 0;

  constructor(private readonly pin: Pin) {
    setLine(pin, false);
    setWatch(this.changed.bind(this), pin, { repeat: true, edge: "both" });
    setLine(pin, false);
    this.closed = this.lineIsLow = !pin.read();
  }

  private changed(edge: WatchEvent): void {
    const atMs = msAt(edge.time);
    // A whole closure may have come and gone during a stall.
    if (atMs - this.lineSinceMs >= HOLD_MS) this.accept();
    this.lineIsLow = !edge.state;
    this.lineSinceMs = atMs;
    startTimer(this.timer, atMs + HOLD_MS - nowMs(), () => {
      if (this.lineIsLow === !this.pin.read()) this.accept();
    });
  }

  private accept(): void {
    if (this.closed === this.lineIsLow) return;
    this.closed = this.lineIsLow;
    if (this.listener) this.listener();
  }

  isClosed(): boolean {
    return this.closed;
  }

  pull(low: boolean): void {
    if (low !== this.pulled) setLine(this.pin, (this.pulled = low));
  }
}
