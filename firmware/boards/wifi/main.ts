import { connectToBroker } from "../../drivers/mqtt-client.ts";
import { Quarantine } from "../../drivers/mqtt-quarantine.ts";
import { openEsp8266Radio } from "../../drivers/radio-esp8266.ts";
import { openRadioHold } from "../../drivers/radio-hold.ts";
import {
  STM32_SAMPLE_AFTER_MS,
  STM32_WATCHDOG_SECONDS,
  setUpStm32,
  takeWatchdogFlag,
} from "../../drivers/stm32.ts";
import { openUsbPort } from "../../drivers/usb-port.ts";
import { startNetwork } from "../../prop/network/connection.ts";
import { allSettings } from "../../prop/settings-table.ts";
import { catchCrashes, endBoot, startProp } from "../../prop/start.ts";
import { notePolling } from "../../runtime/time.ts";
import { openCore, openParts, serialNamed } from "../parts.ts";
import { WIFI, usualWiring } from "./board.ts";

setUpStm32();
const host = openUsbPort(serialNamed(WIFI.hostPort));
const shutdown = catchCrashes(openCore(host, STM32_WATCHDOG_SECONDS));
const radioHold = openRadioHold(new Pin("A15"));
const prop = startProp(
  shutdown,
  openParts(WIFI, {
    radioHold,
    usualWiring,
    settingRows: allSettings,
    sampleAfterMs: STM32_SAMPLE_AFTER_MS,
    bootedByWatchdog: takeWatchdogFlag(),
  }),
);
const radio = openEsp8266Radio(radioHold);
const link = startNetwork(prop, {
  radio,
  connectToBroker(request) {
    notePolling();
    return /* @__NOINLINE__ */ connectToBroker(
      request,
      new Quarantine(radio.noteData),
      radio.isBusy,
    );
  },
});
endBoot(prop, link);
