import { Option } from "@commander-js/extra-typings";
import { FIXTURE_BOARD } from "../firmware/boards/fixture.ts";
import { BOARD_NAMES } from "../firmware/boards/index.ts";
import { readConfig } from "../host/flash/config.ts";
import { flash } from "../host/flash/upload.ts";
import { FIXTURE_PROGRAM } from "../sim/hil/fixture/rig.ts";
import { YES_OPTION, confirm, showProgress } from "./terminal.ts";
import { PORT_OPTION, choice, subcommand } from "./options.ts";

const BAR_WIDTH = 30;

function progress(fraction: number): void {
  const bar = "#".repeat(Math.floor(fraction * BAR_WIDTH)).padEnd(BAR_WIDTH, ".");
  const line = `[${bar}] ${Math.floor(fraction * 100)}%`;
  if (fraction < 1) showProgress(line);
  else console.log(line);
}

export const command = subcommand("flash")
  .description("Put the firmware on a board, over USB.")
  .option(...PORT_OPTION)
  .addOption(choice("--board <name>", "refuse any board but this", BOARD_NAMES))
  .option("--config <file>", "your own pins, LEDs, output polarity and settings, as YAML or JSON")
  .option("--default-wiring", "drop the wiring that an earlier --config left on the board")
  .addOption(
    new Option("--fixture", "make this board the test fixture").conflicts(["config", "board"]),
  )
  .option(...YES_OPTION);

command.action(async (options) => {
  const config = options.config === undefined ? undefined : readConfig(options.config);
  await flash(
    {
      ...options,
      config,
      ...(options.fixture && { board: FIXTURE_BOARD, program: FIXTURE_PROGRAM }),
    },
    { say: console.log, progress, confirm: (question) => confirm(question, options.yes) },
  );
});
