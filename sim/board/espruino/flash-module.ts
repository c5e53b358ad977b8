// `require("Flash")`: src/jswrap_flash.c.
import { BUNDLE_FILE, BOOT_FILE, PROGRAM_MARK } from "../../../host/flash/plan/program.ts";
import { listFiles } from "../../../host/flash/plan/storage-files.ts";
import { hex, toBytes, toByteString, type Data } from "../bytes.ts";
import { contains, overlaps } from "../parts/flash.ts";
import type { WiredCpu } from "./machine.ts";
import { readFrom } from "./upload.ts";

/** An erased file has no name. */
const NOT_OWN = ["", BOOT_FILE, BUNDLE_FILE];

/** An upload, at the prompt, erases and writes the very pages that a program must keep off. */
export function flashModule(machine: WiredCpu, isForProgram = true): object {
  const { world, cpu, flash, flashWriter, stop } = machine;
  const { storage, free } = world.chip;

  const { backupArea } = world.board;
  /** The first release kept its journal there instead. */
  const isProgramInBackupArea = (): boolean =>
    toByteString(flash.read(backupArea.address, PROGRAM_MARK.length)) === PROGRAM_MARK;

  /** The program may use free pages and the data of files, except those that it runs from. */
  function checkOwnership(verb: string, address: number, bytes: number): void {
    if (!isForProgram) return;
    const inStorage = overlaps(storage, address, bytes);
    const inProgram = overlaps(backupArea, address, bytes) && isProgramInBackupArea();
    const own = inStorage
      ? readFrom(flash, listFiles(world.chip)).files.filter(({ name }) => !NOT_OWN.includes(name))
      : free;
    if (!inProgram && own.some((area) => contains(area, address, bytes))) return;
    const victim = inStorage ? "Storage" : inProgram ? "the program's page" : "Espruino itself";
    cpu.misuse(`${verb} at 0x${hex(address, 8)} damaged ${victim}, and the program is lost`);
    cpu.halt(() => {
      stop();
      flash.clear(storage);
    });
  }

  return {
    read(length: number, address: number): Uint8Array | undefined {
      cpu.useFlash();
      return length > 0 ? flash.read(address, length) : undefined;
    },
    write(data: Data, address: number): void {
      if (data === undefined) throw new Error("Data is not defined");
      const bytes = toBytes(data);
      if (bytes.length === 0) return;
      checkOwnership("a write", address, bytes.length);
      const before = flash.read(address, bytes.length);
      if (isForProgram && bytes.some((byte, index) => byte & ~before[index])) {
        cpu.misuse(`a write at 0x${hex(address, 8)} went to flash that was not erased`);
      }
      cpu.useFlash();
      if (!world.faults.has("flash-worn")) flashWriter.write(cpu, address, bytes);
    },
    erasePage(address: number): void {
      if (!Number.isInteger(address)) throw new Error("Address should be an integer");
      const page = flash.pageAt(address);
      if (!page && !isForProgram) throw new Error(`There is no flash at ${address}`);
      if (!page) return cpu.misuse(`there is no flash to erase at 0x${hex(address, 8)}`);
      checkOwnership("an erase", page.address, page.bytes);
      cpu.useFlash(page.eraseMs);
      flashWriter.erase(cpu, page);
    },
    getPage(address: number) {
      const page = flash.pageAt(address);
      return page && { addr: page.address, length: page.bytes };
    },
    getFree: () => free.map(({ address, bytes }) => ({ addr: address, length: bytes })),
  };
}
