export interface Alarm {
  readonly atMs: number;
  /** Cleared to cancel. */
  ring: (() => void) | undefined;
}

/** Time has a grain of 1 µs, so that sums of fractions land on the same instant. */
export const toGrain = (ms: number): number => Math.round(ms * 1000) / 1000;

/** The one clock. Alarms ring in order of time, and then in the order they were set. */
export class Clock {
  nowMs = 0;
  /** The next to ring is the last, since most new alarms are due soon. */
  private readonly alarms: Alarm[] = [];

  /** No alarm rings before this. */
  get nextAlarmMs(): number {
    return this.alarms.at(-1)?.atMs ?? Infinity;
  }

  at(atMs: number, ring: () => void): Alarm {
    const { alarms } = this;
    const alarm = { atMs: Math.max(toGrain(atMs), this.nowMs), ring };
    let index = alarms.length;
    for (; index > 0 && alarms[index - 1].atMs <= alarm.atMs; index--) {
      alarms[index] = alarms[index - 1];
    }
    alarms[index] = alarm;
    return alarm;
  }

  after(delayMs: number, ring: () => void): Alarm {
    return this.at(this.nowMs + delayMs, ring);
  }

  cancel(alarm: Alarm | undefined): void {
    if (alarm) alarm.ring = undefined;
  }

  advance(byMs: number): void {
    const endMs = toGrain(this.nowMs + byMs);
    while (this.alarms.length > 0 && this.nextAlarmMs <= endMs) {
      const alarm = this.alarms.pop() as Alarm;
      this.nowMs = alarm.atMs;
      alarm.ring?.();
    }
    this.nowMs = endMs;
  }
}
