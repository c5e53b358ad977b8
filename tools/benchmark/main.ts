// `npm run benchmark`: prints each figure beside its target. docs/performance.md has the method.
import { availableParallelism, cpus } from "node:os";
import { Argument, Command, InvalidArgumentError, Option } from "commander";
import { BOARD_NAMES, type BoardName } from "../../firmware/boards/index.ts";
import { CHIP_BOARDS, imagePathOf } from "../../sim/chip/models.ts";
import { findEspruino } from "../../support/espruino-files.ts";
import { MOSQUITTO } from "../programs/mosquitto.ts";
import { CHROMIUM } from "../programs/chromium.ts";
import * as chip from "./chip/sections.ts";
import { measureRecovery } from "./console-recovery.ts";
import { measureConsole } from "./console.ts";
import { isMissed, lineOf, SUPPLIES, type Figure, type Options, type Supply } from "./figure.ts";
import { measureMemory, measureOutage } from "./memory.ts";
import { measureSize, measureSpeed } from "./virtual-board.ts";

interface Section {
  /** Each program that it needs, and its path if it is there. */
  needs?(options: Options): Record<string, string | undefined>;
  measure(options: Options): Figure[] | Promise<Figure[]>;
}

const interpreter = { "Espruino's Linux build": findEspruino("interpreter") };

function images({ boards }: Options): Record<string, string | undefined> {
  const chips = CHIP_BOARDS.filter((board) => boards.includes(board));
  return Object.fromEntries(chips.map((it) => [`the ${it} image`, imagePathOf(it)]));
}

// The timed sections come first, while the heap is small.
const SECTIONS: Record<string, Section> = {
  size: { measure: measureSize },
  speed: { measure: measureSpeed },
  console: { needs: () => ({ Chromium: CHROMIUM }), measure: measureConsole },
  recovery: {
    needs: () => ({ Chromium: CHROMIUM, Mosquitto: MOSQUITTO }),
    measure: measureRecovery,
  },
  bounce: { needs: images, measure: chip.measureBounce },
  busy: { needs: images, measure: chip.measureBusy },
  clean: { needs: images, measure: chip.measureClean },
  second: { needs: images, measure: chip.measureSecond },
  sound: { needs: images, measure: chip.measureSound },
  boot: { needs: images, measure: chip.measureBoot },
  clock: { needs: images, measure: chip.measureClock },
  variables: { needs: images, measure: chip.measureVariables },
  emulator: { needs: images, measure: chip.measureEmulator },
  memory: { needs: () => interpreter, measure: measureMemory },
  outage: { needs: () => interpreter, measure: measureOutage },
};

async function run(names: string[], options: Options): Promise<void> {
  const processor = `${availableParallelism()} cores, ${process.arch}, ${cpus()[0].model}`;
  console.log(`Node ${process.version} on ${processor}`);
  for (const name of names.length > 0 ? names : Object.keys(SECTIONS)) {
    const { needs, measure } = SECTIONS[name];
    const missing = Object.entries(needs?.(options) ?? {}).flatMap(([it, path]) =>
      path ? [] : it,
    );
    if (missing.length > 0) {
      console.log(`\n${name}: SKIPPED, as it needs ${missing.join(" and ")}`);
      continue;
    }
    console.log(`\n${name}`);
    const figures = await measure(options);
    for (const figure of figures) console.log(`  ${lineOf(figure)}`);
    if (figures.some(isMissed)) process.exitCode = 1;
  }
}

function parseGames(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) < 1) throw new InvalidArgumentError("Give 1 or more.");
  return Number(text);
}

await new Command("npm run benchmark --")
  .description("Measures the built bundles, and fails if a figure misses its target.")
  .addArgument(
    new Argument("[sections...]", "all, if none is named").choices(Object.keys(SECTIONS)),
  )
  .addOption(new Option("--board <name>", "only this board").choices(BOARD_NAMES))
  .option("--games <count>", "how many games a section plays", parseGames)
  .addOption(new Option("--supply <name>", "only on this supply").choices(SUPPLIES))
  .action((names: string[], flags: { board?: BoardName; supply?: Supply; games?: number }) =>
    run(names, {
      ...flags,
      boards: flags.board ? [flags.board] : BOARD_NAMES,
      supplies: flags.supply ? [flags.supply] : SUPPLIES,
    }),
  )
  .parseAsync();
