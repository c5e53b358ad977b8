import type { FlashLayout } from "../spec.ts";
import type { Board, Wiring } from "../wiring.ts";

export function usualWiring(): Wiring {
  return {
    buttons: { up: "D13", left: "D27", right: "D26", down: "D25", stumble: "D4" },
    inputs: { reset: "D21", disable: "D22" },
    // Espruino pulls most other pins up while it boots, which could move a relay.
    outputs: { solved: { pin: "D32", activeHigh: true }, strike: { pin: "D33", activeHigh: true } },
    pixels: { pin: "D23", order: "GRB", perButton: 1 },
    player: { serial: "Serial2", tx: "D14", rx: "D19", busy: "D18" },
  };
}

/** A classic ESP32 development board, with a USB serial bridge on Serial1. */
export const ESP32_BOARD: Board = {
  name: "esp32",
  hostPort: "Serial1",
  wiring: usualWiring(),
  // A strapping pin, but only for the timing of SDIO, which the prop lacks.
  adapterSense: "D5",
  // In the "flash" partition. The larger area that Flash.getFree() lists overlaps Storage.
  journal: { banks: [0x314000, 0x318000] },
};

export const ESP32_FLASH: FlashLayout = {
  maxBundleBytes: 0x40000,
  backupArea: { address: 0x310000, bytes: 0x4000 },
  runsFromBackupArea: false,
};
