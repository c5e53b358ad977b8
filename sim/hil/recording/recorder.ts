import type { BenchEvent } from "../../board/events.ts";
import type { Step } from "../../bench/steps.ts";
import { MAX_RECORDING_BYTES, formatEntry } from "./format.ts";
import type { Entry, Recording, RecordingHead } from "./format.ts";
import { Secrets } from "./secrets.ts";

/** Leaves room for the head, and for text that takes more bytes than characters. */
export const ROOM_BYTES = MAX_RECORDING_BYTES * 0.9;

/** Collects a run. For a `bench` recording, feed it every step of a new bench with empty flash. */
export class Recorder {
  private readonly entries: Entry[] = [];
  private readonly secrets: Secrets;
  private bytes = 0;
  private waitIndex: number | undefined;

  /** `notSecret` are passwords that a replay needs, such as the virtual network's own. */
  constructor(
    private readonly head: RecordingHead,
    notSecret: readonly string[] = [],
  ) {
    this.secrets = new Secrets(notSecret);
  }

  get hasStars(): boolean {
    return this.secrets.hasHiddenAny;
  }

  /** At the size limit it takes no more, and what it has stays a good recording. */
  get isFull(): boolean {
    return this.bytes > ROOM_BYTES;
  }

  /** `t` is when the step began. Waits in a row become one. */
  add(t: number, step: Step, events: readonly BenchEvent[]): void {
    if (this.isFull) return;
    for (const event of events) this.bytes += formatEntry(event, this.entries.length).length;
    if (this.isFull) return;

    if ("wait" in step && this.waitIndex !== undefined) {
      const began = this.entries[this.waitIndex].t;
      const wait = Number((t + step.wait - began).toFixed(6));
      this.entries[this.waitIndex] = { event: "step", t: began, step: { wait } };
    } else {
      const entry: Entry = { event: "step", t, step: this.secrets.hiddenIn(step) };
      this.bytes += formatEntry(entry, this.entries.length).length;
      this.waitIndex = "wait" in step ? this.entries.length : undefined;
      this.entries.push(entry);
    }
    for (const event of events) this.entries.push(event);
  }

  recording(): Recording {
    return { ...this.head, entries: [...this.entries] };
  }
}
