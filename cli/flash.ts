import { Option } from "@commander-js/extra-typings";
import { BOARD_NAMES, FIXTURE_BOARD } from "../firmware/boards/index.ts";
import { readConfig } from "../host/flash/config.ts";
import { flash } from "../host/flash/upload.ts";
import { withProp } from "../host/settings/prop.ts";
import { FIXTURE_PROGRAM } from "../sim/hil/fixture/rig.ts";
import { YES_OPTION, terminalOperator } from "./terminal.ts";
import { PORT_OPTION, choice, subcommand } from "./options.ts";
import { storeExport } from "./settings.ts";

export const command = subcommand("flash")
  .description("Put the firmware on a board, over USB.")
  .option(...PORT_OPTION)
  .addOption(choice("--board <name>", "refuse any board but this", BOARD_NAMES))
  .option("--config <file>", "your own wiring and settings, as YAML or JSON, or a settings export")
  .option("--default-wiring", "drop the wiring that an earlier --config left on the board")
  .addOption(
    new Option("--fixture", "make this board the test fixture").conflicts(["config", "board"]),
  )
  .option(...YES_OPTION);

command.action(async (options) => {
  const config = options.config === undefined ? undefined : readConfig(options.config);
  const operator = terminalOperator(options.yes);
  const fixture = options.fixture && { board: FIXTURE_BOARD, program: FIXTURE_PROGRAM };
  if (!config?.isExport) return flash({ ...options, config, ...fixture }, operator);
  await flash({ ...options, config: { ...config, settings: {} } }, operator);
  await withProp(options.port, (link, status) => storeExport(link, status, config, options.yes));
});
