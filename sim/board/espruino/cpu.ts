import { toGrain, type Alarm } from "../clock.ts";
import { Processor } from "../processor.ts";
import { crash, type World } from "../world.ts";
import { Emitter, type Callback } from "./emitter.ts";
import { InputQueue } from "./input-queue.ts";
import { Sleep } from "./sleep.ts";
import { Timers } from "./timers.ts";

/**
 * Script is not counted, so these stand for it: the start of a callback, and what follows each call
 * into Espruino. They are fitted to the button's callbacks on the emulated Pico.
 */
const CALLBACK_MS = 0.5;
const CALL_MS = 0.4;
const FAST_CLOCK_RATE = 1.1;
/** Assumed for a read or a write, only to see what may interrupt one. */
const FLASH_ACCESS_MS = 1;

/**
 * Espruino's event loop (jsiIdle in src/jsinteractive.c), from one boot to the next.
 *
 * A callback takes time, so it runs on ahead of the clock, and what it does to the outside waits
 * until the clock catches up. So a press or a power cut can fall in between.
 */
export class Cpu extends Processor {
  readonly inputs = new InputQueue(() => this.wake());
  readonly timers = new Timers(this);
  readonly process = new Emitter();
  /** How fast `getTime` and the timers run. */
  readonly clockRate: number;
  /** True once a repeating hardware timer keeps the wake-ups right. */
  wakesOnTime = false;
  /** By pin, when `require("timer")` interrupts for it. Removing a task does not stop that. */
  readonly pinInterruptsAtMs = new Map<object, number>();
  /** When `getTime()` began to count. */
  private readonly zeroMs: number;
  private readonly sleep: Sleep | undefined;
  /** When the callback that is still running began. */
  private busySinceMs = 0;
  private busyUntilMs = 0;
  /** Since the last probe. */
  private stallMs = 0;
  private hasBooted = false;
  private alarm: Alarm | undefined;
  /** What is left of this turn of the loop: first the inputs, then the timers. */
  private inputsLeft = 0;
  private timersLeft: (() => void)[] | undefined = [];

  constructor(world: World, poweredAtMs: number) {
    super(world);
    const { family, lacksClockCrystal } = world.chip;
    this.clockRate = lacksClockCrystal && world.faults.has("clock-fast") ? FAST_CLOCK_RATE : 1;
    if (family === "stm32") this.sleep = new Sleep(world.clock.nowMs);
    // An STM32's real-time clock runs on through a reset.
    this.zeroMs = family === "stm32" ? poweredAtMs : world.clock.nowMs;
  }

  /** What `getTime()` gives at a time on the clock. */
  secondsAt(clockMs: number): number {
    return this.world.chip.epochSeconds + (clockMs * this.clockRate - this.zeroMs) / 1000;
  }

  /** An ESP32's timer has its handler in flash, which is cut off meanwhile: targets/esp32/rtosutil.c. */
  useFlash(workMs = FLASH_ACCESS_MS): void {
    const isDue = (atMs: number): boolean => atMs >= this.nowMs && atMs <= this.nowMs + workMs;
    if (this.world.chip.family === "esp32" && [...this.pinInterruptsAtMs.values()].some(isDue))
      this.misuse("a pulse's timer interrupted flash work, which resets an ESP32");
  }

  get nowMs(): number {
    return Math.max(this.world.clock.nowMs, this.busyUntilMs);
  }

  /** When the loop was last idle. */
  get idleAtMs(): number {
    const { nowMs } = this.world.clock;
    return this.isHalted || this.busyUntilMs > nowMs ? this.busySinceMs : nowMs;
  }

  block(ms: number): void {
    this.stallMs += ms;
    this.spend(ms);
  }

  /**
   * The same functions, each of which takes time. Most take none at the top level, where a step
   * that follows the boot would otherwise find no watch set.
   */
  charged<Calls extends object>(calls: Calls, isChargedInBoot = false): Calls {
    if (this.world.isInstant) return calls;
    const charge =
      (call: (...args: unknown[]) => unknown) =>
      (...args: unknown[]) => {
        const result = call(...args);
        if (isChargedInBoot || this.hasBooted) this.spend(CALL_MS);
        return result;
      };
    return Object.fromEntries(
      Object.entries(calls).map(([name, call]) => [name, charge(call)]),
    ) as Calls;
  }

