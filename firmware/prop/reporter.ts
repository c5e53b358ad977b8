// Sends events to the serial port and the link, in a later turn than the work that caused them.
import type { HostPort } from "../runtime/devices.ts";
import { cancelTimer, newTimer, nowMs, startTimer } from "../runtime/time.ts";
import type { NetworkLink } from "./link.ts";
import type { PropEvent, StampedEvent, Trace } from "./messages.ts";
import type { Session } from "./session.ts";

export class Reporter {
  /** In test mode, the session that the host is watching. */
  traced: Session | null = null;
  link: NetworkLink | null = null;
  private waiting: { event: StampedEvent; isPublic: boolean }[] = [];
  private readonly timer = newTimer();
  private readonly bootMs = nowMs();

  constructor(private readonly host: Pick<HostPort, "writeLine">) {}

  uptimeMs(): number {
    return Math.round(nowMs() - this.bootMs);
  }

  /** One that is not public stays off the network. */
  emit(isPublic: boolean, fields: PropEvent): void {
    const event = fields as StampedEvent;
    event.t = this.uptimeMs();
    if (this.waiting.push({ event, isPublic }) === 1) startTimer(this.timer, 0, () => this.flush());
  }

  trace(fields: Trace): void {
    if (this.traced) this.emit(false, Object.assign({ type: "trace" as const }, fields));
  }

  flush(): void {
    if (!this.waiting.length) return;
    const due = this.waiting;
    this.waiting = [];
    cancelTimer(this.timer);
    due.forEach((item) => {
      if (this.link && item.isPublic) this.link.publish(item.event);
      this.host.writeLine(JSON.stringify(item.event));
    });
  }
}
