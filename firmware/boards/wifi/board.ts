import type { FlashLayout } from "../spec.ts";
import type { Board, Wiring } from "../wiring.ts";

export function usualWiring(): Wiring {
  return {
    buttons: { up: "B3", left: "B4", right: "B5", down: "B8", stumble: "B10" },
    inputs: { reset: "A6", disable: "A7" },
    outputs: { solved: { pin: "B14", activeHigh: true }, strike: { pin: "B13", activeHigh: true } },
    pixels: { pin: "B15", order: "GRB", perButton: 1 },
    // Espruino would move its console here when USB is unplugged; the host port forbids that.
    player: { serial: "Serial1", tx: "B6", rx: "B7", busy: "B1" },
  };
}

/** Espruino WiFi. Its radio has Serial2, A13, A14 and A15. */
export const WIFI: Board = {
  name: "wifi",
  hostPort: "USB",
  wiring: usualWiring(),
  adapterSense: "A5",
  // The last two of the three free pages.
  journal: { banks: [0x08008000, 0x0800c000] },
};

export const WIFI_FLASH: FlashLayout = {
  // The first free page and Storage's 64 KB, less the boot file, a wiring file and all headers.
  maxBundleBytes: 81_200,
  backupArea: { address: 0x08004000, bytes: 0x4000 },
  runsFromBackupArea: true,
};
