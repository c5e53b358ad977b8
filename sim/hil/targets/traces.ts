// Turns what a prop says in test mode into the bench's events.
import { BUTTONS } from "../../../firmware/engine/terms.ts";
import type { Trace } from "../../../firmware/prop/messages.ts";
import { nameOwnPlacesIn } from "../../../host/crash/own-places.ts";
import type { BenchEvent, Lights } from "../../board/events.ts";
import { jsonOf, type PropLine } from "../../bench/lines.ts";

/** Each button may have several LEDs, which all show the same. */
function lightsIn(base64: string, order: string): Lights {
  const bytes = atob(base64);
  const stride = bytes.length / BUTTONS.length;
  const rgbAt = (start: number): number[] =>
    [..."RGB"].map((channel) => bytes.charCodeAt(start + order.indexOf(channel)));
  return Object.fromEntries(BUTTONS.map((name, i) => [name, rgbAt(i * stride)])) as never;
}

export class TraceReader {
  /** The latest of the board's timestamps. */
  now = 0;
  /** When a line was last pulled low or let go. */
  edgeAt = 0;
  /** Why the prop is no longer in test mode, once that is so. */
  ended: string | undefined;

  /** When the board last booted. Its timestamps count from then. */
  private bootAt = 0;
  private events: BenchEvent[] = [];
  /** A reply has no time of its own, so it gets the next one: it is never made to look quicker. */
  private unstamped: string[] = [];
  private lastFrame = "";
  private asked: Extract<Trace, { clip: unknown }> | undefined;

  read(heard: string): void {
    const line = nameOwnPlacesIn(heard);
    const message = jsonOf(line) as (PropLine & { t?: number }) | null | undefined;
    if (message?.t === undefined) return void this.unstamped.push(line);
    const t = (this.now = Math.max(this.now, this.bootAt + message.t));
    for (const reply of this.unstamped.splice(0))
      this.events.push({ event: "serial", t, line: reply });

    if (message.type === "trace") return this.readTrace(message, t);
    // Only the reply to a `test` command has a time, and those are the target's own.
    if (message.type === "ok") return;
    if (message.type === "testing") {
      if (!message.on)
        this.ended ??= "The prop left test mode, as this computer was silent for 5 s";
      return;
    }
    if (message.type === "crash") this.ended ??= `The prop crashed: ${message.message}`;
    if (message.type === "boot") this.ended ??= "The prop restarted, which ends test mode";
    this.events.push({ event: "serial", t, line });
  }

  /** A prop with no power says nothing, and shows and drives nothing. */
  powerOff(t: number): void {
    this.now = t;
    this.readTrace({ leds: btoa("\0\0\0".repeat(BUTTONS.length)), order: "RGB" }, t);
    for (const output of ["solved", "strike"] as const) this.readTrace({ output, on: false }, t);
  }

  powerOn(t: number, bootLine: string): void {
    this.now = this.bootAt = t;
    this.events.push({ event: "serial", t, line: bootLine });
  }

  take(): BenchEvent[] {
    return this.events.splice(0);
  }

  private readTrace(trace: Trace, t: number): void {
    if ("leds" in trace) {
      if (trace.leds === this.lastFrame) return;
      this.lastFrame = trace.leds;
      this.events.push({ event: "leds", t, ...lightsIn(trace.leds, trace.order) });
    } else if ("clip" in trace) {
      this.asked = trace;
    } else if ("busy" in trace) {
      // The name is the firmware's word, but only the player can pull BUSY.
      if (!trace.busy || !this.asked) return;
      const { clip, language } = this.asked;
      this.asked = undefined;
      const told = language === "card" ? {} : { language };
      if (clip !== "silence") this.events.push({ event: "sound", t, clip, ...told });
    } else if ("output" in trace) {
      this.events.push({ event: "output", t, name: trace.output, on: trace.on });
    } else {
      this.edgeAt = t;
    }
  }
}
