// What the buttons' contacts really did, from their pins.
import { BUTTONS, type Button } from "../../../../firmware/engine/terms.ts";
import type { ProbeEvent } from "../../../board/events.ts";
import type { PropLine } from "../../../bench/lines.ts";
import { ALLOWANCES, type Allowance } from "./allowances.ts";
import { Violation, type Check } from "./check.ts";
import type { Conditions } from "./conditions.ts";
import type { Coverage } from "./coverage.ts";

/** The 1 ms of the rules. The board's clock has a grain of 0.001 ms, so 0.999 may go either way. */
const CLOSURE_MS = { mayCount: 0.9985, mustCount: 0.9995 };
/** Under the shortest hold that does anything. */
const HOLD_MS = 1000;
const { bounce, chatter, blink } = ALLOWANCES;

interface Closure {
  readonly button: Button;
  readonly atMs: number;
  /** Later than that if it began with a bounce that the firmware may have taken for a spike. */
  latestMs: number;
  readonly metFault: boolean;
  /** Why it need not count. */
  excuse?: Allowance;
  /** That is a reason too, unless the contact closes again. */
  mayBeSpike?: boolean;
  hasCounted?: boolean;
}

const excuseOf = ({ excuse, mayBeSpike }: Closure): Allowance | undefined =>
  excuse ?? (mayBeSpike ? "bounce" : undefined);

/** When a reported press closed, as far as can be told. */
export interface Span {
  readonly earliestMs: number;
  readonly latestMs: number;
}

export interface Claim extends Span, Pick<Closure, "metFault" | "excuse"> {
  /** Whether it can only be that one closure. */
  readonly isCertain?: boolean;
}

class Contact {
  /** Set while the line is low. */
  fellAtMs: number | undefined;
  isReal = false;
  last: Closure | undefined;
  heldFromMs = Infinity;
  heldUntilMs = -Infinity;
  /** Its effect may come, or last, after the next closure. */
  lastHold = { fromMs: Infinity, untilMs: -Infinity };
  lastEdgeMs = -Infinity;
  /** The end of its last debounce before the clock slipped, which the slip puts off. */
  deafUntilMs = -Infinity;
  /** When it last fell with another edge just before. */
  bouncedAtMs = -Infinity;
  runFromMs = 0;
  runClosures = 0;
  mayBeMasked = false;
}

export class Closures implements Check {
  private readonly contacts = new Map<string, Contact>(BUTTONS.map((at) => [at, new Contact()]));
  private unreported: Closure[] = [];

  constructor(
    private readonly conditions: Conditions,
    private readonly coverage: Coverage,
  ) {}

  isUnreported(button: Button): boolean {
    return this.unreported.some((closure) => closure.button === button);
  }

  /** Whether the button has been down for this long, up to a moment in the last `withinMs`. */
  wasHeld(button: Button, forMs: number, withinMs = 0): boolean {
    const { nowMs, loop } = this.conditions;
    const { isReal, heldFromMs, heldUntilMs, lastHold } = this.contactOf(button);
    const leastMs = this.conditions.atLeast(forMs);
    return [lastHold, { fromMs: heldFromMs, untilMs: isReal ? nowMs : heldUntilMs }].some(
      ({ fromMs, untilMs }) => untilMs - fromMs >= leastMs && !loop.isOver(untilMs, withinMs),
    );
  }

  /** Whether its contact is a reason for this button to light just now. One spike is none. */
  mayLight(button: Button): boolean {
    const { bouncedAtMs } = this.contactOf(button);
    return this.isUnreported(button) || !this.conditions.loop.isOver(bouncedAtMs, blink.withinMs);
  }

  mayBeMasked(button: Button, withinMs = 0): boolean {
    const { mayBeMasked, lastEdgeMs, isReal } = this.contactOf(button);
    const { loop } = this.conditions;
    return mayBeMasked && (isReal || !loop.isOver(lastEdgeMs, chatter.stillMs + withinMs));
  }

