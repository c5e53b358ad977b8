import type { Bench } from "./bench.ts";
import type { BenchEvent } from "../board/events.ts";
import type { Step } from "./steps.ts";

export interface RealtimeOptions {
  /** How often the bench catches up. The default is 4. */
  readonly tickMs?: number;
  /** Virtual ms to each real one. The default is 1. */
  readonly speed?: number;
  /** The most of a long gap, such as a hidden tab's, that is made up. The default is 1,000. */
  readonly maxCatchUpMs?: number;
}

/** Keeps a bench in step with the wall clock, from `start` to `stop`. Either may be repeated. */
export class Realtime {
  private timer: ReturnType<typeof setInterval> | undefined;
  private lastWallMs = 0;
  /** The virtual time that the wall clock has reached. A `tap` takes the bench past it. */
  private dueMs = 0;

  constructor(
    /** A Bench, or something that wraps one, such as a recorder. */
    private readonly bench: Pick<Bench, "nowMs" | "step">,
    private readonly options: RealtimeOptions = {},
  ) {}

  get running(): boolean {
    return this.timer !== undefined;
  }

  start(): this {
    if (this.running) return this;
    this.lastWallMs = performance.now();
    this.dueMs = this.bench.nowMs;
    this.timer = setInterval(() => this.catchUp(), this.options.tickMs ?? 4);
    return this;
  }

  stop(): void {
    clearInterval(this.timer);
    this.timer = undefined;
  }

  /** Takes steps at this very moment, and not at the last tick. No real time comes between them. */
  step(...steps: Step[]): BenchEvent[] {
    this.catchUp();
    return steps.flatMap((step) => this.bench.step(step));
  }

  catchUp(): void {
    if (!this.running) return;
    const { speed = 1, maxCatchUpMs = 1000 } = this.options;
    const wallMs = performance.now();
    this.dueMs += Math.min(wallMs - this.lastWallMs, maxCatchUpMs) * speed;
    this.lastWallMs = wallMs;
    // After a long `wait` step, go on from there instead of standing still for as long.
    if (this.bench.nowMs - this.dueMs > maxCatchUpMs) this.dueMs = this.bench.nowMs;
    const behindMs = Math.floor(this.dueMs - this.bench.nowMs);
    if (behindMs > 0) this.bench.step({ wait: behindMs });
  }
}
