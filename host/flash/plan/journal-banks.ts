// Finds the journal on a board, and turns the first release's into banks of today's format.
import type { BoardSpec } from "../../../firmware/boards/index.ts";
import * as format from "../../../firmware/drivers/journal-format.ts";
import type { JournalRecord } from "../../../firmware/runtime/devices.ts";
import { crc32 } from "../../../support/crc32.ts";
import { ERASED, read, readUsed, toWord, wordAt, type Reading } from "./flash-access.ts";

/** Version 1 had a main area where the backup area is, and a spare one where the second bank is. */
const V1_MAGIC = "SSJ\x01";
const V1_MAIN_BYTES = 0x8000;
const V1_SPARE_BYTES = 0x1000;

export interface FoundJournal {
  readonly source: "banks" | "moved" | "backup" | "v1-main" | "v1-spare" | "none";
  /** What the two banks are to hold. Empty strings if an upload will not touch them. */
  readonly banks: readonly string[];
}

const withCheck = (bytes: string): string =>
  bytes + toWord(crc32(bytes)).slice(0, format.CHECK_BYTES);

const bankStart = (stamps: string): string =>
  `${stamps.padEnd(format.ERASED_MARK_OFFSET, ERASED)}\0\0`;

const ERASED_BANK = bankStart("");

/** Version 1 padded its payloads to the same lengths. So few records need no checkpoint. */
function bankOf(records: JournalRecord[]): string {
  const start = bankStart(withCheck(`${format.MAGIC}\0`).repeat(2));
  const encoded = records.map(({ kind, payload }) => {
    const head = format.HEAD_FACTOR * (256 * kind + (payload.length >> 2));
    return String.fromCharCode(head >> 8, head & 255) + withCheck(payload);
  });
  return start.padEnd(format.FIRST_RECORD_OFFSET, ERASED) + encoded.join("");
}

/** A record was its kind, its length in words, its payload and a CRC-32. Torn ones are skipped. */
function* readVersion1(address: number, bytes: number): Reading<string | undefined> {
  if ((yield* read(address, V1_MAGIC.length)) !== V1_MAGIC) return undefined;
  const area = yield* read(address, bytes);
  let records: JournalRecord[] = [];
  for (let at = V1_MAGIC.length; at < bytes && wordAt(area, at) !== 0xffffffff;) {
    const kind = area.charCodeAt(at);
    const end = at + 4 * (area.charCodeAt(at + 1) || 1);
    const body = area.slice(at, end - 4);
    if (body && crc32(body) === wordAt(area, end - 4)) {
      records = [...records.filter((old) => old.kind !== kind), { kind, payload: body.slice(2) }];
    }
    at = end;
  }
  return bankOf(records);
}

function* hasStamp(banks: readonly number[]): Reading<boolean> {
  for (const address of banks.flatMap((bank) => [bank, bank + format.STAMP_BYTES])) {
    const stamp = yield* read(address, format.STAMP_BYTES);
    if (stamp === withCheck(format.MAGIC + stamp[format.MAGIC.length])) return true;
  }
  return false;
}

/** The order of the places matters: an upload that was cut short leaves the journal in several. */
export function* findJournal(
  { journal, backupArea }: BoardSpec,
  backedUp: readonly string[] = [],
  movedBanks: readonly number[] = [],
): Reading<FoundJournal> {
  // Each goes to the bank that does not overlap its source.
  const main = yield* readVersion1(backupArea.address, V1_MAIN_BYTES);
  if (main) return { source: "v1-main", banks: [ERASED_BANK, main] };
  if (backedUp.some(Boolean)) return { source: "backup", banks: backedUp };
  for (const addresses of [journal.banks, movedBanks]) {
    if (!(yield* hasStamp(addresses))) continue;
    const bytes = journal.reserveFile ? format.BANK_BYTES : 0;
    const banks: string[] = [];
    for (const address of addresses) banks.push(yield* readUsed({ address, bytes }));
    return { source: addresses === movedBanks ? "moved" : "banks", banks };
  }
  const spare = yield* readVersion1(journal.banks[1], V1_SPARE_BYTES);
  return { source: spare ? "v1-spare" : "none", banks: [spare ?? bankOf([]), ERASED_BANK] };
}