  /** Only presses that come to nothing make a run. */
  startRun(button: Button, atMs: number): void {
    const runClosures = 1 + this.unreported.filter((one) => one.button === button).length;
    Object.assign(this.contactOf(button), { runFromMs: atMs, runClosures });
  }

  /** Finds the closure that a reported press stands for, unless a command may be its cause. */
  claim(button: Button, mayBeCommand: boolean): Claim | undefined {
    this.excuseStalled();
    const own = this.unreported.filter((closure) => closure.button === button);
    const [closure] = own;
    if (!closure) return undefined;
    this.unreported.splice(this.unreported.indexOf(closure), 1);
    closure.hasCounted = true;
    if (!this.metSlip(closure)) this.contactOf(button).deafUntilMs = -Infinity;
    const { atMs, metFault } = closure;
    const excuse = excuseOf(closure) ?? (mayBeCommand ? "command" : undefined);
    if (excuse) {
      // The firmware may have passed over this one, and be reporting a later one.
      for (const other of own) other.excuse ??= excuse;
      const latestMs = Math.max((own.at(-1) as Closure).latestMs, this.conditions.erasedAtMs);
      // An edge from before the clock stepped back seems still to come or, to jsiIdle, an hour old.
      const slipMs = this.metSlip(closure) ? this.conditions.loop.slip.ms : 0;
      const earliestMs = slipMs ? -Infinity : atMs;
      return { earliestMs, latestMs: latestMs + slipMs, metFault, excuse };
    }
    if (this.unreported.some((one) => !excuseOf(one) && one.latestMs < atMs - bounce.togetherMs))
      throw new Violation("presses", `${button} counted out of turn`);
    return { earliestMs: atMs, latestMs: closure.latestMs, metFault, isCertain: true };
  }

  onProbe(probe: ProbeEvent): void {
    if (probe.probe === "flash") return this.excuseErase(this.conditions.mergedSinceMs(probe));
    if (probe.probe === "start") return this.forgetRuns(probe.t);
    if (probe.probe === "clock-slip") return this.putOffDebounces();
    const contact = probe.probe === "pin" && this.contacts.get(probe.signal);
    if (!contact) return;
    if (contact.isReal) contact.heldUntilMs = probe.t;
    if (contact.isReal) this.doubtIfShort(contact);
    if (!probe.level) {
      contact.mayBeMasked = this.mayBeMasked(probe.signal as Button);
      const followsEdge = !this.conditions.loop.isOver(contact.lastEdgeMs, blink.withinMs);
      if (followsEdge) contact.bouncedAtMs = probe.t;
    }
    contact.fellAtMs = probe.level ? undefined : probe.t;
    contact.isReal = false;
    contact.lastEdgeMs = probe.t;
  }

  /** A line floats low until the firmware pulls it up, and that was no closure. */
  onLine({ type }: PropLine): void {
    if (type !== "boot") return;
    for (const one of this.contacts.values()) one.heldUntilMs = one.lastHold.untilMs = -Infinity;
  }

  onTime(): void {
    const { nowMs, isSteady, reportsPresses, loop } = this.conditions;
    for (const [button, { fellAtMs, isReal }] of this.contacts) {
      if (isReal || fellAtMs === undefined) continue;
      const shortestMs = this.conditions.atLeast(CLOSURE_MS.mayCount) - this.stampErrorMs;
      if (nowMs - fellAtMs >= shortestMs) this.note(button as Button, fellAtMs);
    }
    if (this.unreported.length === 0) return;
    this.excuseStalled();
    for (const closure of this.unreported) {
      if (!isSteady) closure.excuse ??= "restart";
      if (!reportsPresses) closure.excuse ??= "change";
    }
    while (this.unreported.length > 0 && loop.isOver(this.unreported[0].latestMs)) {
      const closure = this.unreported.shift() as Closure;
      const excuse = excuseOf(closure);
      if (!excuse) throw new Violation("presses", `a press of ${closure.button} was lost`);
      if (reportsPresses) this.coverage.note("presses", closure.metFault, excuse);
    }
  }

  /** No mask outlasts a restart. */
  private forgetRuns(atMs: number): void {
    for (const contact of this.contacts.values())
      Object.assign(contact, { runFromMs: atMs, runClosures: 0, mayBeMasked: false });
  }

