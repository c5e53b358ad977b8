// Where the program goes, and the boot file that starts it. What makes it run is written last, so
// half a program never does. Either way Espruino runs it in place, and copies no function to RAM.
import type { BoardSpec } from "../../../firmware/boards/index.ts";
import { toWord, wordAt, write, type Operation } from "./flash-access.ts";
import { tokenisedStatements } from "./tokens.ts";

export const BOOT_FILE = ".bootcde";
/** Espruino would run the last two before or instead of ours. */
export const BOOT_FILES = [BOOT_FILE, ".bootrst", ".varimg"];
export const BUNDLE_FILE = "stumbles.js";

/** A program in the backup area comes after this and its length. */
export const PROGRAM_MARK = "SSP\x01";
const LENGTH_OFFSET = 4;
const PROGRAM_OFFSET = 8;

/** A program as a board holds it, in the order in which it runs. Either part may be empty. */
export interface StoredProgram {
  readonly inBackupArea: string;
  readonly inStorage: string;
}

/** Tests and soaks upload the same few programs to thousands of virtual boards. */
const tokenised = new Map<string, string[]>();
const MAX_TOKENISED = 8;

export function storedProgram(board: BoardSpec, program: string): StoredProgram {
  const statements = tokenised.get(program) ?? tokenisedStatements(program);
  if (tokenised.size >= MAX_TOKENISED) tokenised.clear();
  tokenised.set(program, statements);
  const room = board.runsFromBackupArea ? board.backupArea.bytes - PROGRAM_OFFSET : 0;
  const stored = { inBackupArea: "", inStorage: "" };
  for (const statement of statements) {
    const fits = !stored.inStorage && stored.inBackupArea.length + statement.length <= room;
    stored[fits ? "inBackupArea" : "inStorage"] += statement;
  }
  return stored;
}

/** It has no braces, inside which a `const` of the first part would be lost to the second. */
export function bootCode(board: BoardSpec, { inStorage }: StoredProgram): string {
  const { address } = board.backupArea;
  const runFile = `eval(require("Storage").read("${BUNDLE_FILE}"))`;
  if (!board.runsFromBackupArea) return runFile;
  return (
    `if(peek32(${address})==${wordAt(PROGRAM_MARK, 0)})` +
    `eval(E.memoryArea(${address + PROGRAM_OFFSET},peek32(${address + LENGTH_OFFSET})))` +
    (inStorage && `,${runFile}`)
  );
}

/** For a backup area that has just been erased. */
export function writeProgramAt(address: number, program: string): Operation[] {
  return [
    write(address + LENGTH_OFFSET, toWord(program.length) + program),
    write(address, PROGRAM_MARK),
  ];
}
