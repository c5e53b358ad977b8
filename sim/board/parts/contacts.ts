import { BUTTONS, type Button } from "../../../firmware/engine/terms.ts";
import type { InputName } from "../../../firmware/prop/messages.ts";
import type { Alarm } from "../clock.ts";
import { Random, type Range } from "../random.ts";
import type { World } from "../world.ts";
import type { Line, Pins } from "./pins.ts";

export type Contact = Button | InputName;

export const TAP_MS = 100;
const TAP_HOLD_MS = 55;

/** How long a contact bounces in all, and how long it stays on one side meanwhile. */
const BOUNCE: Readonly<Record<"usual" | "long", { totalMs: Range; dwellMs: Range }>> = {
  usual: { totalMs: [0.3, 3], dwellMs: [0.03, 0.6] },
  long: { totalMs: [10, 15], dwellMs: [0.1, 3] },
};
const SPIKE_MS: Range = [0.02, 0.9];
const SPIKE_GAP_MS: Range = [20, 380];
const CHATTER_MS: Range = [2, 40];
const SWAPPED: Partial<Record<Contact, Contact>> = { left: "right", right: "left" };

/** One thing that can close a contact: how it stands, and what each of its alarms will make it. */
class Cause {
  closed = false;
  readonly planned = new Map<Alarm, boolean>();

  /** With no time given, this is how things stand. */
  closes(atMs = -Infinity): boolean {
    let { closed } = this;
    for (const [alarm, willClose] of this.planned) if (alarm.atMs <= atMs) closed = willClose;
    return closed;
  }
}

type Wired = Readonly<{ line: Line; finger: Cause; chatter: Cause; spike: Cause }>;

/**
 * The buttons and the two inputs. Each closes its line to ground. Their next edges are planned in
 * advance, because a callback that runs ahead of the clock has to read the level at its own time.
 */
export class Contacts {
  private readonly wired = {} as Record<Contact, Wired>;
  private readonly names: Contact[];
  private readonly random: Random;

  constructor(
    private readonly world: World,
    pins: Pins,
  ) {
    const { wiring, faults } = world;
    this.random = new Random(world.seed, "bounce");
    const pinOf = { ...wiring.buttons, ...wiring.inputs };
    this.names = Object.keys(pinOf) as Contact[];
    for (const name of this.names) {
      const line = pins.wire(pinOf[name], name);
      line.willBeDriven = (atMs) => this.driveOf(name, atMs);
      this.wired[name] = { line, finger: new Cause(), chatter: new Cause(), spike: new Cause() };
    }

    const settle = (): void => this.settle();
    faults.onChange("swapped-buttons", settle);
    const dropSpikes = (): void => this.names.forEach((name) => this.drop(this.wired[name].spike));
    faults.onChange("spikes", (on) => (on ? this.spike() : dropSpikes()));
    for (const button of BUTTONS) {
      faults.onChange([`stuck-${button}`, `dead-${button}`], settle);
      faults.onChange(`chatter-${button}`, (on) => {
        if (on) this.chatter(this.wired[button].chatter, true);
        else this.drop(this.wired[button].chatter);
        settle();
      });
    }
  }

  set(contact: Contact, closed: boolean): void {
    this.apply(this.wired[contact].finger, closed);
  }

  hold(button: Button, forMs: number): void {
    this.set(button, true);
    this.plan(forMs, this.wired[button].finger, false);
  }

  /** A finger's press and release, which are over within TAP_MS. */
  tap(button: Button): void {
    this.bounce(button, true, 0);
    this.bounce(button, false, TAP_HOLD_MS);
  }

  private bounce(button: Button, closed: boolean, startMs: number): void {
    const { totalMs, dwellMs } = BOUNCE[this.world.faults.has("long-bounce") ? "long" : "usual"];
    const endMs = startMs + this.random.within(totalMs);
    for (let atMs = startMs, edge = 0; atMs < endMs; atMs += this.random.within(dwellMs)) {
      this.plan(atMs, this.wired[button].finger, edge++ % 2 === 0 ? closed : !closed);
    }
    this.plan(endMs, this.wired[button].finger, closed);
  }

  private chatter(cause: Cause, closed: boolean): void {
    this.plan(this.random.within(CHATTER_MS), cause, closed, () => this.chatter(cause, !closed));
  }

  private spike(): void {
    const { random } = this;
    const { spike } = this.wired[random.pick(this.names)];
    const gapMs = random.within(SPIKE_GAP_MS);
    this.plan(gapMs, spike, true);
    this.plan(gapMs + random.within(SPIKE_MS), spike, false, () => this.spike());
  }

  private plan(afterMs: number, cause: Cause, closed: boolean, then?: () => void): void {
    const alarm = this.world.clock.after(afterMs, () => {
      cause.planned.delete(alarm);
      this.apply(cause, closed);
      then?.();
    });
    cause.planned.set(alarm, closed);
  }

  private drop(cause: Cause): void {
    for (const alarm of cause.planned.keys()) this.world.clock.cancel(alarm);
    cause.planned.clear();
    this.apply(cause, false);
  }

  private apply(cause: Cause, closed: boolean): void {
    cause.closed = closed;
    this.settle();
  }

  private isClosed(contact: Contact, atMs?: number): boolean {
    const { faults } = this.world;
    if (contact !== "reset" && contact !== "disable" && faults.any()) {
      if (faults.has(`dead-${contact}`)) return false;
      if (faults.has(`stuck-${contact}`)) return true;
      if (faults.has(`chatter-${contact}`)) return this.wired[contact].chatter.closes(atMs);
    }
    return this.wired[contact].finger.closes(atMs);
  }

  private driveOf(line: Contact, atMs?: number): false | undefined {
    const contact = (this.world.faults.has("swapped-buttons") && SWAPPED[line]) || line;
    return this.isClosed(contact, atMs) || this.wired[line].spike.closes(atMs) ? false : undefined;
  }

  private settle(): void {
    for (const name of this.names) this.wired[name].line.drive(this.driveOf(name));
  }
}
