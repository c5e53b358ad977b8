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

const total = (files: StoredFile[]): number =>
  files.reduce((sum, { bytes }) => sum + footprint(bytes), 0);

export class StorageModule {
  constructor(private readonly machine: WiredCpu) {}

  readonly exports = {
    read: (name: string, offset = 0, length = 0) => this.read(name, offset, length),
    write: (name: string, data: Data, offset = 0, size = 0) =>
      this.write(name, toBytes(data), offset, size),
    erase: (name: string) => this.erase(this.find(name)),
    list: () => this.layout().files.flatMap(({ name }) => name || []),
    getStats: () => {
      const { files, freeBytes } = this.layout();
      const live = files.filter(({ name }) => name);
      return {
        totalBytes: this.machine.world.chip.storage.bytes,
        freeBytes,
        fileBytes: total(live),
        fileCount: live.length,
        trashBytes: total(files) - total(live),
        trashCount: files.length - live.length,
      };
    },
  };

  private layout(): { files: StoredFile[]; freeAddress: number; freeBytes: number } {
    const { chip } = this.machine.world;
    const { files, usedBytes } = readFrom(this.machine.flash, listFiles(chip));
    const { address, bytes } = chip.storage;
    return { files, freeAddress: address + usedBytes, freeBytes: bytes - usedBytes };
  }

  private find(name: string): StoredFile | undefined {
    return this.layout().files.find((file) => file.name === name);
  }

  private read(name: string, offset: number, length: number): string | undefined {
    const file = this.find(name);
    if (!file) return undefined;
    const address = file.address + offset;
    const bytes = Math.max(0, Math.min(length || Infinity, file.bytes - offset));
    return toByteString(this.machine.flash.read(address, bytes));
  }

  private write(name: string, data: Uint8Array, offset: number, askedSize: number): boolean {
    const size = askedSize || data.length;
    if (size === 0) throw new Error("Can't create zero length file");
    let file = this.find(name);
    if (offset === 0 && !(file?.bytes === size && this.isErased(file.address, size))) {
      if (size === data.length && this.read(name, 0, 0) === toByteString(data)) return true;
      this.erase(file);
      file = this.create(name, size);
    }
    if (!file) throw new Error("Unable to find or create file");
    if (offset + data.length > file.bytes) throw new Error("Too much data for file size");
    if (!this.isErased(file.address + offset, data.length)) {
      throw new Error("File already written with different data");
    }
    if (data.length > 0) this.program(file.address + offset, data);
    return true;
  }

  private create(name: string, bytes: number): StoredFile | undefined {
    const { cpu } = this.machine;
    if (name.length > MAX_NAME_BYTES) throw new Error("Filename too long");
    const { freeAddress, freeBytes, files } = this.layout();
    if (footprint(bytes) > freeBytes) {
      if (footprint(bytes) < freeBytes + total(files.filter((file) => !file.name))) {
        cpu.misuse("Storage had to compact, and a power cut during that can lose the program");
      }
      return undefined;
    }
    if (!this.isErased(freeAddress, HEADER_BYTES)) {
      cpu.misuse(`the header of ${name} went to flash that was not erased`);
    }
    this.program(freeAddress, toBytes(fileHeader(name, bytes)));
    return { name, address: freeAddress + HEADER_BYTES, bytes };
  }

  private erase(file: StoredFile | undefined): void {
    if (file) this.program(nameAddress(file), new Uint8Array(CLEARED_BYTES));
  }

  private isErased(address: number, bytes: number): boolean {
    return this.machine.flash.read(address, bytes).every((byte) => byte === ERASED);
  }

  private program(address: number, bytes: Uint8Array): void {
    this.machine.flashWriter.write(this.machine.cpu, address, bytes);
  }
}
