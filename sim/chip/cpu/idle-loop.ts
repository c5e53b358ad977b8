// With a USB host or an open socket, Espruino never sleeps: it goes round jsiIdle, reading the
// time, until there is work. Running each of those passes would take most of the emulator's time.
//
// A pass is quiet if it touches nothing but the clock and the radio's flow control, and is as long
// as the one before. After one, the next is tried at later times, and undone, to find when it would
// stop being quiet. The core then waits until just before that, or until an interrupt brings work.
//
// With a socket open, each pass of the WiFi board's idle loop lets the radio send for a moment
// (firmware/drivers/radio-hold.ts). While passes are skipped, this moves that pin as they would.
import type { Alarm } from "../../board/clock.ts";
import type { Core } from "./core.ts";
import { REGISTERS } from "./unicorn.ts";

/** Espruino takes the time from SysTick's counter, or for its first two seconds from the RTC's. */
const COUNTERS = [0xe000e018, 0x40002828];
const CALENDAR = [0x40002800, 0x40002804];
/** The idle loop reads the time near the top of the stack. A script is over 500 bytes deeper. */
const NEAR_TOP_BYTES = 384;
/** Passes differ a little with the numbers in them. The shortest callback takes far more. */
const SAME_WITHIN_INSTRUCTIONS = 300;
/** Or by this much, as a socket's waiting bytes are copied and free memory splits up. */
const DRIFT_INSTRUCTIONS = 2000;
const SLOT = 1;

/** The radio's flow control is A15, which these values of port A's BSRR set and reset. */
const BSRR = 0x40020018;
const VALUES = [0x8000, 0x80000000];

/** A write, and how many instructions into its pass it comes. */
interface Move {
  readonly write: () => void;
  readonly after: number;
}

const isAbout = (length: number, other: number): boolean =>
  Math.abs(length - other) <= SAME_WITHIN_INSTRUCTIONS;

export class IdleLoop {
  /** Gives the time of the next interrupt that sets Espruino's clock, which no wait may pass. */
  nextTickMs = (): number => 0;
  /** The highest that the stack pointer has been at a reading of the time. */
  private stackTop = 0;
  private passStart = 0;
  private passLength = 0;
  /** Of the radio's flow control, in this pass so far and in the last. */
  private moves: Move[] = [];
  private lastMoves: Move[] = [];
  /** Moves of this pass that were made for it while the core waited. */
  private movesMade = 0;
  /** When that pass began. */
  private skippedPassMs = 0;
  private wasTouched = true;
  private wasInterrupted = false;
  private passesOwed = 0;
  /** Lengths of the timer's handler that a quiet pass has followed, and those yet to be judged. */
  private readonly harmlessLengths = new Set<number>();
  private newLengths: number[] = [];
  /** From trials: a pass is quiet until the first, and may not be at the second. */
  private quietUntilMs = 0;
  private unknownFromMs = 0;
  /** The instruction that reads the time, while the core is stopping there to skip. */
  private stoppingAt: number | undefined;
  private isRereading = false;
  private trial: { reads: number; length: number } | undefined;
  private waking: Alarm | undefined;
  private readonly savedRam: Uint8Array;

  constructor(private readonly core: Core) {
    this.savedRam = new Uint8Array(core.memory.ram.length);
  }

  /** Hears of each register access, and says whether it may happen. */
  allows(address: number, writing?: { value: number; write: () => void }): boolean {
    const { unicorn, nvic, waitsIn } = this.core;
    if (nvic.active !== 0 || waitsIn || (!writing && CALENDAR.includes(address))) return true;
    const isMove = writing && address === BSRR && VALUES.includes(writing.value);
    // No write is a reading of the time, whatever its address.
    const startsPass = !writing && COUNTERS.includes(address) && this.isNearTopOfStack();
    if (this.trial) {
      if (startsPass && this.trial.reads++ === 0) return true;
      if (startsPass || isMove) this.trial.length = unicorn.executed;
      unicorn.shortenRun(0);
      return false;
    }
    if (isMove) {
      const after = this.core.mainInstructions - this.passStart;
      return this.moves.push({ write: writing.write, after }) > this.movesMade;
    }
    if (startsPass) this.endPass();
    else this.wasTouched = true;
    return true;
  }

  /** An interrupt may have left work for the loop. */
  disturb(): void {
    this.wasInterrupted = true;
    if (this.core.waitsIn !== "idle loop") return;
    this.core.cancel(this.waking);
    if (this.lastMoves.length > 0) this.joinPass();
    this.core.waitsIn = undefined;
    this.core.wake();
  }

  /**
   * Espruino also reads the time for each edge in its queue, so a backlog of them looks like quiet
   * passes. That read, and one in the pass that the edge came in, must go by before any skip.
   */
  noteEdge(): void {
    this.passesOwed += 2;
  }

