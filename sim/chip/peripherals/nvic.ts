// The interrupt controller and the system control block: PM0214 4.3 and 4.4.
import { Registers, type Irq } from "./registers.ts";

const SYSTICK_END = 0x20;
const ISER = 0x100;
const ICER = 0x180;
const IPR = 0x400;
const ICSR = 0xd04;
const VTOR = 0xd08;
const AIRCR = 0xd0c;
/** Where the priority of exception 0 would be, if the first four had one. */
const SHPR = 0xd14;
const SYSRESETREQ = 4;

export const SYSTICK_EXCEPTION = 15;
const FIRST_IRQ = 16;
/** TIM5, which is Espruino's utility timer. */
export const TIMER_IRQ = 50;
export const TIMER_EXCEPTION = FIRST_IRQ + TIMER_IRQ;

export class Nvic extends Registers {
  /** SysTick's registers lie among these. */
  sysTick: Registers | undefined;
  onResetRequest: (() => void) | undefined;
  onSysTickTaken: (() => void) | undefined;
  /** The exception whose handler is running, or 0. */
  active = 0;
  private readonly preempted: number[] = [];
  private readonly pending = new Set<number>();
  private readonly raised = new Set<number>();

  /** `disturbs` is false where the idle loop need not run just because of this interrupt. */
  constructor(private readonly onPending: (disturbs: boolean) => void) {
    super(0x1000);
  }

  line(irq: number, disturbs = (): boolean => true): Irq {
    const exception = FIRST_IRQ + irq;
    return (isRaised) => {
      if (!isRaised) return void this.raised.delete(exception);
      if (!this.raised.has(exception)) this.pending.add(exception);
      this.raised.add(exception);
      this.onPending(disturbs());
    };
  }

  pend(exception: number): void {
    this.pending.add(exception);
    this.onPending(true);
  }

  /** The pending exception that is most urgent, if it is more so than the one that is running. */
  next(): number | undefined {
    if (this.pending.size === 0) return undefined;
    let best: number | undefined;
    for (const exception of this.pending) {
      if (!this.isEnabled(exception)) continue;
      const lead = this.priority(best ?? this.active) - this.priority(exception);
      if (lead > 0 || (lead === 0 && best !== undefined && exception < best)) best = exception;
    }
    return best;
  }

  /** Starts `next()`, and gives the address of its vector. */
  enter(): number {
    const exception = this.next() as number;
    this.preempted.push(this.active);
    this.pending.delete((this.active = exception));
    if (exception === SYSTICK_EXCEPTION) this.onSysTickTaken?.();
    return this.cell(VTOR) + 4 * exception;
  }

  leave(): void {
    if (this.raised.has(this.active)) this.pending.add(this.active);
    this.active = this.preempted.pop() as number;
  }

  override read(offset: number): number {
    if (offset < SYSTICK_END) return this.sysTick?.read(offset) ?? 0;
    return offset === ICSR ? this.active : this.cell(offset);
  }

  override write(offset: number, value: number): void {
    if (offset < SYSTICK_END) return this.sysTick?.write(offset, value);
    if (offset >= ISER && offset < ICER) this.setBits(offset, value);
    else if (offset >= ICER && offset < ICER + 0x80) this.setBits(offset - 0x80, value, false);
    else if (offset === AIRCR && value & SYSRESETREQ) this.onResetRequest?.();
    else this.store(offset, value);
    if (this.next() !== undefined) this.onPending(true);
  }

  private isEnabled(exception: number): boolean {
    const irq = exception - FIRST_IRQ;
    return irq < 0 || (this.cell(ISER + 4 * (irq >> 5)) & (1 << irq)) !== 0;
  }

  /** A lower number is more urgent. Espruino gives all four bits to preemption. */
  private priority(exception: number): number {
    if (exception === 0) return Infinity;
    const address = exception < FIRST_IRQ ? SHPR + exception : IPR + exception - FIRST_IRQ;
    return (this.cell(address) >>> (8 * (address & 3))) & 0xf0;
  }
}
