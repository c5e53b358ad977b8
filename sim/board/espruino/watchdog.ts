// jshEnableWatchDog in targets/*/jshardware.c.
import type { Alarm } from "../clock.ts";
import { crash } from "../world.ts";
import type { WiredCpu } from "./machine.ts";

/** The STM32's counter has 12 bits, and Espruino takes it to tick 40,000 / 256 times a second. */
const TICKS_PER_SECOND = 40000 / 256;

export class Watchdog {
  private timeoutMs = 0;
  private kickedWhenIdle = false;
  private kickedAtMs = 0;
  private alarm: Alarm | undefined;

  constructor(private readonly machine: WiredCpu) {}

  enable(seconds: number, kickedWhenIdle = true): void {
    const { world, cpu } = this.machine;
    const isStm32 = world.chip.family === "stm32";
    const ticks = Math.floor(seconds * TICKS_PER_SECOND);
    if (isStm32 && ticks < 2) throw new Error("Minimum watchdog timeout exceeded");
    if (isStm32 && ticks > 0xfff) throw new Error("Maximum watchdog timeout exceeded");
    cpu.effect(() => {
      this.timeoutMs = 1000 * (isStm32 ? seconds : Math.max(1, Math.round(seconds)));
      this.kickedWhenIdle = kickedWhenIdle;
      this.kickedAtMs = world.clock.nowMs;
      world.clock.cancel(this.alarm);
      this.check();
    });
  }

  kick(): void {
    this.machine.cpu.effect(() => (this.kickedAtMs = this.machine.world.clock.nowMs));
  }

  private check(): void {
    const { world, cpu, reset } = this.machine;
    const dueMs =
      Math.max(this.kickedAtMs, this.kickedWhenIdle ? cpu.idleAtMs : 0) + this.timeoutMs;
    if (dueMs - world.clock.nowMs > 0.001) {
      this.alarm = cpu.at(dueMs, () => this.check());
      return;
    }
    crash(world, `Watchdog reset: not kicked for ${this.timeoutMs} ms`);
    reset("watchdog");
  }
}
