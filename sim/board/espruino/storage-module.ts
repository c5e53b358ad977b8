// `require("Storage")`: src/jswrap_storage.c, and jsfWriteFile in src/jsflash.c.
import {
  CLEARED_BYTES,
  HEADER_BYTES,
  MAX_NAME_BYTES,
  fileHeader,
  footprint,
  nameAddress,
  listFiles,
  type StoredFile,
} from "../../../host/flash/plan/storage-files.ts";
import { toBytes, toByteString, type Data } from "../bytes.ts";
import { ERASED } from "../parts/flash.ts";
import type { WiredCpu } from "./machine.ts";
import { readFrom } from "./upload.ts";

type Call = (name: string, ...rest: never[]) => unknown;

const total = (files: StoredFile[]): number =>
  files.reduce((sum, { bytes }) => sum + footprint(bytes), 0);

export function storageModule({ world, cpu, flash, flashWriter }: WiredCpu): Record<string, Call> {
  const { storage } = world.chip;
  function layout(): { files: StoredFile[]; usedBytes: number } {
    cpu.useFlash();
    return readFrom(flash, listFiles(world.chip));
  }
  const find = (name: string): StoredFile | undefined =>
    layout().files.find((file) => file.name === name);
  const isErased = (address: number, bytes: number): boolean =>
    flash.read(address, bytes).every((byte) => byte === ERASED);

  function read(name: string, offset = 0, length = 0): string | undefined {
    const file = find(name);
    if (!file) return undefined;
    const bytes = Math.max(0, Math.min(length || Infinity, file.bytes - offset));
    return toByteString(flash.read(file.address + offset, bytes));
  }

  function write(name: string, given: Data, offset = 0, askedSize = 0): boolean {
    const data = toBytes(given);
    const size = askedSize || data.length;
    if (size === 0) throw new Error("Can't create zero length file");
    let file = find(name);
    if (offset === 0 && !(file?.bytes === size && isErased(file.address, size))) {
      if (size === data.length && read(name) === toByteString(data)) return true;
      erase(name);
      file = create(name, size);
    }
    if (!file) throw new Error("Unable to find or create file");
    if (offset + data.length > file.bytes) throw new Error("Too much data for file size");
    if (!isErased(file.address + offset, data.length)) {
      throw new Error("File already written with different data");
    }
    if (data.length > 0) flashWriter.write(cpu, file.address + offset, data);
    return true;
  }

  function create(name: string, bytes: number): StoredFile | undefined {
    if (name.length > MAX_NAME_BYTES) throw new Error("Filename too long");
    const { freeBytes, trashBytes } = getStats();
    if (footprint(bytes) > freeBytes) {
      if (footprint(bytes) < freeBytes + trashBytes) {
        cpu.misuse("Storage had to compact, and a power cut during that can lose the program");
      }
      return undefined;
    }
    const address = storage.address + storage.bytes - freeBytes;
    if (!isErased(address, HEADER_BYTES)) {
      cpu.misuse(`the header of ${name} went to flash that was not erased`);
    }
    flashWriter.write(cpu, address, toBytes(fileHeader(name, bytes)));
    return { name, address: address + HEADER_BYTES, bytes };
  }

  function erase(name: string): void {
    const file = find(name);
    if (file) flashWriter.write(cpu, nameAddress(file), new Uint8Array(CLEARED_BYTES));
  }

  function getStats(): Record<string, number> {
    const { files, usedBytes } = layout();
    const live = files.filter(({ name }) => name);
    return {
      totalBytes: storage.bytes,
      freeBytes: storage.bytes - usedBytes,
      fileBytes: total(live),
      fileCount: live.length,
      trashBytes: total(files) - total(live),
      trashCount: files.length - live.length,
    };
  }

  const list = (): string[] => layout().files.flatMap(({ name }) => name || []);
  return { read, write, erase, list, getStats };
}
