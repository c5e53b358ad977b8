import {
  STM32_SAMPLE_AFTER_MS,
  STM32_WATCHDOG_SECONDS,
  calibrateClock,
  setUpStm32,
  takeWatchdogFlag,
} from "../../drivers/stm32.ts";
import { openUsbPort } from "../../drivers/usb-port.ts";
import { gameSettings } from "../../prop/settings-table.ts";
import { catchCrashes, endBoot, startProp } from "../../prop/start.ts";
import { openCore, openParts, serialNamed } from "../parts.ts";
import { PICO, usualWiring } from "./board.ts";

setUpStm32();
calibrateClock();
const host = openUsbPort(serialNamed(PICO.hostPort));
const shutdown = catchCrashes(openCore(host, STM32_WATCHDOG_SECONDS));
const prop = startProp(
  shutdown,
  openParts(PICO, {
    usualWiring,
    settingRows: gameSettings,
    sampleAfterMs: STM32_SAMPLE_AFTER_MS,
    bootedByWatchdog: takeWatchdogFlag(),
  }),
);
endBoot(prop, null);
