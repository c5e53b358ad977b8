// A physical prop, in test mode, on its USB cable. Test mode does not outlast a power cut, so with
// the lab's own power switch this runs on the prop's real game and settings, and only watches them.
import { setTimeout as sleep } from "node:timers/promises";
import type { BoardName } from "../../../firmware/boards/index.ts";
import type { Step } from "../../bench/steps.ts";
import { TAP_MS } from "../../board/parts/contacts.ts";
import type { Expectation } from "../scenario/format.ts";
import type { BorrowedProp } from "./borrowed-prop.ts";
import { whyNotInNormalMode, whyNotOnProp, whyUnseenOnProp } from "./guards.ts";
import { hasReached, type StepOutcome, type Target, type Link } from "./target.ts";
import { TraceReader } from "./traces.ts";

const KEEP_ALIVE_MS = 1000;
/** A tap's, and the shortest that two commands can time at all well. */
const SHORTEST_HOLD_MS = 50;
const NO_SWITCH = "the serial target cannot cut the power without --power-command";

export class SerialTarget implements Target {
  readonly name = "serial";
  /** Each look costs the board a command, so it is not asked often. */
  readonly pollMs = 50;
  now = 0;

  /** Feed it the prop's lines. */
  readonly reader = new TraceReader();
  private keepAlive: NodeJS.Timeout | undefined;
  /** While the prop is off: its clock, less this computer's. */
  private clockLeadMs = 0;

  constructor(
    readonly board: BoardName,
    private readonly cable: () => Link,
    private readonly signal?: AbortSignal,
    /** The prop, if it has a power switch. */
    private readonly borrowed?: BorrowedProp,
  ) {}

  /** `on` starts a new game on default settings, with the owner's put aside. `watch` does not. */
  async start(): Promise<void> {
    await this.tell(this.borrowed ? "watch" : "on");
    this.now = this.reader.now;
    // A failure here shows at the next step.
    const ping = (): Promise<void> => this.tell("time").catch(() => {});
    this.keepAlive = setInterval(ping, KEEP_ALIVE_MS).unref();
  }

  cannot(step: Step): string | undefined {
    if ("power" in step) return this.borrowed ? undefined : NO_SWITCH;
    const isOff = this.borrowed?.isPowered === false;
    if (isOff && !("wait" in step)) return "the serial target needs the power on for this";
    if ("fault" in step || "repair" in step) return "the serial target cannot cause a fault";
    if ("hold" in step && step.hold.for < SHORTEST_HOLD_MS) {
      return `the serial target holds a button for at least ${SHORTEST_HOLD_MS} ms`;
    }
    return this.borrowed ? whyNotInNormalMode(step) : whyNotOnProp(step);
  }

  cannotSee(wanted: Expectation): string | undefined {
    const endsTest = wanted.line?.type === "boot" && !this.borrowed;
    return endsTest ? "test mode ends at a boot" : whyUnseenOnProp(wanted);
  }

  async step(step: Step): Promise<StepOutcome> {
    this.signal?.throwIfAborted();
    const obstacle = this.cannot(step);
    if (obstacle) throw new Error(`Not done, as ${obstacle}`);
    const t = await this.perform(step);
    this.now = this.reader.now;
    return { t, events: this.reader.take() };
  }

  /** Gives the prop back to its owner. Should this not get through, it does so itself in 5 s. */
  async close(): Promise<void> {
    clearInterval(this.keepAlive);
    await this.ask("off").catch(() => {});
    await this.borrowed?.giveBack();
  }

  private async perform(step: Step): Promise<number> {
    const { borrowed, now: began } = this;
    if ("power" in step && borrowed) return this.switchPower(borrowed, step.power === "on");
    if ("wait" in step) {
      await this.waitUntil(began + step.wait);
      return began;
    }
    if ("send" in step) {
      // Outside test mode this fails, so a scenario's `solve` cannot reach the owner's lock.
      await this.tell("time");
      const sentAt = this.reader.now;
      this.cable().send(step.send);
      await this.tell("time");
      return sentAt;
    }
    if ("tap" in step) return this.hold(step.tap, SHORTEST_HOLD_MS, TAP_MS);
    if ("hold" in step) return this.hold(step.hold.button, step.hold.for, step.hold.for);
    await this.tell(Object.entries(step)[0].join(" "));
    return this.reader.edgeAt;
  }

  private async hold(button: string, holdMs: number, takesMs: number): Promise<number> {
    await this.tell(`close ${button}`);
    const { edgeAt } = this.reader;
    await this.waitUntil(edgeAt + holdMs);
    await this.tell(`open ${button}`);
    await this.waitUntil(edgeAt + takesMs);
    return edgeAt;
  }

  private async switchPower(prop: BorrowedProp, on: boolean): Promise<number> {
    const { reader } = this;
    if (on === prop.isPowered) return this.now;
    if (!on) {
      clearInterval(this.keepAlive);
      await this.tell("time");
      this.clockLeadMs = reader.now - performance.now();
    }
    // A line that comes before the prop's clock is known cannot be timed.
    const { onLine } = prop;
    prop.onLine = undefined;
    const { atMs, bootLine } = await prop.switchPower(on);
    const t = Math.max(reader.now, Math.round(atMs + this.clockLeadMs));
    prop.onLine = onLine;
    if (bootLine === undefined) {
      reader.powerOff(t);
    } else {
      reader.powerOn(t, bootLine);
      await this.start();
    }
    return t;
  }

  /** By the board's clock, not this computer's, unless the board is off. */
  private async waitUntil(t: number): Promise<void> {
    if (this.borrowed?.isPowered === false) {
      await sleep(t - this.now);
      this.reader.now = Math.max(t, performance.now() + this.clockLeadMs);
    }
    while (!hasReached(this.reader, t)) {
      await sleep(Math.min(t - this.reader.now, KEEP_ALIVE_MS));
      await this.tell("time");
    }
  }

  private async ask(what: string): ReturnType<Link["ask"]> {
    return this.cable().ask(`test ${what}`);
  }

  private async tell(what: string): Promise<void> {
    // A crash also costs the reply that was awaited, which is the lesser news.
    const unlessEnded = (error: unknown): undefined => {
      if (!this.reader.ended) throw error;
    };
    const reply = this.reader.ended ? undefined : await this.ask(what).catch(unlessEnded);
    if (this.reader.ended) throw new Error(this.reader.ended);
    if (reply?.type === "error")
      throw new Error(`The prop refused \`test ${what}\`: ${reply.message}`);
  }
}
