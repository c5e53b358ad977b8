import { expect, test } from "vitest";
import { BOARDS, BOARD_NAMES } from "../../firmware/boards/index.ts";
import { HEADER_BYTES, fileHeader, footprint } from "../../host/flash/plan/storage-files.ts";
import { surveyFlash } from "../../host/flash/plan/survey.ts";
import { toBytes } from "../../sim/board/bytes.ts";
import { readFrom, upload } from "../../sim/board/espruino/upload.ts";
import { readBundle } from "../../support/package-files.ts";
import { flashOf } from "../firmware/play/cuts.ts";
import { RELEASES, releaseFlash } from "./support/releases.ts";
import { savedProgram } from "../../sim/board/espruino/saved-program.ts";
import { checkUploadCuts } from "./support/upload-cuts.ts";

test("a cut anywhere in a Pico's move from the first release loses nothing", () => {
  const name = "pico-solved-own-wiring";
  const wiring = JSON.stringify(RELEASES[1][name].wiring);
  expect(checkUploadCuts("pico", releaseFlash(1, name), wiring)).toBeGreaterThan(30);
});

/** As when Espruino compacts Storage, once the boot file has been erased. */
function compactedPico() {
  const flash = flashOf("pico", releaseFlash(2, "pico-solved-own-wiring"));
  const before = readFrom(flash, surveyFlash(BOARDS.pico));
  const { storage } = BOARDS.pico.chip;
  const [boot] = before.bootFiles;
  const from = boot.address - HEADER_BYTES + footprint(boot.bytes);
  const rest = flash.read(from, storage.address + storage.bytes - from);
  const saved = toBytes((fileHeader(".bootcde", 4) + "1+1;").padEnd(footprint(boot.bytes), "\xff"));
  flash.set(boot.address - HEADER_BYTES, Uint8Array.from([...rest, ...saved]));
  return { flash, before };
}

test("a Pico's journal is found after Storage has moved it, and a cut loses none of it", () => {
  const { flash, before } = compactedPico();
  expect(readFrom(flash, surveyFlash(BOARDS.pico))).toMatchObject({
    journal: { source: "moved", banks: before.journal.banks },
    isJournalLost: false,
  });
  expect(checkUploadCuts("pico", flash.export(), before.wiring)).toBeGreaterThan(30);
});

test("a moved journal that the firmware has begun a new one over is called lost", () => {
  const { flash, before } = compactedPico();
  const [address] = BOARDS.pico.journal.banks;
  flash.set(address, toBytes(before.journal.banks[0].padEnd(16384, "\xff")));
  expect(readFrom(flash, surveyFlash(BOARDS.pico)).isJournalLost).toBe(true);
});

test.each(BOARD_NAMES)("the %s takes its largest bundle, with a wiring file", (board) => {
  const spec = BOARDS[board];
  const flash = flashOf(board, []);
  const program = ";".repeat(spec.maxBundleBytes);
  upload({ board: spec }, flash, program, JSON.stringify(spec.wiring).padEnd(450));
  expect(savedProgram(board, flash)?.length).toBe(program.length);
  expect(() => upload({ board: spec }, flash, `${program};`)).toThrow("does not fit");
});

test("the WiFi's firmware and a wiring file leave 16 KB of Storage free", () => {
  const { chip, wiring } = BOARDS.wifi;
  const flash = flashOf("wifi", []);
  upload({ board: BOARDS.wifi }, flash, readBundle("wifi"), JSON.stringify(wiring));
  const { storageUsedBytes } = readFrom(flash, surveyFlash(BOARDS.wifi));
  expect(chip.storage.bytes - storageUsedBytes).toBeGreaterThanOrEqual(16 * 1024);
  expect(savedProgram("wifi", flash)).toBe(readBundle("wifi"));
});

test.each(BOARD_NAMES)("on the %s, a file too large to back up is named", (board) => {
  const bytes = toBytes(fileHeader("log", 20_000).padEnd(20_032, "x"));
  const flash = flashOf(board, [{ address: BOARDS[board].chip.storage.address, bytes }]);
  expect(() => upload({ board: BOARDS[board] }, flash, ";")).toThrow('in the way: "log"');
});
