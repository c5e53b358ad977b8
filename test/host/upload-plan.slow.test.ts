import { expect, test } from "vitest";
import { BOARDS, BOARD_NAMES } from "../../firmware/boards/index.ts";
import { fileHeader } from "../../host/flash/plan/storage-files.ts";
import { createBench } from "../../sim/hil/index.ts";
import { toBytes } from "../../sim/board/bytes.ts";
import { RELEASES, releaseFlash } from "./support/releases.ts";
import { checkUploadCuts } from "./support/upload-cuts.ts";

test.each(Object.keys(RELEASES[1]))("an upload over %s survives a cut anywhere", (name) => {
  const { board, wiring } = RELEASES[1][name];
  const secondCutEvery = name === "pico-mid-game" ? 12 : Infinity;
  const text = wiring && JSON.stringify(wiring);
  expect(checkUploadCuts(board, releaseFlash(1, name), text, secondCutEvery)).toBeGreaterThan(30);
});

test.each(["wifi-moved-bank", "wifi-solved-own-wiring"])("so does one over 0.2.0's %s", (name) => {
  const { wiring } = RELEASES[2][name];
  const text = wiring && JSON.stringify(wiring);
  expect(checkUploadCuts("wifi", releaseFlash(2, name), text, 12)).toBeGreaterThan(30);
});

test.each(BOARD_NAMES)("so does one over today's %s, with new wiring or the same", (board) => {
  const bytes = toBytes(`${fileHeader("notes", 4)}keep`);
  const memory = [{ address: BOARDS[board].chip.storage.address, bytes }];
  const bench = createBench({ board, memory });
  for (const step of [{ wait: 100 }, { send: "set volume 7" }, { wait: 500 }]) bench.step(step);
  for (const wiring of [undefined, JSON.stringify(BOARDS[board].wiring)]) {
    expect(checkUploadCuts(board, bench.exportMemory(), wiring)).toBeGreaterThan(10);
  }
});
