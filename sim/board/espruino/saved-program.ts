// What Espruino starts at power-on: jsfLoadBootCodeFromFlash in src/jsflash.c.
import { BOARDS, type BoardName } from "../../../firmware/boards/index.ts";
import { BOOT_FILE } from "../../../host/flash/plan/program.ts";
import { listFiles } from "../../../host/flash/plan/storage-files.ts";
import { untokenise } from "../../../host/flash/plan/tokens.ts";
import { toByteString } from "../bytes.ts";
import type { FlashMemory } from "../parts/flash.ts";
import { readFrom } from "./upload.ts";

export function savedFile(board: BoardName, flash: FlashMemory, name: string): string | undefined {
  const { files } = readFrom(flash, listFiles(BOARDS[board].chip));
  const file = files.find((each) => each.name === name);
  return file && toByteString(flash.read(file.address, file.bytes));
}

/** The boot file, or the text of all that it hands to `eval`. Half a boot file starts nothing. */
export function savedProgram(board: BoardName, flash: FlashMemory): string | undefined {
  const boot = savedFile(board, flash, BOOT_FILE);
  if (boot === undefined || boot.includes("\xff")) return undefined;
  if (!boot.includes("eval(")) return boot;
  let started = "";
  const globals = {
    eval: (part = "") => (started += part),
    require: () => ({ read: (name: string) => savedFile(board, flash, name) }),
    peek32: (address: number) => new DataView(flash.read(address, 4).buffer).getUint32(0, true),
    E: { memoryArea: (address: number, bytes: number) => toByteString(flash.read(address, bytes)) },
  };
  try {
    new Function(Object.keys(globals).join(), boot)(...Object.values(globals));
  } catch {
    // Espruino prints the error, and goes on to its prompt.
  }
  return untokenise(started) || undefined;
}
