import { Option } from "@commander-js/extra-typings";
import { FIXTURE_BOARD } from "../firmware/boards/fixture.ts";
import { BOARD_NAMES } from "../firmware/boards/index.ts";
import { readConfig } from "../host/flash/config.ts";
import { flash } from "../host/flash/upload.ts";
import { FIXTURE_PROGRAM } from "../sim/hil/fixture/rig.ts";
import { YES_OPTION, confirm } from "./confirm.ts";
import { PORT_OPTION, choice, subcommand } from "./options.ts";

const BAR_WIDTH = 30;

/** A bar that redraws itself on a terminal, and a line for each quarter in a log. */
function progressBar(): (fraction: number) => void {
  let quartersShown = 0;
  return (fraction) => {
    const bar = "#".repeat(Math.floor(fraction * BAR_WIDTH)).padEnd(BAR_WIDTH, ".");
    const line = `[${bar}] ${Math.floor(fraction * 100)}%`;
    const quarters = Math.floor(fraction * 4);
    if (process.stdout.isTTY) process.stdout.write(`${line}${fraction < 1 ? "\r" : "\n"}`);
    else if (quarters > quartersShown) console.log(line);
    quartersShown = quarters;
  };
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
    {
      say: console.log,
      progress: progressBar(),
      confirm: (question) => confirm(question, options.yes),
    },
  );
});
