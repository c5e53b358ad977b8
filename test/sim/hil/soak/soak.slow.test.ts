import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { BOARD_NAMES } from "../../../../firmware/boards/index.ts";
import { packagePath, readBundle } from "../../../../support/package-files.ts";
import { countSteps, parseScenarios } from "../../../../sim/hil/scenario/parse.ts";
import { runScenarios } from "../../../../sim/hil/scenario/suite.ts";
import { ALLOWANCES } from "../../../../sim/hil/soak/audit/allowances.ts";
import { INVARIANTS } from "../../../../sim/hil/soak/audit/check.ts";
import { Coverage, shortfallOf } from "../../../../sim/hil/soak/audit/coverage.ts";
import { shrink } from "../../../../sim/hil/soak/shrink.ts";
import { shrunkScenario } from "../../../../sim/hil/soak/shrunk-scenario.ts";
import { BEYOND_ALLOWANCES } from "../../../../tools/mutation/beyond-allowances.ts";
import { soak } from "./in-one-thread.ts";

test.each(BOARD_NAMES)("a batch of the storm finds nothing on %s", (board) => {
  const { failure, games, met, coverage } = soak({ games: 20, seed: 2, boards: [board] });
  expect(failure?.violation.message).toBeUndefined();
  expect(games).toBe(20);
  expect(met.size).toBeGreaterThan(20);
  for (const { calm } of Object.values(coverage.tallies)) {
    expect(calm.inFull / calm.all).toBeGreaterThan(0.95);
  }
});

test("the storm meets the menu, sleep and bests", () => {
  const { failure, met } = soak({ games: 20, seed: 1, boards: ["pico"] });
  expect(failure?.violation.message).toBeUndefined();
  for (const type of ["menu", "asleep", "best"])
    expect(met.has(`event "${type}"`), type).toBe(true);
});

test("a soak that judged under 95% in full is no pass", () => {
  const coverage = new Coverage();
  for (let press = 0; press < 1000; press++)
    coverage.note("presses", false, press < 50 ? "change" : undefined);
  expect(shortfallOf(coverage)).toBeUndefined();
  coverage.note("presses", false, "change");
  expect(shortfallOf(coverage)).toContain("Under 95% of the presses");
});

test("the soak's page lists every allowance and invariant, and no other", () => {
  const rows = readFileSync(packagePath("docs/soak.md"), "utf8").match(/(?<=^\| `)\w+/gm);
  expect(rows?.toSorted()).toEqual([...Object.keys(INVARIANTS), ...Object.keys(ALLOWANCES)].sort());
});

test("every allowance has a planted fault just beyond it", () => {
  const planted = Object.values(BEYOND_ALLOWANCES).map(({ beyond }) => beyond);
  expect(new Set(planted)).toEqual(new Set(Object.keys(ALLOWANCES)));
});

test("a seed gives the same storm each time, and another seed another", () => {
  expect(soak({ games: 2, seed: 7 })).toEqual(soak({ games: 2, seed: 7 }));
  expect(soak({ games: 2, seed: 8 }).virtualMs).not.toBe(soak({ games: 2, seed: 7 }).virtualMs);
});

test("shrinking leaves only the steps that the failure needs", () => {
  const steps = Array.from({ length: 500 }, (_, line) => ({ send: `${line}` }));
  const needed = [steps[3], steps[250], steps[251], steps[499]];
  const trial = (some: any) => (needed.every((step) => some.includes(step)) ? some : undefined);
  expect(shrink(steps, trial, () => false)).toEqual(needed);
});

// Each runs ahead of the real program, and spoils something that it takes from the board.
describe.each([
  {
    invariant: "lock",
    fault: "the lock opens for an instant when the host types reset",
    prelude: `USB.on("data", (text) => { if (!text.includes("reset")) return;
      const lock = new Pin("B14"); lock.write(true); lock.write(false); });`,
  },
  {
    invariant: "presses",
    fault: "a press is reported that nobody made",
    prelude: `setTimeout(() => { 
      USB.write('{"type":"press","button":"up","result":"ignored"}\\n'); }, 20000);`,
  },
  {
    invariant: "running",
    fault: "timers leak",
    prelude: `setInterval(() => setTimeout(() => {}, 1e9), 1000);`,
  },
])("when $fault", ({ invariant, prelude }) => {
  test("the soak fails, and shrinks to a scenario that passes only without it", async () => {
    const bundle = prelude + readBundle("pico");
    const { failure } = soak({ games: 5, seed: 1, boards: ["pico"], bundle });
    expect(failure?.violation.invariant).toBe(invariant);
    const scenarios = parseScenarios(shrunkScenario(failure!));
    expect(countSteps(scenarios[0].steps)).toBeLessThan(10);
    const [faulty] = await runScenarios(scenarios, { bundle });
    // A scenario looks at other instants, so a count may differ.
    const wording = (text: string) => text.replace(/\d+/g, "N");
    expect(faulty.status).toBe("failed");
    expect(wording(faulty.stop!.reason)).toBe(wording(scenarios[0].name));
    expect(await runScenarios(scenarios)).toMatchObject([{ status: "passed" }]);
  });
});
