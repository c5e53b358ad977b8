import { READ_S, flashBetweenPulses, flashFor } from "../../drivers/flash-between-pulses.ts";
import { openHostPort } from "../../drivers/host-port.ts";
import { connectToBroker } from "../../drivers/mqtt-client.ts";
import { closeEsp32BackDoors, openEsp32Radio } from "../../drivers/radio-esp32.ts";
import { startNetwork } from "../../prop/network/connection.ts";
import { esp32Settings } from "../../prop/settings-table.ts";
import { catchCrashes, endBoot, startProp } from "../../prop/start.ts";
import { openCore, openParts, readWiring, serialNamed } from "../parts.ts";
import { ESP32_BOARD, usualWiring } from "./board.ts";

/** Longer than a connection can block on a host that answers pings and nothing else. */
const WATCHDOG_SECONDS = 30;

const host = openHostPort(serialNamed(ESP32_BOARD.hostPort));
const shutdown = catchCrashes(openCore(host, WATCHDOG_SECONDS));
closeEsp32BackDoors();
const parts = openParts(ESP32_BOARD, {
  usualWiring,
  settingRows: esp32Settings,
  sampleAfterMs: 1,
  flash: flashBetweenPulses(),
  // Espruino does not say why an ESP32 was reset.
  bootedByWatchdog: false,
});
parts.readWiring = () => {
  flashFor(READ_S);
  return readWiring(usualWiring);
};
const prop = startProp(shutdown, parts);
endBoot(prop, startNetwork(prop, { radio: openEsp32Radio(), connectToBroker }));
