import { isDeepStrictEqual } from "node:util";
import { stringify } from "yaml";
import type { Step } from "../../bench/steps.ts";
import { SCENARIO_VERSION } from "../scenario/format.ts";
import { findingIn, type Finding } from "./audit/check.ts";
import { recover } from "./recovery.ts";
import { Run } from "./run.ts";
import { shrink } from "./shrink.ts";
import type { Failure } from "./soak.ts";

const SHRINKING_SECONDS = 20;
const LAST_WAIT_MS = 5000;
const FEWEST_REPEATS = 4;

/** Writes each long run of one step, or of one pair, as a `repeat`. */
function folded(steps: readonly Step[]): object[] {
  const items: object[] = [];
  for (let at = 0; at < steps.length;) {
    const [{ size, times } = { size: 1, times: 1 }] = [1, 2]
      .map((size) => {
        let end = at + size;
        while (end < steps.length && isDeepStrictEqual(steps[end], steps[end - size])) end++;
        return { size, times: Math.floor((end - at) / size) };
      })
      .filter((run) => run.times >= FEWEST_REPEATS);
    items.push(times > 1 ? { repeat: { times, steps: steps.slice(at, at + size) } } : steps[at]);
    at += size * times;
  }
  return items;
}

function scenarioOf({ setup, steps, violation }: Failure): string {
  // The audit cannot know that the last taps were meant to solve the puzzle.
  const ending =
    violation.invariant === "solvable"
      ? [{ command: "status" }, { expect: { line: { type: "status", result: "play" } } }]
      : [];
  const scenario = {
    version: SCENARIO_VERSION,
    name: violation.message,
    board: setup.board,
    seed: setup.seed,
    invariants: true,
    soak: true,
    // A scenario takes its waits in slices, so the audit may look at other instants, and needs time.
    steps: [...folded(steps), { wait: LAST_WAIT_MS }, ...ending],
  };
  const oneLineEach = { lineWidth: 0, doubleQuotedAsJSON: true, blockQuote: false };
  return stringify(scenario, { ...oneLineEach, aliasDuplicateObjects: false });
}

/** The wording, less the buttons, layouts and numbers that may change as steps are left out. */
function kindOf({ message }: Finding): string {
  return message.replace(/\b(up|left|right|down|stumble|[A-Z-]{4,5}|[\d.]+)\b/g, "");
}

/** The text of a short scenario that fails in the same way. */
export function shrunkScenario(failure: Failure): string {
  const { setup, violation, steps } = failure;
  const start = process.cpuUsage();
  let last = failure;
  const trial = (some: readonly Step[]): readonly Step[] | undefined => {
    const run = new Run(setup);
    const found = findingIn(() => {
      some.forEach(run.step);
      if (violation.invariant === "solvable") recover(run);
    });
    run.bench.close();
    if (!found || kindOf(found) !== kindOf(violation)) return undefined;
    last = { ...failure, violation: found, steps: run.steps };
    return some.slice(0, run.steps.length);
  };
  const isOutOfTrials = (): boolean => process.cpuUsage(start).user > SHRINKING_SECONDS * 1e6;
  shrink(trial(steps) ?? steps, trial, isOutOfTrials);
  return scenarioOf(last);
}
