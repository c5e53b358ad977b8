// One button, debounced by the timestamps of its edges. `setWatch`'s own debounce will not do:
// it drops a press that begins and ends during a stall.
//
// Each edge takes the chip 0.6 ms, so a bouncing contact has settled long before its edges have all
// been seen. The light therefore goes by samples of the pin, and only the press waits for proof.
import type { Key } from "../runtime/devices.ts";
import { clockRate, isPolling, msAt, spanMs } from "../runtime/time.ts";
import { setLine } from "./line.ts";

// In seconds, as Espruino stamps edges, to spare the press path a multiplication.
/** A closure under 1 ms is noise. The hair less allows for rounding. */
const MIN_CLOSURE_S = 0.000999;
/** With the 0.35 ms that it takes to start a sample, an edge this old is past any spike. */
const OLD_EDGE_S = 0.00075;
/**
 * Contacts bounce for up to 15 ms, so a closure this soon after a press is the same press. That
 * still holds while a clock that is 10% fast has yet to be measured.
 */
const BOUNCE_S = 0.0166;
/** A masked button counts again once it has been still for this long. */
const MASK_S = 1;
const PROOF_MS = 1;

/** After more spikes than a press begins with, samples are not trusted. */
const MAX_SPIKES_TO_LIGHT = 6;
/** Faster than any finger on the worst contacts, and short of what would swamp the interpreter. */
const MAX_OPENINGS_PER_TICK = 300;
const MAX_MASKED_OPENINGS_PER_TICK = 30;
const STUCK_TICKS = 30;

/** In the states before `Lit`, a sample that finds the line low lights the button. */
const enum State {
  /** Nothing has happened since the last tick. */
  Resting,
  Listening,
  /** By the reflex, for a press that is yet to count. */
  Lit,
  /** After too many spikes, a press stays dark until it counts. */
  Noisy,
  /** It has counted, or was down from the start, and has yet to be let go. */
  Held,
}

export class DebouncedKey implements Key {
  // Espruino searches an object from its start, so the press path's fields come first.
  /** Runs from a closing until that is known to be a press, or not. */
  private timer = 0;
  /** Null while the line is open. */
  private closedAtS: number | null = null;
  private spikes = 0;
  private state = State.Listening;
  /** A closing before this is bounce, or masked. */
  private deafUntilS = -1;
  private readonly isOpen: () => boolean;
  private readonly startTimer: () => number;
  reflex: (() => void) | null = null;
  onReflex: ((isLit: boolean) => void) | null = null;
  private litAtS = 0;
  private watchId: string | null = null;
  private masked = false;
  private openings = 0;
  private unsettledTicks = 0;
  /** Takes no variable until test mode sets it. */
  private pulled?: boolean;

  /** `sampleAfterMs`, with the time that the chip takes to set and run a timer, must make 1 ms. */
  constructor(
    private readonly pin: Pin,
    sampleAfterMs: number,
    private readonly onPress: (key: DebouncedKey, closedAtMs: number) => void,
  ) {
    this.isOpen = pin.read.bind(pin);
    this.startTimer = setTimeout.bind(null, this.sample.bind(this) as () => void, sampleAfterMs);
    this.watch();
  }

  // The press path is these two methods. "ram" makes Espruino keep them tokenised in RAM.
  private changed(edge: WatchEvent): void {
    "ram";
    if (edge.state) {
      // The declaration keeps this a block, which Espruino skips far quicker than an expression.
      const closedAtS = this.closedAtS;
      if (this.timer && (!closedAtS || edge.time - closedAtS < MIN_CLOSURE_S)) {
        this.closedAtS = null;
        // The timer would have to wait for the rest of the bounce's edges.
        if (++this.spikes === 2) this.sample(true);
      } else this.opened(edge.time, closedAtS);
    } else if (!this.timer) {
      if (this.state < State.Held && edge.time > this.deafUntilS) {
        // The timer's turn would be a millisecond away. A bouncing line gets two chances.
        if (isPolling) {
          while (getTime() - edge.time < OLD_EDGE_S);
          this.sample(true);
          if (this.state < State.Lit) this.sample(true);
        }
        this.timer = this.startTimer();
      }
      this.closedAtS = edge.time;
    } else if (!this.closedAtS || edge.time - this.closedAtS < BOUNCE_S) {
      // An older closing stands: it was a press, and the chip missed the first edge of its release.
      this.closedAtS = edge.time;
    }
  }

  private sample(isOnlyForLight?: boolean): void {
    "ram";
    // A line that has bounced is sampled twice, 0.4 ms apart.
    if (
      this.state < State.Lit &&
      !this.isOpen() &&
      !(this.spikes && this.isOpen()) &&
      this.reflex
    ) {
      this.reflex();
      this.litAtS = getTime();
      this.state = State.Lit;
      if (this.onReflex) this.onReflex(true);
    }
    if (!isOnlyForLight) this.prove(0, null);
  }

