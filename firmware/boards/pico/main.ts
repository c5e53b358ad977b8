import {
  STM32_SAMPLE_AFTER_MS,
  STM32_WATCHDOG_SECONDS,
  calibrateClock,
  setUpStm32,
  takeWatchdogFlag,
} from "../../drivers/stm32.ts";
import { openUsbPort } from "../../drivers/usb-port.ts";
import { settingsTable } from "../../prop/settings-table.ts";
import { catchCrashes, endBoot, startProp } from "../../prop/start.ts";
import { openCore, openParts } from "../parts.ts";
import { PICO } from "./board.ts";

setUpStm32();
calibrateClock();
const shutdown = catchCrashes(openCore(PICO, STM32_WATCHDOG_SECONDS, openUsbPort));
const prop = startProp(
  shutdown,
  openParts(PICO, {
    settingsTable,
    sampleAfterMs: STM32_SAMPLE_AFTER_MS,
    bootedByWatchdog: takeWatchdogFlag(),
  }),
);
endBoot(prop, null);
