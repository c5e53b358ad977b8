// The boards as plain data, for everything that is not firmware.
import { esp32 } from "./esp32/spec.ts";
import { pico } from "./pico/spec.ts";
import { wifi } from "./wifi/spec.ts";

export type { Chip } from "./chip.ts";
export type { BoardSpec, Header } from "./spec.ts";
export * from "./wiring.ts";

/** A board is its folder, and its name here. */
export const BOARDS = { pico, wifi, esp32 };

export type BoardName = keyof typeof BOARDS;

export const BOARD_NAMES = Object.keys(BOARDS) as BoardName[];

/** What runs when the user names no board. */
export const DEFAULT_BOARD = BOARD_NAMES[0];

export function hasRadio(board: BoardName): boolean {
  return BOARDS[board].radio !== null;
}

export const RADIO_BOARDS = BOARD_NAMES.filter(hasRadio);

/** The test fixture's board. Of the three, only this has both a clock crystal and an emulated chip. */
export const FIXTURE_BOARD: BoardName = "wifi";

/** Its program is dist/firmware/NAME.js. */
export const FIXTURE_BUNDLE = `fixture-${FIXTURE_BOARD}`;