  /**
   * A closing that two timers in a row have found, with no edge in between, has lasted.
   * `lastFoundS` is what the last `timers` found.
   */
  private prove(timers: number, lastFoundS: number | null): void {
    if (timers) this.sample(true);
    const closedAtS = this.closedAtS;
    const repeats = closedAtS === lastFoundS ? timers : 0;
    const isLit = this.state === State.Lit;
    this.timer = 0;
    if (this.spikes > MAX_OPENINGS_PER_TICK) {
      this.unwatch();
    } else if (closedAtS && repeats && !this.isOpen()) {
      return this.count(closedAtS);
    } else if (closedAtS ? repeats < 2 : isLit && getTime() < this.litAtS + BOUNCE_S) {
      // If the line is open again, one more turn brings its edge, unless that was lost.
      this.timer = setTimeout(this.prove.bind(this), PROOF_MS, repeats + 1, closedAtS);
      if (isLit) return;
    }
    this.state = this.spikes > MAX_SPIKES_TO_LIGHT ? State.Noisy : State.Listening;
    if (isLit && this.onReflex) this.onReflex(false);
  }

  private count(closedAtS: number): void {
    this.state = State.Held;
    this.spikes = 0;
    this.onPress(this, msAt(closedAtS));
  }

  private opened(atS: number, closedAtS: number | null): void {
    // So that a second opening, with the closing between them lost, is no closure.
    this.closedAtS = null;
    const wasReal = closedAtS && spanMs(atS - closedAtS) >= MIN_CLOSURE_S * 1000;
    if (closedAtS && this.state < State.Held && closedAtS > this.deafUntilS && closedAtS <= atS) {
      // A closing that found the mask run out has ended it.
      this.masked = false;
      if (wasReal) {
        if (this.timer) clearTimeout(this.timer);
        this.timer = 0;
        this.count(closedAtS);
      }
    }
    if (wasReal || this.state === State.Held || this.masked) {
      this.deafUntilS = atS + (this.masked ? MASK_S : BOUNCE_S) * clockRate;
    }
    this.listen();
    if (++this.openings > (this.masked ? MAX_MASKED_OPENINGS_PER_TICK : MAX_OPENINGS_PER_TICK)) {
      this.unwatch();
    }
  }

  private listen(): void {
    if (this.state === State.Resting || this.state === State.Held) this.state = State.Listening;
  }

  private watch(): void {
    const pin = this.pin;
    setLine(pin, this.pulled);
    this.watchId = setWatch(this.changed.bind(this), pin, { repeat: true, edge: "both" });
    setLine(pin, this.pulled);
    // A button that is down already is no press.
    if (!this.isOpen() && !this.timer) this.state = State.Held;
  }

  /** Until the next tick. */
  private unwatch(): void {
    this.masked = true;
    this.closedAtS = null;
    if (this.watchId !== null) clearWatch(this.watchId);
    this.watchId = null;
  }

  /** Whether a closing from before this time may yet count. */
  mayPrecede(atMs: number): boolean {
    return this.timer !== 0 && this.closedAtS !== null && msAt(this.closedAtS) < atMs;
  }

  mask(): void {
    this.masked = true;
    this.deafUntilS = getTime() + MASK_S;
    this.listen();
  }

  isClosed(): boolean {
    return !this.isOpen();
  }

  closedForMs(): number {
    return this.isOpen() || !this.closedAtS ? 0 : spanMs(getTime() - this.closedAtS);
  }

  pull(low: boolean): void {
    if (low === !this.pulled) setLine(this.pin, (this.pulled = low));
  }

  tick(): "stuck" | "chatter" | null {
    // Even to skip the rest of a long method would take time.
    return this.state === State.Resting ? null : this.lookForTrouble();
  }

  private lookForTrouble(): "stuck" | "chatter" | null {
    if (this.watchId === null) {
      this.mask();
      this.watch();
    }
    this.openings = this.spikes = 0;
    if (this.state === State.Noisy) this.state = State.Listening;
    const isOpen = this.isOpen();
    if (isOpen && this.state === State.Held) {
      // Unless its opening was lost, that is in the queue, and comes before this timer.
      const closedAtS = this.closedAtS;
      setTimeout(() => {
        if (this.state === State.Held && this.closedAtS === closedAtS) this.opened(getTime(), null);
      }, 0);
    }
    const settled = isOpen && getTime() > this.deafUntilS;
    if (settled) this.masked = false;
    if (settled && this.state === State.Listening) this.state = State.Resting;
    this.unsettledTicks = settled ? 0 : this.unsettledTicks + 1;
    if (this.masked) return "chatter";
    return this.unsettledTicks > STUCK_TICKS ? "stuck" : null;
  }
}
