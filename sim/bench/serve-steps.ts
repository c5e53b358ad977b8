import { createInterface } from "node:readline";
import type { Readable, Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import type { Bench } from "./bench.ts";
import type { BenchEvent, StepEnd } from "../board/events.ts";
import { parseStep, type Step } from "./steps.ts";

/** A long wait is taken in pieces, so that its events stream out instead of filling memory. */
const WAIT_PIECE_MS = 600_000;

const NOT_JSON = 'A step is one line of JSON, such as {"tap":"up"}. ';

export const toLines = (events: (BenchEvent | StepEnd)[]): string =>
  events.map((event) => `${JSON.stringify(event)}\n`).join("");

/** Answers each line of `input` until it ends. `afterStep` runs before a step is called done. */
export async function serveSteps(
  bench: Bench,
  input: Readable,
  output: Writable,
  afterStep: () => void,
  take = (step: Step): BenchEvent[] => bench.step(step),
): Promise<void> {
  function* answer(line: string): Generator<string> {
    let step: Step;
    try {
      step = parseStep(JSON.parse(line));
      const obstacle = bench.cannot(step);
      if (obstacle) throw new Error(obstacle);
    } catch (error) {
      const advice = error instanceof SyntaxError ? NOT_JSON : "";
      return yield toLines([{ event: "error", message: advice + (error as Error).message }]);
    }
    while ("wait" in step && step.wait > WAIT_PIECE_MS) {
      yield toLines(take({ wait: WAIT_PIECE_MS }));
      step = { wait: step.wait - WAIT_PIECE_MS };
    }
    const events = take(step);
    afterStep();
    yield toLines([...events, { event: "done", t: bench.nowMs }]);
  }

  async function* answers(): AsyncGenerator<string> {
    for await (const line of createInterface({ input, crlfDelay: Infinity })) {
      // `trim` also takes off a byte order mark.
      if (line.trim() !== "") yield* answer(line.trim());
    }
  }

  try {
    await pipeline(answers, output, { end: false });
  } catch (error) {
    // A reader that has seen enough, such as `head`, is no fault.
    if ((error as NodeJS.ErrnoException).code !== "EPIPE") throw error;
  } finally {
    input.destroy();
  }
}