  effect(act: () => void): void {
    if (this.busyUntilMs > this.world.clock.nowMs) this.effectAt(this.busyUntilMs, act);
    else if (!this.isHalted) act();
  }

  effectAt(atMs: number, act: () => void): void {
    if (!this.isHalted) this.at(atMs, act);
  }

  misuse(what: string): void {
    this.effect(() => crash(this.world, `Misuse: ${what}`));
  }

  /** Runs the program's top level. */
  start(program: () => void): void {
    this.guard(program);
    this.hasBooted = true;
    this.reportWork();
    this.wake();
  }

  /** Runs one of the program's callbacks. */
  call(callback: Callback, ...args: unknown[]): unknown {
    const { faults } = this.world;
    if (this.isHalted) return undefined;
    if (faults.spend("hang")) return this.halt();
    return this.guard(() => {
      if (!this.world.isInstant) this.spend(CALLBACK_MS);
      if (faults.spend("exception")) throw new Error("Injected fault");
      return (callback as (...args: unknown[]) => unknown)(...args);
    });
  }

  emit(emitter: Emitter, event: string, ...args: unknown[]): void {
    for (const listener of emitter.listeners(event)) this.call(listener, ...args);
  }

  /** Runs this in the loop, as Espruino's own libraries do with their work. */
  queue(job: () => void): void {
    this.inputs.push(0, job);
  }

  callSoon(callback: Callback | undefined, ...args: unknown[]): void {
    if (callback) this.queue(() => this.call(callback, ...args));
  }

  private spend(ms: number): void {
    this.busyUntilMs = toGrain(this.nowMs + ms);
  }

  private reportWork(): void {
    const { world, busyUntilMs: untilMs, stallMs } = this;
    const t = world.clock.nowMs;
    this.stallMs = 0;
    if (untilMs > t)
      world.probe({ probe: "busy", t, untilMs, stallMs, lostInputs: this.inputs.overflows });
  }

  private guard(run: () => unknown, inHandler = false): unknown {
    if (this.busyUntilMs <= this.world.clock.nowMs) this.busySinceMs = this.nowMs;
    try {
      return run();
    } catch (error) {
      this.effect(() => crash(this.world, `Uncaught ${String(error)}`, error));
      for (const handler of inHandler ? [] : this.process.listeners("uncaughtException")) {
        this.guard(() => handler(error as never), true);
      }
      return undefined;
    }
  }

  private wake(): void {
    if (this.isHalted) return;
    const hasWork = this.inputs.length > 0 || this.timersLeft?.length !== 0;
    const atMs = hasWork ? this.nowMs : this.rest();
    if (atMs === Infinity || (this.alarm && this.alarm.atMs <= atMs)) return;
    this.world.clock.cancel(this.alarm);
    this.alarm = this.world.clock.at(atMs, this.resume);
  }

  /** When the loop next looks at its timers, unless an input comes first. */
  private rest(): number {
    const { nowMs, sleep } = this;
    const dueMs = Math.max(nowMs, this.timers.nextDueMs());
    const isLate = sleep && !this.wakesOnTime && this.world.faults.has("usb-unplugged");
    return isLate ? sleep.begin(nowMs, dueMs) : dueMs;
  }

  private readonly resume = (): void => {
    const { clock } = this.world;
    this.sleep?.end(clock.nowMs);
    if (this.timersLeft?.length === 0) {
      this.inputsLeft = this.inputs.length;
      this.timersLeft = undefined;
    }
    while (!this.isHalted && this.busyUntilMs <= clock.nowMs) {
      if (this.inputsLeft > 0) {
        this.inputsLeft--;
        this.inputs.runFirst();
        continue;
      }
      const timer = (this.timersLeft ??= this.timers.due()).shift();
      if (!timer) break;
      timer();
    }
    this.alarm = undefined;
    this.reportWork();
    this.wake();
  };
}
