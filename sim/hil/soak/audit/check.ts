import type { BenchEvent, ProbeEvent } from "../../../board/events.ts";
import type { Step } from "../../../bench/steps.ts";
import type { PropLine } from "../../../bench/lines.ts";

export const INVARIANTS = {
  lock: "The lock opens only after a true solve or an override",
  presses: "Every press counts once, and every strike is deserved",
  game: "The game changes only for a reason, and is reported as it is",
  lights: "The lights tell the truth",
  flashes: "The flashes come in order, each with its word",
  voice: "The voice says what is due, in the right language",
  tabletop: "Only a tabletop has a menu, sleep and bests, and they work",
  memory: "A restart loses nothing",
  replies: "Every command gets a reply, on a line of its own",
  log: "The results that the prop keeps are true",
  network: "The broker is told the truth, and no secret",
  running: "The firmware keeps running, with bounded queues and timers",
  solvable: "Once the faults stop, the puzzle can be solved",
} as const;

export type Invariant = keyof typeof INVARIANTS;

export class Violation extends Error {
  constructor(
    readonly invariant: Invariant,
    detail: string,
  ) {
    super(`${INVARIANTS[invariant]}, but ${detail}`);
  }
}

export type Fail = (detail: string) => never;

/** Gives the function with which a check says that this invariant is broken. */
export const failing =
  (invariant: Invariant): Fail =>
  (detail) => {
    throw new Violation(invariant, detail);
  };

/** A violation as plain data, which can pass between processes. */
export type Finding = Pick<Violation, "invariant" | "message">;

/** The violation that this throws, if it does. */
export function findingIn(act: () => void): Finding | undefined {
  try {
    act();
    return undefined;
  } catch (error) {
    if (error instanceof Violation) return { invariant: error.invariant, message: error.message };
    throw error;
  }
}

/** Each is told of everything in the order in which it happened, and throws a Violation. */
export interface Check {
  /** Before the bench takes it. */
  onStep?(step: Step): void;
  onEvent?(event: BenchEvent): void;
  onProbe?(probe: ProbeEvent): void;
  /** The firmware has written a line, whether or not a host was there to read it. */
  onLine?(line: PropLine): void;
  /** Time has passed, so all that happened at the last instant has been told. */
  onTime?(): void;
}
