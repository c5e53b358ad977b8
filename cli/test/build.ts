// The boards, program and wiring that `test`, `bench` and `soak` are to try.
import { existsSync } from "node:fs";
import { Script } from "node:vm";
import { Option, type Command } from "@commander-js/extra-typings";
import { BOARD_NAMES, DEFAULT_BOARD, type BoardName } from "../../firmware/boards/index.ts";
import { CrashPlaces } from "../../host/crash/places.ts";
import { readConfig, wiringOn } from "../../host/flash/config.ts";
import { boardOfBundle, checkBundleFits } from "../../sim/bench/bundle-board.ts";
import type { Build } from "../../sim/hil/targets/rig.ts";
import { blameFile, readUserFile } from "../../support/user-file.ts";
import { utf8Of } from "../../support/user-text.ts";
import { oneOf, subcommand } from "../options.ts";

const MAX_BUNDLE_BYTES = 1_000_000;
const MAX_MAP_BYTES = 20_000_000;

export type BuildOptions = { config?: string; bundle?: string };
type UserBundle = Build & { bundle: string };
type Boards = (BoardName | "all")[];

export function buildCommand(name: string): Command<[], BuildOptions> {
  return subcommand(name)
    .option("--config <file>", "your own wiring, from a file as for `stumbles flash`")
    .option("--bundle <file>", "your own build of the firmware, for one board");
}

export function boardsOption(
  description: string,
): Option<"--board <name>", undefined, undefined, Boards> {
  const names = [...BOARD_NAMES, "all"] as const;
  return new Option("--board <name>", `${description}; give it again for more`)
    .choices(names)
    .argParser((typed, earlier: Boards = []) => [...earlier, oneOf(names, typed)]);
}

function isScript(text: string): boolean {
  try {
    new Script(text);
    return true;
  } catch {
    return false;
  }
}

/** From the file beside it, if the same build wrote that. */
function sourceMapIn(path: string, bundle: string): string | undefined {
  const sourceMap = existsSync(path) ? readUserFile(path, MAX_MAP_BYTES) : undefined;
  if (sourceMap === undefined || new CrashPlaces(bundle, sourceMap).fits) return sourceMap;
  console.error(`${path} is not this bundle's source map, so a crash will have no place.`);
  return undefined;
}

/** Throws, with the file's name, unless it is a bundle. */
function readBundleFile(path: string): UserBundle {
  const bundle = utf8Of(readUserFile(path, MAX_BUNDLE_BYTES).replaceAll("\r\n", "\n"));
  const board = boardOfBundle(bundle);
  if (board && isScript(bundle)) return { board, bundle };
  throw new Error(
    `${path}: is not a whole bundle. \`npm run build:firmware\` writes one for each board, such as dist/firmware/pico.js`,
  );
}

/** Throws, with the file's name, unless it is a bundle, and is for `board` if that is given. */
export function readUserBundle(path: string, board?: BoardName): UserBundle {
  const { board: own, bundle } = readBundleFile(path);
  blameFile(path, () => checkBundleFits(bundle, board));
  return { board: own, bundle, sourceMap: sourceMapIn(`${path}.map`, bundle) };
}

/** A maker's own files are for one board. */
export function defaultBoard({ config, bundle }: BuildOptions): BoardName | undefined {
  if (bundle !== undefined) return readBundleFile(bundle).board;
  return config === undefined ? undefined : (readConfig(config).board ?? DEFAULT_BOARD);
}

/** Undefined if the options choose none. */
export function boardsIn(
  options: BuildOptions & { board?: Boards },
  all: readonly BoardName[],
): BoardName[] | undefined {
  const named = options.board?.flatMap((name) => (name === "all" ? all : name));
  const board = named ? undefined : defaultBoard(options);
  return named ? [...new Set(named)] : board && [board];
}

export function buildFor(boards: readonly BoardName[], options: BuildOptions): Build[] {
  const config = options.config === undefined ? undefined : readConfig(options.config);
  const leftOut = Object.keys(config?.settings ?? {}).join(", ");
  if (leftOut)
    console.error(`A test starts on default settings, so these are left out: ${leftOut}.`);
  return boards.map((board) => ({
    board,
    ...(options.bundle === undefined ? {} : readUserBundle(options.bundle, board)),
    wiring: config && wiringOn(board, config),
  }));
}
