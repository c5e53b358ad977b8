// A log of records in flash that survives a power cut at any instant. It fills one bank, and then
// moves to the other with the newest record of each kind. docs/storage.md has the reasoning.
import type { Journal, JournalContents, JournalRecord } from "../runtime/devices.ts";
import {
  BANK_BYTES,
  CHECKPOINTS,
  CHECKPOINT_BYTES,
  CHECKPOINT_SPACING_BYTES,
  CHECK_BYTES,
  ERASED_MARK_OFFSET,
  FIRST_CHECKPOINT_OFFSET,
  FIRST_RECORD_OFFSET,
  HEAD_BYTES,
  HEAD_FACTOR,
  MAGIC,
  MAX_PAYLOAD_BYTES,
  MAX_RECORD_BYTES,
  STAMP_BYTES,
  UNFINISHED,
} from "./journal-format.ts";

/** By kind, where its newest record starts in the bank, or 0. `END` is where the next one goes. */
type Index = Uint16Array;
const END = 0;
const KINDS = 16;

function emptyIndex(): Index {
  const index = new Uint16Array(KINDS);
  index[END] = FIRST_RECORD_OFFSET;
  return index;
}

function withCheck(bytes: string): string {
  const check = E.CRC32(bytes);
  return bytes + E.toString(check & 255, (check >> 8) & 255);
}

