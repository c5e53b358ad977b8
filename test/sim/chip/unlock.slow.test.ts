// No ESP32 is emulated, but every board has the same variables and locks: src/jsvar.h.
import { expect, test } from "vitest";
import { unlock } from "../../../firmware/drivers/radio-esp32.ts";
import { hasChip, openChip } from "./support.ts";

const EVENTS = 20;

/** After events whose objects have this many stray locks. */
function variablesInUse(locks: number, isUnlocked: boolean) {
  const bundle = `E.setConsole(null, { force: true });
    const ONE_LOCK = 4, unlock = ${unlock};
    function tell() {
      const details = { ssid: "a network with a long name", reason: "201" };
      const lastByte = E.getAddressOf(details, false) + process.memory(false).blocksize - 1;
      poke8(lastByte, peek8(lastByte) + ${locks} * 4);
      if (${isUnlocked}) setTimeout(unlock, 0, details, {});
    }
    for (let at = 0; at < ${EVENTS}; at++) setTimeout(tell, 20 * at);
    setTimeout(() => USB.println(process.memory().usage), 1000);`;
  const lines = openChip({ board: "pico", bundle }).step({ wait: 1500 });
  return Number(lines.findLast(({ event }) => event === "serial").line);
}

test.skipIf(!hasChip("pico"))("the ESP32's driver frees a locked object on real Espruino", () => {
  const kept = variablesInUse(1, false);
  const neverLocked = variablesInUse(0, false);
  expect(kept - neverLocked).toBeGreaterThan(5 * EVENTS);
  expect(variablesInUse(1, true)).toBe(neverLocked);
  // A newer Espruino that leaves no lock, or another number of them, is left alone.
  expect(variablesInUse(0, true)).toBe(neverLocked);
  expect(variablesInUse(2, true)).toBe(kept);
});
