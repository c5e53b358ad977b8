import { BOARDS, type BoardName } from "../../../firmware/boards/index.ts";
import { HEADER_BYTES, listFiles } from "../../../host/flash/plan/storage-files.ts";
import { readFrom } from "../../../sim/board/espruino/upload.ts";
import type { FlashMemory } from "../../../sim/board/parts/flash.ts";

/** jsfIsStorageValid: a Storage that is corrupt is erased whole. */
export function eraseStorageIfCorrupt(board: BoardName, flash: FlashMemory) {
  const { storage } = BOARDS[board].chip;
  const { files, usedBytes } = readFrom(flash, listFiles(BOARDS[board].chip));
  const mustBeErased = files.length > 0 ? HEADER_BYTES : storage.bytes;
  const rest = flash.read(
    storage.address + usedBytes,
    Math.min(mustBeErased, storage.bytes - usedBytes),
  );
  if (!Buffer.alloc(rest.length, 255).equals(rest)) flash.clear(storage);
}