/** With `isReserved` false the banks may hold something else, so nothing is read or written. */
export function openJournal(
  flash: typeof Flash,
  banks: readonly number[],
  isReserved: boolean,
): Journal {
  /** The addresses of the two banks, and 0 until `load`. */
  let current = 0;
  let spare = 0;
  let generation = 0;
  let index = emptyIndex();

  function read(address: number, bytes: number): string {
    return E.toString(flash.read(bytes, address));
  }

  /** The payload and check of a record in the current bank. */
  function bodyAt(start: number): string {
    const head: Uint8Array = flash.read(HEAD_BYTES, current + start);
    const words = ((((head[0] & ~UNFINISHED) << 8) | head[1]) / HEAD_FACTOR) & 255;
    return read(current + start + HEAD_BYTES, 4 * words + 4);
  }

  function kindsOldestFirst(): number[] {
    const kinds: number[] = [];
    for (let kind = 1; kind < KINDS; kind++) if (index[kind]) kinds.push(kind);
    return kinds.sort((a, b) => index[a] - index[b]);
  }

  function append(bank: number, into: Index, kind: number, body: string): boolean {
    const start = into[END];
    const head = HEAD_FACTOR * (256 * kind + (body.length >> 2) - 1);
    // The spare bank counts only once it is stamped, so one write will do for a record there.
    const bytes = E.toString((head >> 8) | (bank === spare ? 0 : UNFINISHED), head & 255) + body;
    const end = start + bytes.length;
    if (end > BANK_BYTES) return false;
    flash.write(bytes, bank + start);
    // Nothing may follow a record that did not take, as `load` could take its place for the end.
    into[END] = read(bank + start, bytes.length) === bytes ? end : BANK_BYTES;
    if (into[END] !== end) return false;
    if (bank !== spare) flash.write([head >> 8], bank + start);
    into[kind] = start;
    if (end % CHECKPOINT_SPACING_BYTES < bytes.length) saveCheckpoint(bank, into);
    return true;
  }

  function saveCheckpoint(bank: number, saved: Index): void {
    const slot = Math.floor(saved[END] / CHECKPOINT_SPACING_BYTES) - 1;
    const address = bank + FIRST_CHECKPOINT_OFFSET + slot * CHECKPOINT_BYTES;
    flash.write(withCheck(E.toString(new Uint8Array(saved.buffer))), address);
  }

  /** The mark is there, and no move has begun since. */
  function isSpareErased(): boolean {
    const start: Uint8Array = flash.read(FIRST_RECORD_OFFSET + 8, spare);
    const mark = start[ERASED_MARK_OFFSET] | start[ERASED_MARK_OFFSET + 1];
    return !mark && E.sum(start) === 255 * (start.length - 2);
  }

  function eraseSpare(): void {
    const erase = (): void => {
      for (let page = spare; page < spare + BANK_BYTES; page += flash.getPage(page).length) {
        E.kickWatchdog();
        flash.erasePage(page);
      }
    };
    if (journal.aroundErase) journal.aroundErase(erase);
    else erase();
    flash.write([0, 0], spare + ERASED_MARK_OFFSET);
  }

  /** The stamp goes in last, so the current bank holds until the spare one is whole. */
  function moveToSpare(newKind: number, newBody: string): boolean {
    const moved = emptyIndex();
    const isCarried = kindsOldestFirst().every(
      (kind) => kind === newKind || append(spare, moved, kind, bodyAt(index[kind])),
    );
    if (!isCarried || !append(spare, moved, newKind, newBody)) return false;
    generation = (generation + 1) & 255;
    flash.write(withCheck(MAGIC + E.toString(generation)).repeat(2), spare);
    const left = current;
    current = spare;
    spare = left;
    index = moved;
    return true;
  }

  const journal: Journal = {
    aroundErase: null,

    // Its helpers are inside it, so that they take no memory once it has run.
    load(): JournalContents {
      /** The bytes before the check, or "" if it fails. */
      function checked(bytes: string): string {
        const content = bytes.slice(0, -CHECK_BYTES);
        return withCheck(content) === bytes ? content : "";
      }

      function generationOf(bank: number): number {
        const stamp =
          checked(read(bank, STAMP_BYTES)) || checked(read(bank + STAMP_BYTES, STAMP_BYTES));
        return stamp.slice(0, -1) === MAGIC ? stamp.charCodeAt(MAGIC.length) : -1;
      }

      function restoreCheckpoint(): void {
        let saved = "";
        for (let slot = CHECKPOINTS - 1; slot >= 0 && !saved; slot--) {
          const offset = FIRST_CHECKPOINT_OFFSET + slot * CHECKPOINT_BYTES;
          saved = checked(read(current + offset, CHECKPOINT_BYTES));
        }
        if (saved) new Uint8Array(index.buffer).set(E.toUint8Array(saved));
      }

      /** Adds the records from its end up to `limit` to an index. False at a damaged head. */
      function walk(into: Index, limit: number): boolean {
        let at = into[END];
        E.kickWatchdog();
        while (at < limit) {
          const bytes: Uint8Array = flash.read(HEAD_BYTES, current + at);
          if (bytes[0] < UNFINISHED) {
            const head = (((bytes[0] & ~UNFINISHED) << 8) | bytes[1]) / HEAD_FACTOR;
            if (head !== (head & 0xfff)) return false;
            into[head >> 8] = at;
            at += 4 * (head & 255) + 6;
          } else {
            // This is the end, or a torn record, whose length is not to be trusted.
            const gapBytes = Math.min(MAX_RECORD_BYTES, BANK_BYTES - at);
            if (E.sum(flash.read(gapBytes, current + at)) === 255 * gapBytes) break;
            at += gapBytes;
          }
        }
        into[END] = at;
        return true;
      }

      if (!isReserved) return { records: [], isDamaged: true };
      const found = banks.map(generationOf);
      const newer = found[0] < 0 || found[1] === ((found[0] + 1) & 255) ? 1 : 0;
      current = banks[newer];
      spare = banks[1 - newer];
      generation = found[newer];
      if (generation >= 0) restoreCheckpoint();
      let isDamaged = generation < 0 || !walk(index, BANK_BYTES);

      const payloads: string[] = [];
      let kinds = kindsOldestFirst();
      kinds.forEach((kind) => {
        while (index[kind] && !(payloads[kind] = checked(bodyAt(index[kind])))) {
          const older = emptyIndex();
          walk(older, index[kind]);
          index[kind] = older[kind];
          isDamaged = true;
          kinds = kindsOldestFirst();
        }
      });
      // So the next write moves what is intact to the other bank, and leaves the damage behind.
      if (isDamaged) index[END] = BANK_BYTES;
      return { records: kinds.map((kind) => ({ kind, payload: payloads[kind] })), isDamaged };
    },

    read: (kind) => (index[kind] ? bodyAt(index[kind]).slice(0, -CHECK_BYTES) : ""),

    write(record: JournalRecord): boolean {
      const length = record.payload.length;
      if (!current || length > MAX_PAYLOAD_BYTES) return false;
      const body = withCheck(record.payload.padEnd(((length + 1) | 3) - 1));
      if (append(current, index, record.kind, body)) return true;
      if (isSpareErased() && moveToSpare(record.kind, body)) return true;
      eraseSpare();
      return moveToSpare(record.kind, body);
    },

    makeRoom(bytes: number): void {
      if (current && index[END] + bytes > BANK_BYTES && !isSpareErased()) eraseSpare();
    },

    freeBytes(): number {
      if (!current) return 0;
      const leftBytes = BANK_BYTES - index[END];
      if (!isSpareErased()) return leftBytes;
      return kindsOldestFirst().reduce(
        (bytes, kind) => bytes - HEAD_BYTES - bodyAt(index[kind]).length,
        leftBytes + BANK_BYTES - FIRST_RECORD_OFFSET,
      );
    },
  };
  return journal;
}
