// The boards that can be emulated, and what sets them apart: boards/*.py in Espruino's source.
import { readFileSync } from "node:fs";
import { KB } from "../../firmware/boards/chip.ts";
import { BOARDS, type BoardName } from "../../firmware/boards/index.ts";
import { ESPRUINO_FILES, findEspruino, type EspruinoFile } from "../../support/espruino-files.ts";
import { FLASH_BYTES, FLASH_START, RAM_START } from "./cpu/memory.ts";

export interface ChipModel {
  readonly image: EspruinoFile;
  /** Where in flash Espruino starts. */
  readonly firmwareOffset: number;
  readonly ramBytes: number;
  readonly lsiHz: number;
}

/** What Espruino takes the slow internal oscillator for. A part may have 17 to 47 kHz. */
const NOMINAL_LSI_HZ = 32000;

const CHIP_MODELS: Partial<Record<BoardName, ChipModel>> = {
  // With no crystal, its slow oscillator is what `getTime` and every timer go by.
  pico: { image: "pico", firmwareOffset: 64 * KB, ramBytes: 96 * KB, lsiHz: 1.1 * NOMINAL_LSI_HZ },
  wifi: { image: "wifi", firmwareOffset: 128 * KB, ramBytes: 128 * KB, lsiHz: NOMINAL_LSI_HZ },
};

export const CHIP_BOARDS = Object.keys(CHIP_MODELS) as BoardName[];

export function modelOf(board: BoardName): ChipModel {
  const model = CHIP_MODELS[board];
  if (model) return model;
  throw new Error(`The ${board} board has no emulated chip. Choose ${CHIP_BOARDS.join(" or ")}`);
}

// Espruino's firmware as a file: a download, which has the bootloader in front, or a bare build.
/** The first sector. The pages between it and Espruino are Storage's and the program's. */
const BOOTLOADER_BYTES = 16 * KB;

/** The parts of an image, by their place in flash. The chip starts in the first. */
export type Image = readonly { readonly offset: number; readonly bytes: Uint8Array }[];

export function parseImage(board: BoardName, file: Buffer): Image | undefined {
  const { firmwareOffset, ramBytes } = modelOf(board);
  /** A vector table starts with the top of the stack, and then the address to start at. */
  const startsFirmware = (at: number): boolean =>
    file.length >= at + 8 &&
    file.length - at <= FLASH_BYTES - firmwareOffset &&
    file.readUInt32LE(at) === RAM_START + ramBytes &&
    file.readUInt32LE(at + 4) % FLASH_START > firmwareOffset;
  if (startsFirmware(0)) return [{ offset: firmwareOffset, bytes: file }];
  if (!startsFirmware(firmwareOffset)) return undefined;
  return [
    { offset: 0, bytes: file.subarray(0, BOOTLOADER_BYTES) },
    { offset: firmwareOffset, bytes: file.subarray(firmwareOffset) },
  ];
}

export function imagePathOf(board: BoardName): string | undefined {
  return findEspruino(modelOf(board).image);
}

/** Throws an Error that says where to get the image, if there is none. */
export function readImage(board: BoardName, path = imagePathOf(board)): Image {
  const { variable } = ESPRUINO_FILES[modelOf(board).image];
  const advice = `Run \`stumbles get-espruino\`, or set ${variable} to the path of an image`;
  if (!path) throw new Error(`The chip target needs Espruino's firmware. ${advice}`);
  let file: Buffer;
  try {
    file = readFileSync(path);
  } catch (cause) {
    throw new Error(`Cannot read ${path}. ${advice}`, { cause });
  }
  const image = parseImage(board, file);
  if (!image) throw new Error(`${path} is not firmware for the ${BOARDS[board].title}. ${advice}`);
  return image;
}
