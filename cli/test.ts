import { mkdirSync, writeFileSync } from "node:fs";
import { join, parse } from "node:path";
import colors from "picocolors";
import { BOARD_NAMES, type BoardName } from "../firmware/boards/index.ts";
import { CHIP_BOARDS } from "../sim/chip/models.ts";
import { RECORDING_EXTENSION, formatRecording } from "../sim/hil/recording/format.ts";
import { loadScenarios, readySuiteFor } from "../sim/hil/scenario/files.ts";
import type { Scenario } from "../sim/hil/scenario/format.ts";
import { junitCaseOf, type JUnitCase } from "../sim/hil/scenario/junit.ts";
import { gameOnSettings, withSettings } from "../sim/hil/scenario/own-settings.ts";
import {
  counted,
  describeSelfReportedChecks,
  describeStop,
  describeTarget,
  printable,
} from "../sim/hil/scenario/report.ts";
import type { ScenarioResult } from "../sim/hil/scenario/run.ts";
import { runScenarios, type RunOptions } from "../sim/hil/scenario/suite.ts";
import { parseSeed } from "./options.ts";
import { clearProgress, showProgress } from "./terminal.ts";
import { THEME_OPTION } from "./story-options.ts";
import { boardsIn, boardsOption, buildFor } from "./test/build.ts";
import { JUNIT_OPTION, reportingTo } from "./test/junit-file.ts";
import { isPhysical, stopSignalFor, targetCommand } from "./test/options.ts";
import { SETTINGS_OPTION, cardOf, settingsOf } from "./test/own-prop.ts";

export const command = targetCommand("test")
  .description("Run YAML scenarios on a virtual board, an emulated chip or a physical prop.")
  .argument("[files...]", "scenario files, or folders of them")
  .option("--ready", "run the suite that accepts a newly built prop")
  .addOption(boardsOption("the board, if not the file's own"))
  .option(...THEME_OPTION)
  .option(...SETTINGS_OPTION)
  .option("--power-command <command>", "switches a serial target's power, given on or off")
  .option("--seed <n>", "a virtual board's seed, if not the file's own", parseSeed)
  .option("--only <text>", "only the scenarios with this in their name")
  .option("--fail-on-skip", "count a skipped scenario as a failure")
  .option(...JUNIT_OPTION)
  .option("--save <folder>", "save each run as a recording and as VCD");

type Options = ReturnType<typeof command.opts>;

const LABELS = {
  passed: colors.green("PASS"),
  failed: colors.red("FAIL"),
  skipped: colors.yellow("SKIP"),
};

const indented = (text: string): string => text.replace(/^/gm, "     ");

/** `place` is the scenario's among all, such as "2/9". */
function printResult(place: string, result: ScenarioResult, namesBoard: boolean): void {
  clearProgress();
  const board = namesBoard ? `${result.board}, ` : "";
  const facts = `(${board}${counted(result.checks.length, "check")}, ${result.seconds.toFixed(1)} s)`;
  const name = printable(result.scenario.name);
  console.log(`${LABELS[result.status]} ${colors.dim(place)} ${name} ${colors.dim(facts)}`);
  const word = describeSelfReportedChecks(result);
  if (word) console.log(indented(colors.dim(word)));
  if (result.stop) console.log(`${indented(describeStop(result, colors))}\n`);
}

function printSummary(results: readonly ScenarioResult[]): void {
  const counts = Object.keys(LABELS).map(
    (status) => `${results.filter((result) => result.status === status).length} ${status}`,
  );
  const targets = new Set(results.map((result) => describeTarget({ ...result, seed: undefined })));
  console.log(`\n${colors.bold(counts.join(", "))} on ${[...targets].join(" and ")}.`);

  const checks = results.flatMap((result) => result.checks);
  const reported = checks.filter((check) => check.onFirmwaresWord).length;
  if (reported === 0) return;
  console.log(
    `${reported} of ${counted(checks.length, "check")} rest on the firmware's own word: a dead ` +
      "LED, speaker or relay would pass them. Use `stumbles doctor`, or the fixture.",
  );
}

