// The Cortex-M4 from one reset to the next: its time, its sleep and its exceptions (PM0214 2.3).
import type { Alarm } from "../../board/clock.ts";
import { Processor } from "../../board/processor.ts";
import { crash, type World } from "../../board/world.ts";
import { Nvic, TIMER_EXCEPTION } from "../peripherals/nvic.ts";
import { IdleLoop } from "./idle-loop.ts";
import { leftInBlock } from "./it-blocks.ts";
import type { Memory } from "./memory.ts";
import { REGISTERS, SYSTEM_PAGE, type Unicorn } from "./unicorn.ts";

/** An estimate, which covers loads, taken branches and the flash's wait states. */
export const CYCLES_PER_INSTRUCTION = 1.5;

/** The core runs this far ahead of the clock at most, so a bench step reaches it this late. */
const SLICE_MS = 0.05;
/** How often a masked interrupt is tried again. */
const MASKED_INSTRUCTIONS = 24;
const EXCEPTION_FRAME_BYTES = 32;
/** Stacking and unstacking take 12 cycles each. */
const EXCEPTION_INSTRUCTIONS = 24 / CYCLES_PER_INSTRUCTION;
/** Unicorn's slots below this are the reset state's and the idle loop's. */
const FIRST_HANDLER_SLOT = 2;

export class Core extends Processor {
  readonly nvic = new Nvic((disturbs) => this.interrupt(disturbs));
  readonly idleLoop: IdleLoop;
  /** What the main program waits in, if anything. Handlers run all the same. */
  waitsIn: "wfi" | "idle loop" | "hang" | undefined;
  instructionMs = 0;
  /** Instructions of the main program whose time has already gone by. */
  instructionsOwed = 0;
  private pc: number;
  private readonly returnAddresses: number[] = [];
  private mainDone = 0;
  private timerHandlerDone = 0;
  private atMs: number;
  private limitMs = 0;
  private hasWork = false;
  private passEndedAtMs = 0;
  private isRunning = false;
  private resuming: Alarm | undefined;

  constructor(
    world: World,
    readonly unicorn: Unicorn,
    readonly memory: Memory,
    vectorTable: number,
  ) {
    super(world);
    this.idleLoop = new IdleLoop(this);
    this.atMs = world.clock.nowMs;
    unicorn.set(REGISTERS.sp, memory.word(vectorTable));
    this.pc = memory.word(vectorTable + 4);
    this.wake();
  }

  get nowMs(): number {
    if (!this.isRunning) return this.world.clock.nowMs;
    return this.atMs + this.unicorn.executed * this.instructionMs;
  }

  /** Instructions run outside handlers. */
  get mainInstructions(): number {
    return this.mainDone + (this.isRunning ? this.unicorn.executed : 0);
  }

  setSpeed(hz: number): void {
    const instructionMs = (1000 * CYCLES_PER_INSTRUCTION) / hz;
    if (this.isRunning) this.atMs = this.nowMs - this.unicorn.executed * instructionMs;
    this.instructionMs = instructionMs;
  }

  override at(atMs: number, act: () => void): Alarm {
    const alarm = super.at(atMs, act);
    this.runUntil(alarm.atMs);
    return alarm;
  }

  effect(act: () => void): void {
    if (!this.isHalted) this.at(this.nowMs, act);
  }

  block(ms: number): void {
    this.atMs += ms;
    this.reportWork(true, ms);
    this.runUntil(0);
  }

  /** Runs from `pc` as if it were `atMs`, and counts none of it. The caller undoes the rest. */
  tryOut(pc: number, atMs: number, instructions: number): void {
    const realMs = this.atMs;
    this.atMs = atMs;
    this.execute(pc, instructions);
    this.atMs = realMs;
  }

  wake(): void {
    this.resuming ??= this.world.clock.at(this.atMs, this.resume);
  }

  /** A pass of the idle loop that could not be skipped is still a rest, if it found no work. */
  notePass(wasRest: boolean): void {
    if (wasRest) {
      this.reportWork(false, 0, this.passEndedAtMs);
      this.reportWork(true, 0);
    }
    this.passEndedAtMs = this.world.clock.nowMs;
  }

  private reportWork(hasWork: boolean, stallMs: number, endMs = this.world.clock.nowMs): void {
    const [t, untilMs] = [this.world.clock.nowMs, hasWork ? Infinity : endMs];
    this.hasWork = hasWork;
    this.world.probe({ probe: "busy", t, untilMs, stallMs, lostInputs: 0 });
  }

