import { mkdirSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import type { JUnitCase } from "../sim/hil/scenario/junit.ts";
import { checkChips } from "../sim/chip/emulator.ts";
import { describeCoverage, shortfallOf } from "../sim/hil/soak/audit/coverage.ts";
import { SOAK_TARGETS } from "../sim/hil/soak/run.ts";
import { shrunkScenario } from "../sim/hil/soak/shrunk-scenario.ts";
import { boardsOf, soakInProcesses, type SoakResult } from "../sim/hil/soak/soak.ts";
import { choice, parseSeed, wholeNumber } from "./options.ts";
import { clearProgress, showProgress } from "./terminal.ts";
import { boardsIn, boardsOption, buildCommand, buildFor } from "./test/build.ts";
import { JUNIT_OPTION, reportingTo } from "./test/junit-file.ts";

const MAX_GAMES = 1_000_000_000;
const MAX_JOBS = 256;
const HOUR_MS = 3_600_000;
const DEFAULT_GAMES = { virtual: 300, chip: 10 };

export const command = buildCommand("soak")
  .description("Play a seeded storm of games and faults, and check the firmware throughout.")
  .addOption(choice("--target <name>", "what runs the bundle", SOAK_TARGETS).default("virtual"))
  .option(
    "--games <n>",
    `how many games (default: ${DEFAULT_GAMES.virtual}, or ${DEFAULT_GAMES.chip} on a chip)`,
    wholeNumber("It takes", 1, MAX_GAMES),
  )
  .option("--seed <n>", "fixes all chance", parseSeed, 1)
  .addOption(boardsOption("only these boards"))
  .option(
    "--jobs <n>",
    "processes, which do not change the result",
    wholeNumber("It takes", 1, MAX_JOBS),
    availableParallelism(),
  )
  .option("--out <folder>", "where a failure's scenario is saved", ".")
  .option(...JUNIT_OPTION);

type Options = ReturnType<typeof command.opts>;

const inWords = (number: number): string => number.toLocaleString("en-US");

function printMet({ met, games, virtualMs, coverage }: SoakResult): void {
  clearProgress();
  for (const name of [...met.keys()].sort()) {
    console.log(`${inWords(met.get(name) as number).padStart(9)}  ${name}`);
  }
  console.log(`\n${describeCoverage(coverage)}`);
  const [hours, seconds] = [virtualMs / HOUR_MS, process.uptime()].map((it) => it.toFixed(1));
  console.log(
    `\n${inWords(games)} games in ${hours} virtual hours, with ${seconds} s of real time.`,
  );
}

const quoted = (path: string): string => (/\s/.test(path) ? `"${path}"` : path);

async function run(options: Options, cases: JUnitCase[]): Promise<void> {
  const { target, games = DEFAULT_GAMES[target], seed, jobs, out, config, bundle } = options;
  // Now, so that a bad folder does not cost the failure of an hour's run.
  mkdirSync(out, { recursive: true });
  const chosen = boardsIn(options, boardsOf(target));
  if (target === "chip") (chosen ?? boardsOf(target)).forEach(checkChips);
  const builds = buildFor(chosen ?? [], options);
  if (config !== undefined && builds.length > 1) throw new Error("With --config, name one --board");
  const result = await soakInProcesses(
    { games, seed, target, boards: chosen, ...builds[0] },
    jobs,
    (done) => showProgress(`${inWords(done)} of ${inWords(games)} games`),
  );
  printMet(result);
  const name = `${games} games of seed ${seed} on ${(chosen ?? boardsOf(target)).join(", ")}`;
  const testCase = { suite: "soak", name, seconds: process.uptime() };
  const fail = (message: string, text = message): void => {
    cases.push({ ...testCase, problem: { kind: "failure", message, text } });
    process.exitCode = 1;
    console.log(`\n${text}`);
  };
  const { failure } = result;
  const shortfall = shortfallOf(result.coverage);
  if (!failure && shortfall) return fail(shortfall);
  if (!failure) {
    cases.push(testCase);
    return console.log(`Seed ${seed} found nothing.`);
  }

  const { game, setup, violation } = failure;
  const own = Object.entries({ target: target === "chip" ? target : undefined, config, bundle })
    .map(([flag, path]) => (path ? ` --${flag} ${quoted(path)}` : ""))
    .join("");
  const boards = (chosen ?? []).map((board) => ` --board ${board}`).join("");
  const text =
    `Seed ${seed} failed in game ${game}, on ${setup.board}.\n${violation.message}.\n` +
    `To meet it again: stumbles soak --games ${game} --seed ${seed}${boards}${own}`;
  fail(violation.message, text);
  console.log(`Shrinking ${inWords(failure.steps.length)} steps...`);
  const file = join(out, `soak-${setup.board}-${seed}-${game}.yaml`);
  writeFileSync(file, shrunkScenario(failure));
  console.log(`To run the short form: stumbles test ${quoted(file)} --board ${setup.board}${own}`);
}

command.action((options) => reportingTo(options.junit, (cases) => run(options, cases)));
