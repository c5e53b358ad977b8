// Only its host hears a chip's lines, so the storm may not send that host away while one is due.
import { describe, expect, test } from "vitest";
import { Random } from "../../../../sim/board/random.ts";
import { mishapsFor } from "../../../../sim/hil/soak/mishaps.ts";
import { Run } from "../../../../sim/hil/soak/run.ts";
import { readBundle } from "../../../../support/package-files.ts";
import { hasChip } from "../../chip/support.ts";

/** A number among the steps is a wait. */
function mayLeaveAfter(steps: unknown[], bundle?: string) {
  const run = new Run({ board: "pico", target: "chip", seed: 1, bundle });
  try {
    for (const step of steps) run.step(typeof step === "number" ? { wait: step } : step);
    return mishapsFor(run, new Random(1, ""), false).some(({ name }) => name === "usb-unplugged");
  } finally {
    run.bench.close();
  }
}

/** Its clock has settled, and it has heard its player since. */
const SETTLED = [8000, { tap: "up" }, 2000];
const GERMAN_ON_OLD_CARD = [{ fault: "card-old" }, ...SETTLED, { send: "set language de" }];

describe.skipIf(!hasChip("pico"))("a chip's host", () => {
  test("may leave a prop that has nothing to say", () => {
    expect(mayLeaveAfter(SETTLED)).toBe(true);
  });

  test.each([
    ["its player has yet to be tried", [{ fault: "player-slow" }, 3000]],
    ["it has yet to find that its card lacks a language", [...GERMAN_ON_OLD_CARD, 200]],
    ["a lock test has yet to end", [...SETTLED, { send: "solve test 2" }, 500]],
    ["it may warn of a last strike", [...SETTLED, { send: "set strike-limit 2\nreset" }, 1000]],
  ])("stays while %s", (_, steps) => {
    expect(mayLeaveAfter(steps)).toBe(false);
  });

  test("still hears if a prop keeps quiet about a clip that its card lacks", () => {
    const steps = [...GERMAN_ON_OLD_CARD, 20_000, { tap: "up" }, 2000];
    const quiet = readBundle("pico").replace('?"language":null', "?null:null");
    expect(mayLeaveAfter(steps)).toBe(false);
    expect(() => mayLeaveAfter(steps, quiet)).toThrow("staff were not told");
  });
});