  private interrupt(disturbs: boolean): void {
    if (disturbs) this.idleLoop.disturb();
    if (this.isRunning) this.unicorn.shortenRun(0);
    this.wake();
  }

  private runUntil(atMs: number): void {
    if (!this.isRunning || atMs >= this.limitMs) return;
    this.limitMs = atMs;
    this.unicorn.shortenRun(Math.max(0, Math.ceil((atMs - this.nowMs) / this.instructionMs)));
  }

  private readonly resume = (): void => {
    const { clock } = this.world;
    this.atMs = Math.max(this.atMs, clock.nowMs);
    this.limitMs = Math.min(clock.nextAlarmMs, clock.nowMs + SLICE_MS);
    while (!this.isHalted && this.atMs < this.limitMs) {
      const isMasked = this.nvic.next() !== undefined && !this.enterHandler();
      if (this.hasWork === Boolean(this.waitsIn)) this.reportWork(!this.waitsIn, 0);
      if (this.waitsIn && this.nvic.active === 0) return void (this.resuming = undefined);
      if (this.instructionsOwed > 0 && this.nvic.active === 0) {
        this.catchUp();
        continue;
      }
      const instructions = Math.max(1, Math.ceil((this.limitMs - this.atMs) / this.instructionMs));
      this.run(isMasked ? Math.min(instructions, MASKED_INSTRUCTIONS) : instructions);
    }
    if (!this.isHalted) this.resuming = clock.at(this.atMs, this.resume);
  };

  private catchUp(): void {
    const { atMs, instructionsOwed } = this;
    this.instructionsOwed = 0;
    this.atMs -= instructionsOwed * this.instructionMs;
    this.run(instructionsOwed);
    this.atMs = Math.max(this.atMs, atMs);
  }

  private run(instructions: number): void {
    const { unicorn, nvic } = this;
    const fault = this.execute(this.pc, instructions);
    this.atMs += unicorn.executed * this.instructionMs;
    if (nvic.active === 0) this.mainDone += unicorn.executed;
    if (nvic.active === TIMER_EXCEPTION) this.timerHandlerDone += unicorn.executed;
    this.pc = unicorn.get(REGISTERS.pc);
    if (fault) {
      // Espruino's fault handlers never return, so only the watchdog can end this.
      this.halt(() => crash(this.world, `Hard fault at 0x${this.pc.toString(16)}: ${fault}`));
    } else if (unicorn.reachedLimit) {
      this.pc = this.memory.itBlocks.resumeAddress(this.pc, () => unicorn.get(REGISTERS.xpsr));
      this.pc = this.idleLoop.skip(this.atMs) ?? this.pc;
    } else if (this.pc === SYSTEM_PAGE + 2) {
      this.leaveHandler();
    } else {
      this.waitsIn ??= "wfi";
    }
  }

  /** Returns the fault, if there was one. */
  private execute(pc: number, instructions: number): string | undefined {
    this.isRunning = true;
    const fault = this.unicorn.run(pc, instructions);
    this.isRunning = false;
    return fault;
  }

  /** Unicorn has no exceptions, so a handler is called as a function that returns to a WFI. */
  private enterHandler(): boolean {
    const { unicorn, nvic } = this;
    if (this.waitsIn === "wfi") this.waitsIn = undefined;
    if (unicorn.get(REGISTERS.primask) || leftInBlock(unicorn.get(REGISTERS.xpsr))) return false;
    unicorn.save(FIRST_HANDLER_SLOT + this.returnAddresses.length);
    this.returnAddresses.push(this.pc);
    unicorn.set(REGISTERS.sp, (unicorn.get(REGISTERS.sp) - EXCEPTION_FRAME_BYTES) & ~7);
    unicorn.set(REGISTERS.lr, SYSTEM_PAGE + 1);
    this.pc = this.memory.word(nvic.enter());
    this.atMs += EXCEPTION_INSTRUCTIONS * this.instructionMs;
    return true;
  }

  private leaveHandler(): void {
    if (this.nvic.active === TIMER_EXCEPTION) {
      this.idleLoop.noteTimerHandler(this.timerHandlerDone);
      this.timerHandlerDone = 0;
    }
    this.pc = this.returnAddresses.pop() as number;
    this.unicorn.restore(FIRST_HANDLER_SLOT + this.returnAddresses.length);
    this.nvic.leave();
  }
}
