// The writes and erases of one upload, in an order that a power cut may interrupt anywhere.
import { WIRING_FILE, type BoardSpec } from "../../../firmware/boards/index.ts";
import { BANK_BYTES, FIRST_CHECKPOINT_OFFSET } from "../../../firmware/drivers/journal-format.ts";
import { encodeBackup } from "./backup.ts";
import { ERASED, clearWord, erase, read, write } from "./flash-access.ts";
import type { Operation, Reading, Write } from "./flash-access.ts";
import { BOOT_FILE, BUNDLE_FILE, bootCode, storedProgram, writeProgramAt } from "./program.ts";
import type { StoredProgram } from "./program.ts";
import { HEADER_BYTES, aligned, fileHeader, nameAddress, nameIn } from "./storage-files.ts";
import type { Survey } from "./survey.ts";

/** Espruino looks for one more header at the start of the page after its last file. */
const STORAGE_MARGIN_BYTES = 4096;

export interface Upload {
  readonly program: string;
  /** What the wiring file is to hold, or undefined for the board's default wiring. */
  readonly wiring: string | undefined;
}

/** To be carried out in this order. */
export interface UploadPlan {
  /** After these, no saved program starts, so none ever meets the wrong wiring. */
  readonly stop: Operation[];
  /** After these, all that must be kept is safe, and Storage is empty unless it stays as it is. */
  readonly clear: Operation[];
  readonly fill: Operation[];
}

function refuse(shortBytes: number, { otherFiles }: Survey): never {
  if (otherFiles.length === 0) {
    throw new Error(`The program does not fit: it needs ${shortBytes} more bytes of flash.`);
  }
  const names = otherFiles.map((file) => JSON.stringify(nameIn(file)));
  throw new Error(
    `The upload needs ${shortBytes} more bytes, and these files are in the way: ` +
      `${names.join(", ")}. Save what you need of them, and erase them in the Espruino IDE ` +
      'or with require("Storage").erase(name).',
  );
}

/** The writes that fill an empty Storage. */
function storageWrites(
  board: BoardSpec,
  survey: Survey,
  { wiring }: Upload,
  program: StoredProgram,
): Write[] {
  const { banks, reserveFile } = board.journal;
  const { storage } = board.chip;
  const end = storage.address + storage.bytes;
  const writes: Write[] = [];
  let address = storage.address;
  const add = (bytes: string, file?: Write["file"]): void => {
    writes.push({ ...write(address, bytes), file });
    address += aligned(bytes.length);
  };
  const addFile = (name: string, content: string): void =>
    add(fileHeader(name, content.length) + content, { name, content });

  for (const file of survey.otherFiles) add(file);
  if (wiring) addFile(WIRING_FILE, wiring);
  if (program.inStorage) addFile(BUNDLE_FILE, program.inStorage);
  addFile(BOOT_FILE, bootCode(board, program));
  // Storage never looks inside a file, so pages that one covers may be erased behind its back.
  if (reserveFile) add(fileHeader(reserveFile, end - address - HEADER_BYTES));
  const limit = reserveFile ? banks[0] : end;
  return address > limit ? refuse(address - limit, survey) : writes;
}

/** Puts the journal in its banks. The bank with the records goes first, and then their source. */
function journalWrites(board: BoardSpec, { journal }: Survey): Operation[] {
  const [first, second] = board.journal.banks.map((address, bank) => [
    // In Storage they have just been erased.
    ...(board.journal.reserveFile ? [] : erase(board.chip, { address, bytes: BANK_BYTES })),
    // The stamps, at the start, make a bank count.
    write(address + FIRST_CHECKPOINT_OFFSET, journal.banks[bank].slice(FIRST_CHECKPOINT_OFFSET)),
    write(address, journal.banks[bank].slice(0, FIRST_CHECKPOINT_OFFSET)),
  ]);
  return journal.source === "v1-main"
    ? [...second, clearWord(board.backupArea.address), ...first]
    : [...first, ...second];
}

function backupWrites(board: BoardSpec, survey: Survey, { wiring }: Upload): Operation[] {
  const { backupArea, chip } = board;
  const isJournalInStorage = board.journal.reserveFile !== undefined;
  const banks = isJournalInStorage ? survey.journal.banks : ["", ""];
  const bytes = encodeBackup({ wiring, banks, otherFiles: survey.otherFiles });
  if (survey.backup && encodeBackup(survey.backup) === bytes) return [];
  const holdsOnlyCopy =
    survey.backup !== undefined || (isJournalInStorage && survey.journal.source === "v1-main");
  const offset = holdsOnlyCopy ? aligned(survey.backupAreaUsedBytes) : 0;
  const shortBytes = offset + bytes.length - backupArea.bytes;
  if (shortBytes > 0) refuse(shortBytes, survey);
  return [
    ...(holdsOnlyCopy ? [] : erase(chip, backupArea)),
    write(backupArea.address + offset, bytes),
  ];
}

/** Whether Storage, and a journal in it, can stay as they are while the program is replaced. */
function* canKeepStorage(board: BoardSpec, survey: Survey, files: Write[]): Reading<boolean> {
  if (survey.backup || survey.journal.source !== "banks") return false;
  const wanted = files.map(({ bytes }) => bytes.padEnd(aligned(bytes.length), ERASED)).join("");
  return (yield* read(board.chip.storage.address, wanted.length)) === wanted;
}

/** Throws if the upload does not fit. */
export function* planUpload(board: BoardSpec, survey: Survey, upload: Upload): Reading<UploadPlan> {
  const { backupArea, chip } = board;
  const program = storedProgram(board, upload.program);
  const excessBytes = program.inBackupArea.length + program.inStorage.length - board.maxBundleBytes;
  if (excessBytes > 0) refuse(excessBytes, { ...survey, otherFiles: [] });

  const files = storageWrites(board, survey, upload, program);
  const stop = survey.hasProgramInBackupArea ? [clearWord(backupArea.address)] : [];
  const finish = [
    ...erase(chip, backupArea),
    ...(board.runsFromBackupArea ? writeProgramAt(backupArea.address, program.inBackupArea) : []),
  ];
  if (!program.inStorage && (yield* canKeepStorage(board, survey, files))) {
    return { stop, clear: [], fill: finish };
  }

  const filesBytes = files.reduce((sum, { bytes }) => sum + aligned(bytes.length), 0);
  const dirtyBytes = Math.max(survey.storageUsedBytes, filesBytes) + STORAGE_MARGIN_BYTES;
  const isJournalInStorage = board.journal.reserveFile !== undefined;
  const staleBytes = Math.min(isJournalInStorage ? Infinity : dirtyBytes, chip.storage.bytes);
  const mustMove = !isJournalInStorage && survey.journal.source !== "banks";
  return {
    stop: [...stop, ...survey.bootFiles.map(nameAddress).map(clearWord)],
    clear: [
      ...(mustMove ? journalWrites(board, survey) : []),
      ...backupWrites(board, survey, upload),
      ...erase(chip, { ...chip.storage, bytes: staleBytes }),
    ],
    fill: [...files, ...(isJournalInStorage ? journalWrites(board, survey) : []), ...finish],
  };
}
