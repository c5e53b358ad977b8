import { fork, type ChildProcess } from "node:child_process";
import { on } from "node:events";
import { BOARD_NAMES, type BoardName } from "../../../firmware/boards/index.ts";
import { CHIP_BOARDS } from "../../chip/models.ts";
import { Random } from "../../board/random.ts";
import type { Step } from "../../bench/steps.ts";
import { findingIn, type Finding } from "./audit/check.ts";
import { Coverage, count } from "./audit/coverage.ts";
import { Run, type Setup, type SoakTarget } from "./run.ts";
import { startStorm } from "./storm.ts";

/** Each batch has a new board, which keeps memory flat and a failure quick to replay. */
export const GAMES_PER_BATCH = { virtual: 20, chip: 5 };
/** In every thousand games, the 510th comes after weeks of uptime. A chip would take days over it. */
const LONG_UPTIME = { every: 1000, game: 510 };

export interface SoakOptions extends Omit<Setup, "board"> {
  readonly games: number;
  /** Batches take turns on these. The default is all that the target has. */
  readonly boards?: readonly BoardName[];
}

export interface Failure {
  /** From 1. */
  readonly game: number;
  readonly setup: Setup;
  readonly violation: Finding;
  /** Up to the violation or, for a puzzle that could not be solved, to where the faults stopped. */
  readonly steps: readonly Step[];
}

export class SoakResult {
  games = 0;
  virtualMs = 0;
  /** How often each kind of player and of fault was met. */
  readonly met = new Map<string, number>();
  coverage = new Coverage();
  failure: Failure | undefined;

  /** Batches may come in any order. The earliest failure is kept. */
  add({ games, virtualMs, met, coverage, failure }: SoakResult): void {
    this.coverage.add(coverage);
    this.games += games;
    this.virtualMs += virtualMs;
    for (const [name, times] of met) count(this.met, name, times);
    if (failure && failure.game < (this.failure?.game ?? Infinity)) this.failure = failure;
  }
}

export const boardsOf = (target?: SoakTarget): readonly BoardName[] =>
  target === "chip" ? CHIP_BOARDS : BOARD_NAMES;

export const batchesIn = ({ games, target = "virtual" }: SoakOptions): number =>
  Math.ceil(games / GAMES_PER_BATCH[target]);

/** A batch depends on the seed and its own number alone, so batches can be played in any order. */
export function playBatch(options: SoakOptions, batch: number): SoakResult {
  const { games, target = "virtual", boards = boardsOf(target), ...build } = options;
  const seed = new Random(options.seed, `${batch}`).uint32();
  const setup = { ...build, board: boards[batch % boards.length], target, seed };
  const result = new SoakResult();
  const run = new Run(setup);
  const lastGame = Math.min((batch + 1) * GAMES_PER_BATCH[target], games);
  let game = batch * GAMES_PER_BATCH[target] + 1;

  const violation = findingIn(() => {
    const playGame = startStorm(run, (name) => count(result.met, name));
    for (; game <= lastGame; game++, result.games++) {
      playGame(target !== "chip" && game % LONG_UPTIME.every === LONG_UPTIME.game);
    }
  });
  result.virtualMs = run.bench.nowMs;
  run.bench.close();
  result.coverage = run.expected.coverage;
  if (violation) {
    const steps = violation.invariant === "solvable" ? run.steps.slice(0, run.calmFrom) : run.steps;
    result.failure = { game, setup, violation, steps };
  }
  return result;
}

/** Batches are handed out in order and finished even after a failure, so the earliest is found. */
export async function soakInProcesses(
  options: SoakOptions,
  jobs: number,
  onProgress: (games: number) => void,
): Promise<SoakResult> {
  const result = new SoakResult();
  const batches = batchesIn(options);
  let next = 0;

  async function keepBusy(worker: ChildProcess): Promise<void> {
    worker.send([options, next++]);
    for await (const [batch] of on(worker, "message", { close: ["exit"] })) {
      result.add(batch as SoakResult);
      onProgress(result.games);
      if (next === batches || result.failure) return;
      worker.send([options, next++]);
    }
    throw new Error("One of the soak's processes has stopped");
  }

  const workers = Array.from({ length: Math.min(jobs, batches) }, () =>
    fork(new URL("./worker.js", import.meta.url), { serialization: "advanced" }),
  );
  try {
    await Promise.all(workers.map(keepBusy));
    return result;
  } finally {
    for (const worker of workers) worker.kill();
  }
}
