// Which wiring an upload leaves on the board. It may hold a lock's polarity, so it is never guessed.
import { existsSync, readFileSync } from "node:fs";
import { BOARDS, type BoardName, type Wiring } from "../../firmware/boards/index.ts";
import { dataFile } from "../../support/data-folder.ts";
import { parseConfig, wiringOn, type Config } from "./config.ts";

export interface WiringRequest {
  /** Any wiring in it is laid over what the board has. */
  readonly config?: Config;
  /** Starts from the board's default wiring, and not from what it has. */
  readonly defaultWiring?: boolean;
}

export interface WiringChoice {
  /** Undefined for the board's default. */
  readonly wiring: Wiring | undefined;
  readonly explanation: string;
  /** How the lock's pin or polarity would change, if it might. */
  readonly lockChange: string | undefined;
}

/** Where the first release kept the wiring of an upload until it had finished. */
export function firstReleaseNote(chipSerial: string): { path: string; wiring?: string } {
  const path = dataFile(`unfinished-upload-${chipSerial.replace(/\W/g, "")}.json`);
  return { path, wiring: existsSync(path) ? readFileSync(path, "utf8") : undefined };
}

function leaves(value: unknown, path = ""): [string, unknown][] {
  if (typeof value !== "object" || value === null) return [[path.slice(1), value]];
  return Object.entries(value).flatMap(([key, inner]) => leaves(inner, `${path}.${key}`));
}

/** A line for each way in which `wiring`, or a part of one, is not `other`, which is `called` that. */
export function wiringDifferences(wiring: object, other: Wiring, called: string): string[] {
  const others = new Map(leaves(other));
  return leaves(wiring)
    .filter(([path, value]) => others.get(path) !== value)
    .map(([path, value]) => `${path}: ${value} (${called} ${others.get(path)})`);
}

/** Says what wiring an export has that this prop lacks. Another board's default is no news. */
export function otherWiringIn(file: Config, board: string, own?: Wiring): string | undefined {
  if (!file.board || !file.wiring) return undefined;
  const { title, wiring: usual } = BOARDS[file.board];
  const isSameBoard = file.board === board;
  const lines = isSameBoard
    ? wiringDifferences(file.wiring, own ?? usual, "now")
    : wiringDifferences(file.wiring, usual, "default");
  const news = isSameBoard
    ? "differs from this prop's"
    : `is for an ${title}, so it cannot be used`;
  return lines.length > 0 ? `The file's wiring ${news}: ${lines.join(", ")}.` : undefined;
}

/** The wiring, or why it cannot be used. */
function readStored(board: BoardName, text: string): Wiring | Error {
  try {
    // Stored wiring is whole, and a part that is missing must not be filled in from the default.
    const given = leaves(JSON.parse(text)).map(([path]) => path);
    const missing = leaves(BOARDS[board].wiring).find(([path]) => !given.includes(path));
    if (missing) throw new Error(`it lacks ${missing[0]}`);
    return wiringOn(board, parseConfig(text, "stored wiring")) as Wiring;
  } catch (error) {
    return error as Error;
  }
}

function describeLock({ outputs: { solved } }: Wiring): string {
  return `${solved.pin}, active ${solved.activeHigh ? "high" : "low"}`;
}

/** `storedText` is the board's wiring file. A board that `isNew` has no lock wiring to change. */
export function chooseWiring(
  board: BoardName,
  { config, defaultWiring }: WiringRequest,
  storedText: string | undefined,
  isNew: boolean,
): WiringChoice {
  const stored = storedText === undefined ? undefined : readStored(board, storedText);
  if (stored instanceof Error && !defaultWiring && !config?.wiring) {
    throw new Error(
      `The wiring saved on the board cannot be used (${stored.message}). ` +
        "Give your own with --config FILE, or choose --default-wiring.",
    );
  }
  const kept = defaultWiring || stored instanceof Error ? undefined : stored;
  const wiring = config?.wiring ? wiringOn(board, config, kept) : kept;

  const base = kept ? "the wiring that is on the board" : "the default wiring";
  const usual = BOARDS[board].wiring;
  const before = stored instanceof Error ? "what cannot be read" : describeLock(stored ?? usual);
  const after = describeLock(wiring ?? usual);
  return {
    wiring,
    explanation: config?.wiring ? `Using ${base}, with ${config.source} on top.` : `Using ${base}.`,
    lockChange: isNew || before === after ? undefined : `from ${before} to ${after}`,
  };
}
