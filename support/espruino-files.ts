// Where to find Espruino itself: each chip's firmware image, and the interpreter built for Linux.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

export const TESTED_ESPRUINO = "2v29";

/** An image's `name` is also its name among Espruino's downloads. */
export const ESPRUINO_FILES = {
  pico: { variable: "ESPRUINO_PICO_BIN", name: `espruino_${TESTED_ESPRUINO}_pico_1r3.bin` },
  wifi: { variable: "ESPRUINO_WIFI_BIN", name: `espruino_${TESTED_ESPRUINO}_wifi.bin` },
  interpreter: { variable: "ESPRUINO_BIN", name: "espruino" },
} as const;

export type EspruinoFile = keyof typeof ESPRUINO_FILES;

export function cachePathOf(file: EspruinoFile): string {
  const cache = process.env.XDG_CACHE_HOME || join(homedir(), ".cache");
  return join(cache, "simon-stumbles", "espruino", ESPRUINO_FILES[file].name);
}

/**
 * The path in the file's variable, or else the cache's copy if there is one. A variable counts even
 * if nothing is at its path, so that what needs the file then fails, and does not skip.
 */
export function findEspruino(file: EspruinoFile): string | undefined {
  const cached = cachePathOf(file);
  return process.env[ESPRUINO_FILES[file].variable] || (existsSync(cached) ? cached : undefined);
}
