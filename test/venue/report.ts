// What a storm did, and what it found.
import { setTimeout as sleep } from "node:timers/promises";

const STEPS_SHOWN = 25;
const STEPS_KEPT = 2000;
const LOOK_EVERY_MS = 5;

/** The subject of a step or a finding that concerns every prop. */
export const VENUE = "venue";

export interface ReportOptions {
  readonly seed: number;
  readonly keepGoing?: boolean;
  /** How long something may stay wrong. It only tells "never" from "not yet". */
  readonly patienceSeconds?: number;
  readonly print?: (text: string) => void;
}

/** Thrown through whatever is under way, once a finding has ended the storm. */
export class Ended extends Error {}

export class Report {
  readonly findings: string[] = [];
  readonly counts: Record<string, number> = {};
  private readonly known = new Set<string>();
  private readonly steps: { subject: string; text: string }[] = [];
  private readonly startMs = performance.now();
  private isEnded = false;

  constructor(private readonly options: ReportOptions) {}

  get seconds() {
    return (performance.now() - this.startMs) / 1000;
  }

  count(what: string, more = 1) {
    this.counts[what] = (this.counts[what] ?? 0) + more;
  }

  step(subject: string, text: string) {
    this.steps.push({ subject, text: `${this.seconds.toFixed(3)} s  ${subject}: ${text}` });
    if (this.steps.length > STEPS_KEPT) this.steps.shift();
  }

  find(subject: string, fault: string) {
    if (this.isEnded || this.known.has(subject + fault)) return;
    this.known.add(subject + fault);
    const steps = this.steps
      .filter((step) => [subject, VENUE].includes(step.subject))
      .slice(-STEPS_SHOWN);
    const title = `Seed ${this.options.seed}, ${subject}: ${fault}`;
    const finding = [title, ...steps.map(({ text }) => `  ${text}`)].join("\n");
    this.findings.push(finding);
    this.options.print?.(finding);
    if (!this.options.keepGoing) this.end();
  }

  end() {
    this.isEnded = true;
  }

  async pause(ms = LOOK_EVERY_MS) {
    await sleep(ms);
    if (this.isEnded) throw new Ended();
  }

  /** Waits until nothing is wrong. What stays wrong is a finding. */
  async settle(subject: string, faultsNow: () => string[] | Promise<string[]>) {
    const deadline = this.seconds + (this.options.patienceSeconds ?? 60);
    for (;;) {
      const faults = (await faultsNow()).filter((fault) => !this.known.has(subject + fault));
      if (faults.length === 0) return;
      if (this.seconds > deadline) faults.forEach((fault) => this.find(subject, fault));
      await this.pause();
    }
  }
}

/** For `settle`: this fault, unless all is well. */
export const unless = (isWell: unknown, fault: string) => (isWell ? [] : [fault]);
