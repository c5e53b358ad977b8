// require("timer"), which sets pins from a hardware timer's interrupt: src/jswrap_timer.c.
import type { Alarm } from "../clock.ts";
import type { Cpu } from "./cpu.ts";
import type { Gpio } from "./gpio.ts";

const SLOTS = 16;

interface Options {
  readonly type: string;
  readonly pin: unknown;
  readonly value: number;
  readonly time: number;
  readonly interval?: number;
}

interface Task {
  /** Unset once the task has been removed, though it still holds its slot. */
  pins?: object[];
  alarm?: Alarm;
}

export function pinTimerModule(cpu: Cpu, gpio: Gpio): object {
  const slots = new Array<Task | undefined>(SLOTS).fill(undefined);
  return {
    add({ type, pin, value, time, interval }: Options): number {
      const line = gpio.lineOf(pin);
      if (type !== "SET" || (interval && line.signal)) {
        cpu.misuse('the virtual board has only "SET" timers, which repeat only on an unwired pin');
      }
      const id = slots.indexOf(undefined);
      if (id < 0) return id;
      const task: Task = (slots[id] = { pins: [gpio.objectOf(line)] });
      const fire = (): void => {
        if (slots[id] === task) slots[id] = undefined;
        line.write(Boolean(value));
      };
      const dueMs = cpu.nowMs + time;
      cpu.pinInterruptsAtMs.set(line, dueMs);
      if (interval) cpu.wakesOnTime = true;
      else cpu.effect(() => (task.alarm = cpu.at(dueMs, fire)));
      return id;
    },
    list: () =>
      slots.flatMap((task, id) => (task ? { id, ...(task.pins && { pins: task.pins }) } : [])),
    /** Espruino 2v29 frees the slot only at a second removal (utilTimerRemoveTask). */
    remove(id: number): boolean {
      const task = slots[id];
      slots[id] = task?.pins && {};
      cpu.effect(() => cpu.cancel(task?.alarm));
      return task?.pins !== undefined;
    },
  };
}
