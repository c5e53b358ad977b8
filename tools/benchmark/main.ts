// `npm run benchmark`: prints each figure beside its target. docs/performance.md has the method.
import { availableParallelism, cpus } from "node:os";
import { Argument, Command, Option } from "commander";
import { wholeNumber } from "../../cli/options.ts";
import { BOARD_NAMES, hasRadio, type BoardName } from "../../firmware/boards/index.ts";
import { CHIP_BOARDS, imagePathOf } from "../../sim/chip/models.ts";
import { findEspruino } from "../../support/espruino-files.ts";
import { MOSQUITTO } from "../programs/mosquitto.ts";
import { CHROMIUM } from "../programs/browsers.ts";
import type { Setup } from "./chip/presses.ts";
import * as chip from "./chip/sections.ts";
import { measureRecovery } from "./console-recovery.ts";
import { measureConsole } from "./console.ts";
import { isMissed, lineOf, type Figure } from "./figure.ts";
import { measureMemory, measureOutage } from "./memory.ts";
import { measureSpeed } from "./virtual-board.ts";

const SUPPLIES = ["charger", "usb"] as const;
const parseGames = wholeNumber("A count is", 1, 1_000_000);

/** Where a part of a section runs. The flags of these names choose among the parts. */
interface Place {
  readonly board?: BoardName;
  readonly supply?: (typeof SUPPLIES)[number];
}

interface Part extends Place {
  /** Each program that it needs, and its path if it is there. */
  readonly needs?: Record<string, string | undefined>;
  /** Fewer games than its own number give a quick look. */
  measure(games?: number): Figure[] | Promise<Figure[]>;
}

const interpreter = { "Espruino's Linux build": findEspruino("interpreter") };
const image = (board: BoardName): Part["needs"] => ({ [`the ${board} image`]: imagePathOf(board) });

function onChips(measure: (setup: Setup) => Figure[], boards = CHIP_BOARDS): Part[] {
  return boards.flatMap((board) =>
    SUPPLIES.map((supply) => ({
      board,
      supply,
      needs: image(board),
      measure: (games = chip.GAMES) => measure({ board, charger: supply === "charger", games }),
    })),
  );
}

// The timed sections come first, while the heap is small.
const SECTIONS: Record<string, Part[]> = {
  speed: BOARD_NAMES.map((board) => ({ board, measure: () => measureSpeed(board) })),
  console: [{ needs: { Chromium: CHROMIUM }, measure: measureConsole }],
  recovery: [{ needs: { Chromium: CHROMIUM, Mosquitto: MOSQUITTO }, measure: measureRecovery }],
  bounce: onChips(chip.measureBounce),
  busy: onChips(chip.measureBusy, CHIP_BOARDS.filter(hasRadio)),
  clean: onChips(chip.measureClean),
  second: onChips(chip.measureSecond),
  sound: onChips(chip.measureSound),
  boot: onChips(chip.measureBoot),
  clock: onChips(chip.measureClock),
  variables: CHIP_BOARDS.map((board) => ({
    board,
    needs: image(board),
    measure: () => chip.measureVariables(board),
  })),
  emulator: onChips(chip.measureEmulator),
  memory: [{ board: "esp32", needs: interpreter, measure: measureMemory }],
  outage: [{ board: "esp32", needs: interpreter, measure: measureOutage }],
};

async function run(names: string[], flags: Place & { games?: number }): Promise<void> {
  const processor = `${availableParallelism()} cores, ${process.arch}, ${cpus()[0].model}`;
  console.log(`Node ${process.version} on ${processor}`);
  const fits = (own?: string, chosen?: string): boolean => !own || !chosen || own === chosen;
  for (const name of names.length > 0 ? names : Object.keys(SECTIONS)) {
    console.log(`\n${name}`);
    for (const { board, supply, needs = {}, measure } of SECTIONS[name]) {
      if (!fits(board, flags.board) || !fits(supply, flags.supply)) continue;
      const place = board ? `${supply ? `${board}, ${supply}` : board}: ` : "";
      const missing = Object.keys(needs).filter((it) => !needs[it]);
      if (missing.length > 0) {
        console.log(`  ${place}SKIPPED, as it needs ${missing.join(" and ")}`);
        continue;
      }
      for (const figure of await measure(flags.games)) {
        console.log(`  ${lineOf({ ...figure, name: place + figure.name })}`);
        if (isMissed(figure)) process.exitCode = 1;
      }
    }
  }
}

await new Command("npm run benchmark --")
  .description("Measures the built bundles, and fails if a figure misses its target.")
  .addArgument(
    new Argument("[sections...]", "all, if none is named").choices(Object.keys(SECTIONS)),
  )
  .addOption(new Option("--board <name>", "only this board").choices(BOARD_NAMES))
  .option("--games <count>", "how many games a section plays", parseGames)
  .addOption(new Option("--supply <name>", "only on this supply").choices(SUPPLIES))
  .action(run)
  .parseAsync();
