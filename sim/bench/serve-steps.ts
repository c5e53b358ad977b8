import { createInterface } from "node:readline";
import type { Readable, Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { setInterval as every } from "node:timers/promises";
import type { Bench } from "./bench.ts";
import type { BenchEvent, StepEnd } from "./events.ts";
import type { Realtime } from "./realtime.ts";
import { parseStep, type Step } from "./steps.ts";

/** A long wait is taken in pieces, so that its events stream out instead of filling memory. */
const WAIT_PIECE_MS = 600_000;

const LIVE_SAVE_MS = 1000;
const NOT_JSON = 'A step is one line of JSON, such as {"tap":"up"}. ';

const toLines = (events: (BenchEvent | StepEnd)[]): string =>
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

/** The same in real time, until `ended`. Events are written as they happen, in a step or not. */
export async function serveStepsLive(
  bench: Bench,
  realtime: Realtime,
  input: Readable,
  output: Writable,
  afterStep: () => void,
  ended: Promise<unknown>,
): Promise<void> {
  bench.onEvent((event) => output.write(toLines([event])));
  const take = (step: Step): BenchEvent[] => {
    realtime.step(step);
    return [];
  };
  // An upload, or a command on the port, changes the flash with no step.
  async function saveMeanwhile(): Promise<void> {
    for await (const save of every(LIVE_SAVE_MS, afterStep, { ref: false })) save();
  }
  realtime.start();
  const served = serveSteps(bench, input, output, afterStep, take).then(() => ended);
  await Promise.race([served, saveMeanwhile(), ended]);
  realtime.stop();
  input.destroy();
}
