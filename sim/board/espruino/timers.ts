// setTimeout and its kin: src/jswrap_interactive.c.
import { toGrain } from "../clock.ts";
import type { Cpu } from "./cpu.ts";
import { checkCallback, type Callback } from "./emitter.ts";

const MIN_DELAY_MS = 0.1;

interface Timer {
  readonly id: number;
  dueMs: number;
  readonly run: () => void;
}

/** An id is one more than the last one in use, so ids come round again, and a stale one bites. */
export const nextId = (inUse: readonly { id: number }[]): number => (inUse.at(-1)?.id ?? 0) + 1;

export class Timers {
  list: readonly Timer[] = [];

  constructor(private readonly cpu: Cpu) {}

  readonly globals = {
    setTimeout: (callback: Callback, ms?: number, ...args: unknown[]) =>
      this.add(callback, ms, args, false),
    setInterval: (callback: Callback, ms?: number, ...args: unknown[]) =>
      this.add(callback, ms, args, true),
    clearTimeout: (...ids: unknown[]) => this.clear("clearTimeout", ids),
    clearInterval: (...ids: unknown[]) => this.clear("clearInterval", ids),
  };

  nextDueMs(): number {
    let dueMs = Infinity;
    for (const timer of this.list) dueMs = Math.min(dueMs, timer.dueMs);
    return dueMs;
  }

  /** Timers that are late together run in the order they were set. */
  due(): (() => void)[] {
    const { nowMs } = this.cpu;
    return this.list.filter(({ dueMs }) => dueMs <= nowMs).map(({ run }) => run);
  }

  private add(callback: Callback, askedMs = 0, args: unknown[], repeats: boolean): number {
    checkCallback(callback);
    const delayMs = Math.max(askedMs || 0, MIN_DELAY_MS) / this.cpu.clockRate;
    if (delayMs === Infinity) throw new Error("Interval is too long (>100 years)");
    const timer: Timer = {
      id: nextId(this.list),
      dueMs: toGrain(this.cpu.nowMs + delayMs),
      run: () => {
        if (!this.list.includes(timer)) return;
        this.cpu.call(callback, ...args);
        if (repeats) timer.dueMs = toGrain(timer.dueMs + delayMs);
        else this.list = this.list.filter((other) => other !== timer);
      },
    };
    this.list = [...this.list, timer];
    return timer.id;
  }

  private clear(name: string, ids: unknown[]): void {
    if (ids.length > 0 && ids[0] === undefined) {
      throw new Error(`${name}(undefined) not allowed. Use ${name}() instead`);
    }
    this.list = ids.length === 0 ? [] : this.list.filter(({ id }) => id !== ids[0]);
  }
}
