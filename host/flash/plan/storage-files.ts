// Espruino's Storage as it lies in flash: src/jsflash.c. Each file is a header and its content.
// The virtual board goes by this too, so it must follow that source, and not what an upload needs.
import type { FlashArea, Chip } from "../../../firmware/boards/index.ts";
import { read, toWord, wordAt, pagesOf, type Reading } from "./flash-access.ts";

/** A word for the size and flags, then the name, padded with zeros. */
export const HEADER_BYTES = 32;
const NAME_OFFSET = 4;
export const MAX_NAME_BYTES = HEADER_BYTES - NAME_OFFSET;
/** Espruino erases a file by clearing this much of its name. */
export const CLEARED_BYTES = 4;

/** `address` and `bytes` are those of its content. An erased file has an empty name. */
export interface StoredFile extends FlashArea {
  readonly name: string;
}

export const aligned = (bytes: number): number => Math.ceil(bytes / 4) * 4;

export const footprint = (contentBytes: number): number => HEADER_BYTES + aligned(contentBytes);

export const nameAddress = (file: StoredFile): number => file.address - MAX_NAME_BYTES;

export const fileHeader = (name: string, contentBytes: number): string =>
  (toWord(contentBytes) + name).padEnd(HEADER_BYTES, "\0");

export const nameIn = (header: string): string =>
  header.slice(NAME_OFFSET, HEADER_BYTES).replace(/\0+$/, "");

/** Also true of what a power cut left of that name while the file was being erased. */
export function isNamed(file: StoredFile, name: string): boolean {
  const gainedBits = (at: number): number => file.name.charCodeAt(at) & ~name.charCodeAt(at);
  return (
    file.name.slice(CLEARED_BYTES) === name.slice(CLEARED_BYTES) && ![0, 1, 2, 3].some(gainedBits)
  );
}

/** Every file, and how much of Storage is in use: jsfGetNextFileHeader. */
export function* listFiles(chip: Chip): Reading<{ files: StoredFile[]; usedBytes: number }> {
  const { storage } = chip;
  const end = storage.address + storage.bytes;
  const files: StoredFile[] = [];
  let usedBytes = 0;
  for (let address = storage.address; address + HEADER_BYTES <= end;) {
    const header = yield* read(address, HEADER_BYTES);
    const bytes = wordAt(header, 0) & 0xffffff;
    if (bytes > 0 && address + HEADER_BYTES + bytes <= end) {
      const name = wordAt(header, NAME_OFFSET) ? nameIn(header) : "";
      files.push({ name, address: address + HEADER_BYTES, bytes });
      address += footprint(bytes);
      usedBytes = address - storage.address;
    } else if (usedBytes > 0 && address === storage.address + usedBytes) {
      // An old Espruino may have left a gap, and gone on at the next page.
      address = pagesOf(chip, storage).find((page) => page > address) ?? end;
    } else break;
  }
  return { files, usedBytes };
}
