// An upload with the power cut at each of its writes and erases, and then run again.
import { expect } from "vitest";
import { BOARDS, WIRING_FILE, type BoardName } from "../../../firmware/boards/index.ts";
import { surveyFlash } from "../../../host/flash/plan/survey.ts";
import type { FlashImage } from "../../../sim/bench/bench.ts";
import * as virtual from "../../../sim/board/espruino/upload.ts";
import type { FlashMemory } from "../../../sim/board/parts/flash.ts";
import { Random } from "../../../sim/board/random.ts";
import { cutsAt, flashOf } from "../../firmware/play/cuts.ts";
import { savedFile, savedProgram } from "../../../sim/board/espruino/saved-program.ts";
import { eraseStorageIfCorrupt } from "./saved-program.ts";

/** Too long for a WiFi board's backup area alone. */
const PROGRAM = `print("${"new".repeat(1700)}");print("${"too".repeat(4000)}");`;

function* everyCut(
  board: BoardName,
  image: FlashImage,
  wiring: string | undefined,
  random: Random,
) {
  const flash = flashOf(board, image);
  const operations = virtual.uploadOperations(BOARDS[board], flash, { program: PROGRAM, wiring });
  for (const [index, operation] of operations.entries()) {
    const { kind, address } = operation;
    const length = kind === "write" ? operation.bytes.length : flash.pageAt(address)!.bytes;
    const before = flash.export();
    virtual.perform(flash, operation);
    const done = { kind, address, image: before, bytes: flash.read(address, length) };
    for (const [how, left] of length > 0 ? cutsAt(board, done, random) : []) {
      const cut = flashOf(board, left);
      eraseStorageIfCorrupt(board, cut);
      yield { name: `A cut ${how} ${kind} ${index}`, flash: cut };
    }
  }
}

/** Every `secondCutEvery`th cut is followed by a second, at each step of the next upload. */
export function checkUploadCuts(
  board: BoardName,
  image: FlashImage,
  wiring: string | undefined,
  secondCutEvery = Infinity,
) {
  const spec = BOARDS[board];
  const random = new Random(1, "upload cuts");
  const runs = (flash: FlashMemory) => [
    savedProgram(board, flash),
    savedFile(board, flash, WIRING_FILE),
  ];
  function finished(flash: FlashMemory) {
    virtual.upload({ board: spec }, flash, PROGRAM, wiring);
    const { otherFiles, backup } = virtual.readFrom(flash, surveyFlash(spec));
    // A bank that does not count yet may hold anything, as the firmware erases it before use.
    const banks = spec.journal.banks
      .map((address) => Buffer.from(flash.read(address, 16384)).toString("latin1"))
      .filter((bank) => bank.includes("SSJ\x02"))
      .map((bank) => bank.slice(16));
    return { runs: runs(flash), otherFiles, backup, banks };
  }
  const old = runs(flashOf(board, image));
  const wanted = finished(flashOf(board, image));
  expect(wanted.runs).toEqual([PROGRAM, wiring]);

  let cuts = 0;
  function check(name: string, flash: FlashMemory) {
    if (savedProgram(board, flash)) expect([old, wanted.runs], name).toContainEqual(runs(flash));
    expect([old[1], wiring], name).toContain(virtual.readFrom(flash, surveyFlash(spec)).wiring);
    expect(finished(flash), name).toEqual(wanted);
    cuts++;
  }
  for (const [index, { name, flash }] of [...everyCut(board, image, wiring, random)].entries()) {
    const again =
      (index + 1) % secondCutEvery ? [] : everyCut(board, flash.export(), wiring, random);
    for (const second of again) check(`${name}. ${second.name}`, second.flash);
    check(name, flash);
  }
  return cuts;
}
