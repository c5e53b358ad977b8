// The logic analyser and the terminal. They listen from power-on, whichever page is open.
import { Signal, signal } from "@preact/signals";
import type { ProbeEvent } from "../../../board/events.ts";
import { hex } from "../../../board/bytes.ts";
import type { LiveProp } from "../prop/live-prop.ts";
import { Conversation } from "./conversation.ts";

export const MAX_LOG_LINES = 200;
const MAX_LOG_LINE_LENGTH = 1000;
const MAX_PIN_EDGES = 200_000;

export interface LogLine {
  readonly id: number;
  readonly t: number;
  /** Toward the part or the board, back from it, or news from the bench itself. */
  readonly kind: "sent" | "received" | "alarm";
  readonly text: string;
}

export class Log extends Signal<readonly LogLine[]> {
  private written = 0;

  write(t: number, kind: LogLine["kind"], text: string): void {
    const line = { id: this.written++, t, kind, text: text.slice(0, MAX_LOG_LINE_LENGTH) };
    this.value = [...this.value.slice(1 - MAX_LOG_LINES), line];
  }
}

export const inHex = (bytes: readonly number[]): string => bytes.map((it) => hex(it)).join(" ");

export class Instruments {
  readonly serial = new Log([]);
  readonly conversation = new Conversation();
  readonly player = new Log([]);
  readonly ledBytes = signal<readonly number[]>([]);
  readonly closedInputs = signal<readonly string[]>([]);
  /** For a VCD. Dropped whole past the limit, since half a trace would show pins that stand still. */
  pinEdges: ProbeEvent[] | undefined = [];

  constructor(prop: LiveProp) {
    prop.bench.onProbe((probe) => this.note(probe));
    prop.steps.subscribe(({ step, t, events, isQuestion }) => {
      if ("send" in step) this.conversation.noteSent(step.send, t, isQuestion);
      if ("send" in step && !isQuestion) this.serial.write(t, "sent", step.send);
      const closed = this.closedInputs;
      if ("close" in step) closed.value = [...closed.value, step.close];
      if ("open" in step) closed.value = closed.value.filter((name) => name !== step.open);
      for (const event of events) {
        if (event.event === "serial" && this.conversation.isForUser(event))
          this.serial.write(event.t, "received", event.line);
        if (event.event === "crash") this.serial.write(event.t, "alarm", `Crash: ${event.message}`);
      }
    });
  }

  private note(probe: ProbeEvent): void {
    if (probe.probe === "pixels") this.ledBytes.value = probe.bytes;
    if (probe.probe === "frame") {
      const kind = probe.to === "player" ? "sent" : "received";
      this.player.write(probe.t, kind, `${inHex(probe.bytes)}  ${probe.meaning}`);
    }
    if (probe.probe === "power") {
      this.serial.write(probe.t, "alarm", `Power ${probe.on ? "on" : "off"}`);
      this.ledBytes.value = [];
      this.conversation.forget();
    }
    if (probe.probe === "pin" || probe.probe === "power") {
      if (this.pinEdges?.push(probe) === MAX_PIN_EDGES) this.pinEdges = undefined;
    }
  }
}
