// jshEnableWatchDog in targets/*/jshardware.c.
import type { Alarm } from "../clock.ts";
import { crash } from "../world.ts";
import type { WiredCpu } from "./machine.ts";

/** The STM32's counter has 12 bits, and Espruino takes it to tick 40,000 / 256 times a second. */
const TICKS_PER_SECOND = 40000 / 256;

/** The watchdog's members of `E`. */
export function watchdogCalls({ world, cpu, reset }: WiredCpu): object {
  let kickedAtMs = 0;
  let alarm: Alarm | undefined;
  const kickWatchdog = (): void => cpu.effect(() => (kickedAtMs = world.clock.nowMs));

  function check(timeoutMs: number, kickedWhenIdle: boolean): void {
    const dueMs = Math.max(kickedAtMs, kickedWhenIdle ? cpu.idleAtMs : 0) + timeoutMs;
    cpu.cancel(alarm);
    if (dueMs - world.clock.nowMs > 0.001) {
      alarm = cpu.at(dueMs, () => check(timeoutMs, kickedWhenIdle));
      return;
    }
    crash(world, `Watchdog reset: not kicked for ${timeoutMs} ms`);
    reset("watchdog");
  }

  function enableWatchdog(seconds: number, kickedWhenIdle = true): void {
    const isStm32 = world.chip.family === "stm32";
    const ticks = Math.floor(seconds * TICKS_PER_SECOND);
    if (isStm32 && ticks < 2) throw new Error("Minimum watchdog timeout exceeded");
    if (isStm32 && ticks > 0xfff) throw new Error("Maximum watchdog timeout exceeded");
    const timeoutMs = 1000 * (isStm32 ? seconds : Math.max(1, Math.round(seconds)));
    kickWatchdog();
    cpu.effect(() => check(timeoutMs, kickedWhenIdle));
  }

  return { enableWatchdog, kickWatchdog };
}