/** Files are named by the scenario's file and line, and by a count if two would share a name. */
function saveRunsIn(folder: string, hasTheme: boolean): RunOptions["onRecorded"] {
  mkdirSync(folder, { recursive: true });
  const uses = new Map<string, number>();
  return ({ scenario, target, board }, run) => {
    const name = `${parse(scenario.file).name}-${scenario.line}-${target}-${board}`;
    const use = (uses.get(name) ?? 0) + 1;
    uses.set(name, use);
    const stem = join(folder, use > 1 ? `${name}-${use}` : name);
    const recording = run.recording();
    // Clips of other lengths give other times, for which a replay must not blame the firmware.
    const lacks = hasTheme && recording.source === "bench" && { lacks: "its theme's clips" };
    writeFileSync(stem + RECORDING_EXTENSION, formatRecording({ ...recording, ...lacks }));
    writeFileSync(`${stem}.vcd`, run.vcd());
  };
}

/** Gives the scenarios for a board, or for each one's own if none is named. */
function chosenScenarios(paths: string[], options: Options): (board?: BoardName) => Scenario[] {
  const { ready, only = "", settings: path = "" } = options;
  if (paths.length === 0 && !ready) {
    throw new Error(
      "No scenario to run. Name files or folders, or use --ready for the ready suite",
    );
  }
  const settings = settingsOf(options);
  const readyPaths = ready ? readySuiteFor(options) : [];
  const isReady = ({ file }: Scenario): boolean => readyPaths.some((each) => file.startsWith(each));
  const loaded = loadScenarios(...readyPaths, ...paths);
  if (settings && ready)
    console.error("The ready suite runs on default settings, and then one whole game on yours.");

  return (board) => {
    const own = ready && settings ? [gameOnSettings(settings, { ...options, board }, path)] : [];
    const scenarios = [...loaded, ...own].filter(({ name }) =>
      name.toLowerCase().includes(only.toLowerCase()),
    );
    if (scenarios.length === 0) throw new Error(`No scenario has "${only}" in its name`);
    return scenarios.map((scenario) =>
      settings && !isReady(scenario)
        ? withSettings(scenario, settings, { ...options, board: board ?? scenario.boards?.[0] })
        : scenario,
    );
  };
}

async function test(paths: string[], options: Options, cases: JUnitCase[]): Promise<void> {
  const { save, failOnSkip } = options;
  const scenariosFor = chosenScenarios(paths, options);
  const boards = boardsIn(options, options.target === "chip" ? CHIP_BOARDS : BOARD_NAMES);
  if (isPhysical(options) && boards?.[1]) throw new Error("A physical prop is only one --board");
  // A scenario is skipped on a board that it is not for only if it is for none of the others.
  const isLeftToOthers = (scenario: Scenario, board: BoardName): boolean =>
    !scenario.boards?.includes(board) && !!scenario.boards?.some((each) => boards?.includes(each));
  const runs = (boards ? buildFor(boards, options) : [undefined]).map((build) => ({
    build,
    scenarios: scenariosFor(build?.board).filter(
      (scenario) => !build || !isLeftToOthers(scenario, build.board),
    ),
  }));

  const total = runs.flatMap((run) => run.scenarios).length;
  const results: ScenarioResult[] = [];
  const place = (): string => `${results.length + 1}/${total}`;
  const shared: RunOptions = {
    ...{ ...options, board: undefined, ...cardOf(options), signal: stopSignalFor(options) },
    onProgress({ name }, done, steps) {
      if (!process.stderr.isTTY) return;
      showProgress(`     ${place()} step ${done + 1} of ${steps}: ${printable(name)}`);
    },
    onRecorded: save === undefined ? undefined : saveRunsIn(save, options.theme !== undefined),
    onResult(result) {
      printResult(place(), result, runs.length > 1);
      results.push(result);
      cases.push(junitCaseOf(result, failOnSkip));
    },
  };
  for (const run of runs) await runScenarios(run.scenarios, { ...shared, ...run.build });
  printSummary(results);
  if (options.ready && options.target === "serial") {
    console.log("The rest of the ready suite needs the fixture: see docs/fixture.md.");
  }

  const statuses = results.map(({ status }) => status);
  if (statuses.includes("failed")) process.exitCode = 1;
  else if (!statuses.includes("passed"))
    throw new Error("Every scenario was skipped, so nothing has passed");
  else if (failOnSkip && statuses.includes("skipped")) {
    console.error("stumbles: A scenario was skipped, and --fail-on-skip is on");
    process.exitCode = 1;
  }
}

command.action((paths, options) =>
  reportingTo(options.junit, (cases) => test(paths, options, cases)),
);
