import { once } from "node:events";
import { setInterval as every } from "node:timers/promises";
import { Option } from "@commander-js/extra-typings";
import { BOARD_NAMES, DEFAULT_BOARD } from "../firmware/boards/index.ts";
import type { Bench } from "../sim/bench/bench.ts";
import { readMemory, writeMemory } from "../sim/bench/memory-file.ts";
import { PtyCable } from "../sim/bench/pty.ts";
import { Realtime } from "../sim/bench/realtime.ts";
import { serveSteps, toLines } from "../sim/bench/serve-steps.ts";
import { FAULTS } from "../sim/board/faults.ts";
import { memoryWith } from "../sim/hil/scenario/own-settings.ts";
import { createBench } from "../sim/hil/targets/rig.ts";
import { BENCH_TARGETS } from "../sim/hil/targets/target.ts";
import { choice, parseSeed } from "./options.ts";
import { THEME_OPTION } from "./story-options.ts";
import { buildCommand, buildFor, defaultBoard } from "./test/build.ts";
import { CHARGER_OPTION } from "./test/options.ts";
import { SETTINGS_OPTION, cardOf, settingsOf } from "./test/own-prop.ts";

/** A chip that falls behind the wall clock stays behind, so that its port keeps answering. */
const MAX_CATCH_UP_MS = 50;
const LIVE_SAVE_MS = 1000;

export const command = buildCommand("bench")
  .description("Drive a virtual board: one JSON step a line in, one JSON event a line out.")
  .option(...THEME_OPTION)
  .option(...SETTINGS_OPTION)
  .addOption(choice("--target <name>", "what runs the bundle", BENCH_TARGETS).default("virtual"))
  .addOption(choice("--board <name>", `the board, if not ${DEFAULT_BOARD}`, BOARD_NAMES))
  .option("--seed <n>", "fixes all chance: entropy, bounce, the player's delays", parseSeed, 1)
  .option("--memory <file>", "keep the board's flash in this file between runs")
  .addOption(
    new Option("--blank", "do not load the bundle, as on a board from the shop").conflicts(
      "settings",
    ),
  )
  .addOption(new Option(...CHARGER_OPTION).conflicts("pty"))
  .option("--pty <path>", "run in real time, with the board's serial port at this path")
  .option("--faults", "list the faults, and exit")
  .addHelpText("after", `\nExample:\n  echo '{"wait":2000}' | stumbles bench`);

/** In real time, until Ctrl-C. Events are written as they happen, in a step or not. */
async function serveLive(bench: Bench, pty: string, save: () => void): Promise<void> {
  const { stdin, stdout } = process;
  const realtime = new Realtime(bench, { maxCatchUpMs: MAX_CATCH_UP_MS });
  const cable = new PtyCable(bench, realtime, pty);
  const ended = Promise.race(["SIGINT", "SIGTERM"].map((signal) => once(process, signal)));
  await cable.plug();
  console.error(`The board is at --port ${pty}. Ctrl-C pulls its plug.`);
  bench.onEvent((event) => stdout.write(toLines([event])));
  // An upload, or a command on the port, changes the flash with no step.
  async function saveMeanwhile(): Promise<void> {
    for await (const saveNow of every(LIVE_SAVE_MS, save, { ref: false })) saveNow();
  }
  realtime.start();
  const served = serveSteps(bench, stdin, stdout, save, (step) => {
    realtime.step(step);
    return [];
  });
  await Promise.race([served.then(() => ended), saveMeanwhile(), ended]);
  realtime.stop();
  stdin.destroy();
  await cable.unplug();
}

command.action(async ({ memory: path, pty, faults, ...options }) => {
  if (faults) {
    for (const [name, effect] of Object.entries(FAULTS)) console.log(name.padEnd(24), effect);
    return;
  }
  const board = options.board ?? defaultBoard(options) ?? DEFAULT_BOARD;
  const settings = settingsOf(options);
  const setup = { ...options, ...buildFor([board], options)[0], ...cardOf(options) };
  const kept = path === undefined ? undefined : readMemory(path, board);
  const memory = settings ? await memoryWith(settings, { ...setup, memory: kept }) : kept;
  const bench = createBench({ ...setup, memory });

  let savedRevision: number | undefined;
  const save = (): void => {
    if (path === undefined || savedRevision === bench.memoryRevision) return;
    writeMemory(path, board, bench.exportMemory());
    savedRevision = bench.memoryRevision;
  };

  // A file that cannot be written is better found now than after a long run.
  save();
  if (pty === undefined) await serveSteps(bench, process.stdin, process.stdout, save);
  else await serveLive(bench, pty, save);
  bench.close();
  save();
});
