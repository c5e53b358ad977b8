// What an upload does differently from one family of chips to another.
import type { Chip } from "../../firmware/boards/index.ts";
import type { SerialLink } from "../serial-link.ts";
import { evaluate, restartEspruino } from "./repl.ts";

/** The firmware's estimated peak on the board: see docs/performance.md. */
export const ESP32_MIN_VARIABLES = 4000;

interface Family {
  /** Runs while Storage is empty, and all that must be kept is safe elsewhere. */
  prepare?(link: SerialLink, say: (line: string) => void): Promise<void>;
  /** The expression that starts the saved program. */
  readonly start: string;
}

/** Espruino sizes its variables at boot, from the heap that Bluetooth leaves. */
async function freeEsp32Memory(link: SerialLink, say: (line: string) => void): Promise<void> {
  // A build with no Bluetooth has no such call. The choice is kept in flash, and it reboots.
  if (await evaluate(link, "!!ESP32.enableBLE")) {
    say("Turning Bluetooth off, which frees its memory. The board restarts.");
    await restartEspruino(link, "ESP32.enableBLE(false)");
  }
  const variables = await evaluate<number>(link, "process.memory().total");
  if (variables < ESP32_MIN_VARIABLES) {
    throw new Error(
      `This ESP32 has memory for ${variables} variables, and the firmware needs ` +
        `${ESP32_MIN_VARIABLES}. Install Espruino's plain ESP32 build, as docs/flashing.md describes.`,
    );
  }
}

export const FAMILIES: Record<Chip["family"], Family> = {
  // A reboot would drop the USB connection.
  stm32: { start: "load()" },
  // After `load()`, its WiFi code would still point at the last program's callbacks.
  esp32: { prepare: freeEsp32Memory, start: "E.reboot()" },
};
