// `npm run storm`: see docs/venue-storm.md.
import { resolve } from "node:path";
import { Command, InvalidArgumentError, Option } from "@commander-js/extra-typings";
import { findProgram } from "../../tools/programs/find-program.ts";
import { MISHAPS, runStorm } from "./storm.ts";

function whole(text: string) {
  if (!/^\d{1,9}$/.test(text)) throw new InvalidArgumentError("It takes a whole number.");
  return Number(text);
}

const command = new Command("npm run storm --")
  .description("Run a whole virtual venue through mishaps, and check what its console says.")
  .option("--games <number>", "play at least this many", whole, 200)
  .option("--seed <number>", "fixes the plan", whole, 1)
  .addOption(new Option("--mishaps <kind...>", "only these").choices(MISHAPS))
  .option("--build <folder>", "another checkout, which is built", (folder) => resolve(folder))
  .option("--keep-going", "go on after a finding")
  .option("--patience <seconds>", "how long something may stay wrong", whole, 60)
  .parse();
const { patience, ...flags } = command.opts();

for (const program of ["socat", "prlimit"]) {
  if (!findProgram(program)) command.error(`The storm needs ${program}.`);
}

const { games, findings, counts, seconds } = await runStorm({
  ...flags,
  patienceSeconds: patience,
  print: (finding) => console.log(`\n${finding}\n`),
  onRound: (played, after) => console.error(`${played} games after ${Math.round(after)} s`),
});
for (const name of Object.keys(counts).sort()) console.log(`${counts[name]}`.padStart(7), name);
console.log(
  `Seed ${flags.seed}: ${games} games in ${Math.round(seconds)} s. Findings: ${findings.length}.`,
);
if (findings.length) process.exitCode = 1;
