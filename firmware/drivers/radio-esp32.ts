// The ESP32's own radio: libs/network/esp32/jswrap_esp32_network.c in Espruino's source.
//
// It never scans, which takes 15 variables for each network in range. A missing network is awaited
// by joining again, and that costs nothing as long as each event's object is unlocked.
import type { Radio } from "../runtime/network-devices.ts";
import { nowMs } from "../runtime/time.ts";

/** JSV_LOCK_ONE in src/jsvar.h, as it shows in the last byte of a variable. */
const ONE_LOCK = 4;
/** Espruino sends five pings, and a second round must not begin before the first has ended. */
const PINGS_PER_ROUND = 5;
const MAX_ROUND_MS = 8500;
const PING_GAP_MS = 600;

/** Espruino offers a REPL with no password by telnet and Bluetooth, and opens an access point. */
export function closeEsp32BackDoors(): void {
  require("TelnetServer").setOptions({ mode: "off" });
  NRF.sleep();
  // WiFi starts only after the boot code has run.
  setTimeout(() => require("Wifi").stopAP(), 0);
}

/**
 * Espruino keeps a lock on the object that comes with a WiFi event, and so never frees it. This
 * takes that lock off, but only if `details` has exactly one more than an object like it.
 */
export function unlock(details: object, plain: object): void {
  const lastByte = process.memory(false).blocksize - 1;
  const address = E.getAddressOf(details, false) + lastByte;
  const unlocked = peek8(E.getAddressOf(plain, false) + lastByte);
  if (peek8(address) === unlocked + ONE_LOCK) poke8(address, unlocked);
}

export function openEsp32Radio(): Radio {
  const wifi = require("Wifi");
  let onJoinEnded: ((joined: boolean) => void) | null = null;
  let onAnswer: (() => void) | null = null;
  let pingAtMs = 0;

  function hear(details: object, hasJoined?: boolean): void {
    // As a timer's arguments, the two are held in just the same way.
    setTimeout(unlock, 0, details, {});
    if (onJoinEnded && hasJoined !== undefined) onJoinEnded(hasJoined);
    if (hasJoined) onJoinEnded = null;
  }

  wifi.on("associated", hear);
  wifi.on("connected", (details) => hear(details, true));
  wifi.on("disconnected", (details) => hear(details, false));

  return {
    join(ssid, password, done) {
      onJoinEnded = done;
      wifi.connect(ssid, { password });
    },
    stop() {
      onJoinEnded = null;
      wifi.disconnect();
      return true;
    },
    check: (done) => done(wifi.getStatus().station === "connected"),
    // `net.connect` blocks here, for many seconds if the host is gone. A ping does not.
    approach(host, done) {
      onAnswer = done;
      if (nowMs() < pingAtMs) return;
      pingAtMs = nowMs() + MAX_ROUND_MS;
      let answeredBytes = 0;
      wifi.ping(host, (result) => {
        if (result.seqNo >= PINGS_PER_ROUND) pingAtMs = nowMs() + PING_GAP_MS;
        // Only a total that has just grown shows that the host is there now.
        if (result.totalBytes > answeredBytes && onAnswer) onAnswer();
        answeredBytes = result.totalBytes;
      });
    },
    rssi: () => wifi.getStatus().rssi ?? null,
  };
}