  private putOffDebounces(): void {
    const { fromMs, ms } = this.conditions.loop.slip;
    for (const contact of this.contacts.values())
      contact.deafUntilMs = (contact.isReal ? fromMs : contact.heldUntilMs) + ms + bounce.mostMs;
  }

  private contactOf(button: Button): Contact {
    return this.contacts.get(button) as Contact;
  }

  /** A chip stamps an edge when it gets to it, which is after any write to the LEDs. */
  private get stampErrorMs(): number {
    return this.conditions.isChip ? bounce.togetherMs : 0;
  }

  private doubtIfShort({ last, heldFromMs, heldUntilMs }: Contact): void {
    if (!last || last.hasCounted) return;
    const surelyMs = this.conditions.atMost(CLOSURE_MS.mustCount) + this.stampErrorMs;
    last.mayBeSpike = heldUntilMs - heldFromMs < surelyMs;
  }

  /** Whatever a line did meanwhile may come to one press, stamped at the end, or to none. */
  private excuseErase(sinceMs: number): void {
    if (sinceMs === Infinity) return;
    for (const closure of this.unreported) if (closure.atMs >= sinceMs) closure.excuse = "erase";
    for (const button of BUTTONS) {
      if (this.contactOf(button).lastEdgeMs < sinceMs || this.isUnreported(button)) continue;
      const span = { atMs: sinceMs, latestMs: this.conditions.erasedAtMs };
      this.unreported.push({ button, ...span, metFault: true, excuse: "erase" });
    }
  }

  private metSlip({ atMs }: Closure): boolean {
    return atMs <= this.conditions.loop.slip.blindUntilMs + bounce.mostMs;
  }

  private excuseStalled(): void {
    for (const closure of this.unreported) {
      if (this.metSlip(closure)) closure.excuse ??= "upset";
      if (closure.atMs <= this.conditions.loop.overflow.untilMs) closure.excuse ??= "overflow";
    }
  }

  private note(button: Button, atMs: number): void {
    const { steadySinceMs, isFaulty, powered, upset, erasedAtMs } = this.conditions;
    const contact = this.contactOf(button);
    const { last, heldFromMs, heldUntilMs } = contact;
    const gapMs = atMs - heldUntilMs;
    if (heldUntilMs - heldFromMs > HOLD_MS)
      contact.lastHold = { fromMs: heldFromMs, untilMs: heldUntilMs };
    contact.isReal = true;
    // The firmware may know nothing of a closure that began before it did, or in an erase.
    const isBounce =
      gapMs <= bounce.leastMs / (1 + upset) && heldFromMs > Math.max(steadySinceMs, erasedAtMs);
    if (isBounce && (!last?.mayBeSpike || last.hasCounted)) return;
    contact.heldFromMs = atMs;
    // Whether the firmware takes the first part or this one, it owes one press.
    if (isBounce && last && this.unreported.includes(last))
      return void Object.assign(last, { latestMs: atMs, mayBeSpike: false });
    if (!powered) return;
    // A run goes on through the boot's line, which makes the gap look endless.
    if (Math.min(gapMs, atMs - contact.runFromMs) > chatter.gapMs)
      Object.assign(contact, { runFromMs: atMs, runClosures: 0 });
    const closure: Closure = { button, atMs, latestMs: atMs, metFault: isFaulty };
    if (atMs <= steadySinceMs + bounce.mostMs) closure.excuse = "restart";
    else if (atMs <= erasedAtMs + bounce.mostMs) closure.excuse = "erase";
    else if (contact.mayBeMasked) closure.excuse = "chatter";
    else if (gapMs < this.conditions.atMost(bounce.mostMs)) closure.excuse = "bounce";
    else if (atMs < contact.deafUntilMs) closure.excuse = "upset";
    contact.mayBeMasked ||=
      ++contact.runClosures > chatter.closures ||
      atMs - contact.runFromMs >= this.conditions.atLeast(chatter.lastsMs);
    this.unreported.push((contact.last = closure));
  }
}
