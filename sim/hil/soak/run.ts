import { LANGUAGES } from "../../../hardware/language/messages.ts";
import type { Card } from "../../../hardware/voice/card.ts";
import CLIP_MS from "../../../hardware/voice/durations.json" with { type: "json" };
import type { Random, Range } from "../../board/random.ts";
import type { BenchEvent } from "../../board/events.ts";
import type { Step } from "../../bench/steps.ts";
import type { ExpectedState } from "./audit/expected-state.ts";
import { AuditedBench } from "./audited-bench.ts";
import { hasRadio } from "../../../firmware/boards/index.ts";
import { completed, type Build } from "../targets/rig.ts";

export const SOAK_TARGETS = ["virtual", "chip"] as const;
export type SoakTarget = (typeof SOAK_TARGETS)[number];

export interface Setup extends Build {
  readonly seed: number;
  /** The default is the virtual board. */
  readonly target?: SoakTarget;
}

const POLL_MS = 250;

const LACKING = ["es/left", "fr/clue"];
const THEME_CLIPS = ["", ...LANGUAGES.map((language) => `${language}/`)].flatMap((folder) => [
  [`${folder}intro`, 1500],
  [`${folder}clue`, 2000],
]);
/** A theme's card, on which two languages each lack a clip. */
export const STORM_CARD: Card = Object.fromEntries(
  [...Object.entries(CLIP_MS), ...THEME_CLIPS].filter(([name]) => !LACKING.includes(`${name}`)),
);

/** An audited prop, and every step that has been taken on it. */
export class Run {
  readonly bench: AuditedBench;
  readonly expected: ExpectedState;
  readonly steps: Step[] = [];
  /** Where in the steps the faults last stopped. */
  calmFrom = 0;

  constructor(readonly setup: Setup) {
    this.bench = new AuditedBench(completed({ ...setup, card: STORM_CARD }));
    this.expected = this.bench.expected;
  }

  get isNetworked(): boolean {
    return hasRadio(this.setup.board);
  }

  readonly step = (step: Step): BenchEvent[] => {
    this.steps.push(step);
    return this.bench.step(step);
  };

  wait(ms: number): void {
    this.step({ wait: ms });
  }

  /** Whole ms keep a scenario readable. */
  pause(random: Random, range: Range): void {
    this.wait(Math.round(random.within(range)));
  }

  /** False if it is still not so after `mostMs`. */
  waitUntil(isSo: () => boolean, mostMs: number): boolean {
    const endMs = this.bench.nowMs + mostMs;
    while (!isSo() && this.bench.nowMs < endMs) this.wait(POLL_MS);
    return isSo();
  }
}
