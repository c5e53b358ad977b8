// While the console is suspended, commands wait in its sockets, and on waking they look new.
// Neither MQTT nor HTTP says when one was sent, so the console keeps track of its own absences.
import { EventEmitter } from "node:events";
import { COMMAND_LIFETIME_MS } from "../view.ts";
import { STEADY_GRAIN_MS, steadyMs } from "./steady-clock.ts";

const TICK_MS = 100;
const STALL_MS = 1000;
/** By then, all that had piled up has been read. */
const TICKS_TO_DRAIN = 5;

/** What is known of when something that has just been read was sent. */
export interface Arrival {
  /** The earliest that it can have been, by `performance.now()`. */
  readonly sentAtMs: number;
  readonly followsStall: boolean;
}

export function hasExpired({ sentAtMs }: Arrival): boolean {
  return performance.now() - sentAtMs >= COMMAND_LIFETIME_MS;
}

/** `woke` follows a stall that outlasted any command. */
export class StallWatch extends EventEmitter<{ woke: [] }> {
  readonly #ticker = setInterval(() => this.#tick(), TICK_MS).unref();
  #tickedAtMs = performance.now();
  #tickedAtSteadyMs = steadyMs();
  #stalledAtMs = 0;
  #ticksLeft = 0;

  constructor() {
    super();
    this.setMaxListeners(0);
  }

  arrival(): Arrival {
    this.#noteStall();
    const followsStall = this.#ticksLeft > 0;
    return { sentAtMs: followsStall ? this.#stalledAtMs : performance.now(), followsStall };
  }

  /** Whether what is read now may have waited for longer than any command lasts. */
  get isCatchingUp(): boolean {
    return hasExpired(this.arrival());
  }

  close(): void {
    clearInterval(this.#ticker);
  }

  #noteStall(): void {
    const [nowMs, nowSteadyMs] = [performance.now(), steadyMs()];
    const sleptMs = nowSteadyMs - this.#tickedAtSteadyMs;
    const gapMs = Math.max(nowMs - this.#tickedAtMs, sleptMs > STEADY_GRAIN_MS ? sleptMs : 0);
    this.#tickedAtMs = nowMs;
    this.#tickedAtSteadyMs = nowSteadyMs;
    if (gapMs < STALL_MS) return;
    const sinceMs = performance.now() - gapMs;
    this.#stalledAtMs = this.#ticksLeft > 0 ? Math.min(this.#stalledAtMs, sinceMs) : sinceMs;
    this.#ticksLeft = TICKS_TO_DRAIN;
    if (gapMs >= COMMAND_LIFETIME_MS) this.emit("woke");
  }

  #tick(): void {
    this.#noteStall();
    this.#ticksLeft--;
  }
}
