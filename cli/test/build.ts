// The boards, program and wiring that `test`, `bench` and `soak` are to try.
import { Option, type Command } from "@commander-js/extra-typings";
import {
  BOARD_NAMES,
  DEFAULT_BOARD,
  type BoardName,
  type Wiring,
} from "../../firmware/boards/index.ts";
import { readConfig, wiringOn } from "../../host/flash/config.ts";
import { oneOf, subcommand } from "../options.ts";
import { BUNDLE_OPTION, readBundleFile, readUserBundle } from "./bundle-file.ts";

export type BuildOptions = { config?: string; bundle?: string };
type Boards = (BoardName | "all")[];

export function buildCommand(name: string): Command<[], BuildOptions> {
  return subcommand(name)
    .option("--config <file>", "your own wiring, from a file as for `stumbles flash`")
    .option(...BUNDLE_OPTION);
}

export function boardsOption(
  description: string,
): Option<"--board <name>", undefined, undefined, Boards> {
  const names = [...BOARD_NAMES, "all"] as const;
  return new Option("--board <name>", `${description}; give it again for more`)
    .choices(names)
    .argParser((typed, earlier: Boards = []) => [...earlier, oneOf(names, typed)]);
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

export function buildFor(
  boards: readonly BoardName[],
  options: BuildOptions,
): { board: BoardName; bundle?: string; sourceMap?: string; wiring?: Wiring }[] {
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
