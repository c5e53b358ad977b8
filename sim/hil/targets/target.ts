import type { BoardName } from "../../../firmware/boards/index.ts";
import type { Card } from "../../../hardware/voice/card.ts";
import type { SerialLink } from "../../../host/serial-link.ts";
import type { BenchEvent, ProbeEvent } from "../../board/events.ts";
import type { Step } from "../../bench/steps.ts";
import type { Expectation } from "../scenario/format.ts";

/** The targets that are a bench, which has virtual parts and virtual time. */
export const BENCH_TARGETS = ["virtual", "interpreter", "chip"] as const;
export type BenchTargetName = (typeof BENCH_TARGETS)[number];

export const TARGET_NAMES = [...BENCH_TARGETS, "serial", "fixture", "virtual-fixture"] as const;
export type TargetName = (typeof TARGET_NAMES)[number];

/** A bench boots a new prop for each run. The other targets have one that is already running. */
export const isBench = (name: TargetName): boolean => BENCH_TARGETS.some((each) => each === name);

/** A board's USB cable: a `SerialLink`, or its like in virtual time. */
export interface Link extends Pick<SerialLink, "isOpen" | "send" | "ask" | "close"> {
  on(event: "line", listener: (line: string) => void): unknown;
}

export interface StepOutcome {
  /** When the step took effect. On a physical prop, some of `events` may be from before that. */
  readonly t: number;
  readonly events: readonly BenchEvent[];
}

/** Something that takes the bench's steps and gives the bench's events. */
export interface Target {
  readonly name: TargetName;
  readonly board: BoardName;
  /** The board's own time in ms. Every event up to it has been handed over. */
  readonly now: number;
  /** The shortest wait worth taking between two looks for an event. */
  readonly pollMs: number;
  /** Whether `step` throws when the prop breaks one of the soak's invariants. */
  readonly isAudited?: boolean;
  /** What it has found to be wrong with the prop's parts, which may explain a failure. */
  readonly findings?: readonly string[];
  /** Why this target cannot do the step, if it cannot. */
  cannot(step: Step): string | undefined;
  /** Why this could never be seen here, so that a check on it would show nothing. */
  cannotSee?(wanted: Expectation): string | undefined;
  step(step: Step): Promise<StepOutcome>;
  close(): Promise<void>;
}

/** What a run would like of its target. One that has no use for it goes without. */
export interface Extras {
  readonly audited?: boolean;
  /** For a bench that was given none. */
  readonly card?: Card;
  readonly cutsPower?: boolean;
  readonly signal?: AbortSignal;
  onProbe?(probe: ProbeEvent): void;
}

export interface Rig {
  readonly name: TargetName;
  /** A physical prop's own board. A bench can be any. */
  readonly board?: BoardName;
  /** A prop in a new game on default settings. Close it before opening the next. */
  open(board: BoardName, seed: number, extras?: Extras): Promise<Target>;
  close(): Promise<void>;
}

/** Closes what has been opened, unless the work that makes it ready succeeds. */
export async function closeOnFailure<Result>(
  opened: { close(): Promise<void> },
  work: () => Result | Promise<Result>,
): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    await opened.close();
    throw error;
  }
}

/** Clocks count in fractions of a ms, so sums of waits may fall a hair short of a deadline. */
export function hasReached(clock: { readonly now: number }, t: number): boolean {
  return clock.now >= t - 0.001;
}
