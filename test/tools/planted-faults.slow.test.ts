import { expect, test } from "vitest";
import { loadScenarios, readySuiteFor } from "../../sim/hil/scenario/files.ts";
import { runScenarios } from "../../sim/hil/scenario/suite.ts";
import { soak } from "../sim/hil/soak/in-one-thread.ts";
import { BEYOND_ALLOWANCES } from "../../tools/mutation/beyond-allowances.ts";
import { bundleWith } from "../../tools/mutation/build.ts";
import { PLANTED_FAULTS } from "../../tools/mutation/planted-faults.ts";
import { hasChip } from "../sim/chip/support.ts";

/** Each adds a word and leaves none out, so only the judging of single clips can find it. */
const STRAY_WORDS = Object.fromEntries(
  ["ruleset", "intro", "n59"].map((clip) => [
    `An ending also says "${clip}"`,
    {
      breaks: "voice",
      file: "prop/show/show.ts",
      from: 'if (shown === "solved") scene.say("clue");',
      to: `$& scene.say("${clip}");`,
    },
  ]),
);

const FAULTS = [PLANTED_FAULTS, BEYOND_ALLOWANCES, STRAY_WORDS]
  .flatMap(Object.entries)
  .map(([name, fault]) => ({ name, ...fault }));

test.for(FAULTS)("$name: the soak names $breaks", async (fault, { skip }) => {
  const { board = "pico", seed = 1, target, breaks, isPlain } = fault;
  if (target && !hasChip(board)) skip();
  const bundle = await bundleWith(fault, board);
  const { failure } = soak({ games: target ? 1 : 500, seed, target, boards: [board], bundle });
  expect([breaks].flat(), failure?.violation.message).toContain(failure?.violation.invariant);
  if (!isPlain) return;
  const results = await runScenarios(loadScenarios(...readySuiteFor()), { board, bundle });
  expect(results.map(({ status }) => status)).toContain("failed");
});