  /** A repeating pin task brings the loop no work. Any other takes another path through the handler. */
  noteTimerHandler(instructions: number): void {
    if (this.harmlessLengths.has(instructions)) return;
    this.newLengths.push(instructions);
    this.disturb();
  }

  /** After a run that stopped to skip: goes back to the start of the pass, and gives its address. */
  skip(nowMs: number): number | undefined {
    const { core, stoppingAt: pc } = this;
    if (pc === undefined) return undefined;
    this.stoppingAt = undefined;
    this.isRereading = true;
    core.unicorn.restore(SLOT);
    if (nowMs >= this.unknownFromMs) this.search(pc, nowMs, this.passLength * core.instructionMs);
    if (this.quietUntilMs > nowMs) this.wait(nowMs);
    return pc;
  }

  private wait(nowMs: number): void {
    this.core.waitsIn ??= "idle loop";
    if (this.lastMoves.length > 0) this.actOut(nowMs, 0);
    else this.waking = this.core.at(this.quietUntilMs, () => this.disturb());
  }

  /** Makes the remaining moves of a skipped pass, and of each later one that would be quiet. */
  private actOut(startMs: number, movesMade: number): void {
    const { core } = this;
    this.skippedPassMs = startMs;
    this.movesMade = movesMade;
    if (startMs > this.quietUntilMs) return this.disturb();
    const move: Move | undefined = this.lastMoves[movesMade];
    const atMs = startMs + (move?.after ?? this.passLength) * core.instructionMs;
    this.waking = core.at(atMs, () => {
      if (core.waitsIn !== "idle loop") return;
      if (!move) return this.actOut(atMs, 0);
      move.write();
      this.actOut(startMs, movesMade + 1);
    });
  }

  /** The pin is partway through a pass, so the core must go on from there. */
  private joinPass(): void {
    const { core } = this;
    const goneBy = Math.floor((core.nowMs - this.skippedPassMs) / core.instructionMs);
    // The pass ends with a look at the queue, which must not come before the interrupt.
    core.instructionsOwed = Math.min(goneBy, this.passLength - 2 * SAME_WITHIN_INSTRUCTIONS);
  }

  private isNearTopOfStack(): boolean {
    const pointer = this.core.unicorn.get(REGISTERS.sp);
    this.stackTop = Math.max(this.stackTop, pointer);
    return this.stackTop - pointer <= NEAR_TOP_BYTES;
  }

  private endPass(): void {
    const { core } = this;
    const length = core.mainInstructions - this.passStart;
    const { wasTouched, wasInterrupted, isRereading } = this;
    this.passStart += length;
    this.wasTouched = this.wasInterrupted = this.isRereading = false;
    if (isRereading) return;
    this.lastMoves = this.moves.splice(0);
    this.movesMade = 0;
    const drift = wasTouched || this.passesOwed > 0 ? Infinity : Math.abs(length - this.passLength);
    const isQuiet = drift <= SAME_WITHIN_INSTRUCTIONS;
    core.notePass(!isQuiet && !wasInterrupted && drift <= DRIFT_INSTRUCTIONS);
    this.passesOwed = Math.max(0, this.passesOwed - 1);
    this.passLength = length;
    if (!isQuiet) this.quietUntilMs = this.unknownFromMs = 0;
    else if (!wasInterrupted) this.newLengths.forEach((it) => this.harmlessLengths.add(it));
    if (!isQuiet || !wasInterrupted) this.newLengths = [];
    const isNearWork = core.nowMs >= this.quietUntilMs && core.nowMs < this.unknownFromMs;
    if (!isQuiet || wasInterrupted || isNearWork) return;
    core.unicorn.save(SLOT);
    this.stoppingAt = core.unicorn.get(REGISTERS.pc);
    core.unicorn.shortenRun(0);
  }

  private search(pc: number, nowMs: number, passMs: number): void {
    this.savedRam.set(this.core.memory.ram);
    let quietMs = nowMs;
    let busyMs = (this.unknownFromMs = this.nextTickMs()) - passMs;
    if (busyMs > nowMs && this.isQuietAt(pc, busyMs)) quietMs = busyMs;
    while (busyMs - quietMs > passMs) {
      const middleMs = (quietMs + busyMs) / 2;
      if (this.isQuietAt(pc, middleMs)) quietMs = middleMs;
      else this.unknownFromMs = busyMs = middleMs;
    }
    this.quietUntilMs = quietMs;
  }

  private isQuietAt(pc: number, atMs: number): boolean {
    const { core } = this;
    const trial = (this.trial = { reads: 0, length: Infinity });
    // Timers come before the radio's poll, so a trial need go no further.
    const length = this.lastMoves[0]?.after ?? this.passLength;
    core.tryOut(pc, atMs, length + SAME_WITHIN_INSTRUCTIONS);
    this.trial = undefined;
    core.memory.ram.set(this.savedRam);
    core.unicorn.restore(SLOT);
    return isAbout(trial.length, length);
  }
}
