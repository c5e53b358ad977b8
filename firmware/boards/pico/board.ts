import type { FlashLayout } from "../spec.ts";
import type { Board, Wiring } from "../wiring.ts";

export function usualWiring(): Wiring {
  return {
    buttons: { up: "B3", left: "B4", right: "B5", down: "A8", stumble: "B10" },
    inputs: { reset: "A6", disable: "A7" },
    outputs: { solved: { pin: "B14", activeHigh: true }, strike: { pin: "B13", activeHigh: true } },
    pixels: { pin: "B15", order: "GRB", perButton: 1 },
    // Espruino would move its console here when USB is unplugged; the host port forbids that.
    player: { serial: "Serial1", tx: "B6", rx: "B7", busy: "B1" },
  };
}

/** Espruino Pico. Every pin is on the 0.1 inch headers. */
export const PICO: Board = {
  name: "pico",
  hostPort: "USB",
  wiring: usualWiring(),
  adapterSense: "A5",
  // The last two of Storage's three pages.
  journal: { banks: [0x08008000, 0x0800c000], reserveFile: "stumbles.spare" },
};

export const PICO_FLASH: FlashLayout = {
  // The program runs in place from the one free page, behind a header of 8 bytes.
  maxBundleBytes: 0x20000 - 8,
  backupArea: { address: 0x08060000, bytes: 0x20000 },
  runsFromBackupArea: true,
};
