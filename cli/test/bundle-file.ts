// The file that `--bundle` names.
import { existsSync } from "node:fs";
import { Script } from "node:vm";
import type { BoardName } from "../../firmware/boards/index.ts";
import { CrashPlaces } from "../../host/crash/places.ts";
import { boardOfBundle, checkBundleFits } from "../../sim/bench/bundle-board.ts";
import { blameFile, readUserFile } from "../../support/user-file.ts";
import { utf8Of } from "../../support/user-text.ts";

const MAX_BUNDLE_BYTES = 1_000_000;
const MAX_MAP_BYTES = 20_000_000;

export const BUNDLE_OPTION = [
  "--bundle <file>",
  "your own build of the firmware, for one board",
] as const;

/** These are options of a bench or a rig. */
export interface UserBundle {
  board: BoardName;
  bundle: string;
  /** From the file beside it, if the same build wrote that. */
  sourceMap?: string;
}

function isScript(text: string): boolean {
  try {
    new Script(text);
    return true;
  } catch {
    return false;
  }
}

function sourceMapIn(path: string, bundle: string): string | undefined {
  const sourceMap = existsSync(path) ? readUserFile(path, MAX_MAP_BYTES) : undefined;
  if (sourceMap === undefined || new CrashPlaces(bundle, sourceMap).fits) return sourceMap;
  console.error(`${path} is not this bundle's source map, so a crash will have no place.`);
  return undefined;
}

/** Throws, with the file's name, unless it is a bundle. */
export function readBundleFile(path: string): UserBundle {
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
