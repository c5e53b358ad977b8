import { KB, pinList, type Chip } from "../chip.ts";
import { because, pinoutOf } from "../pinout.ts";
import type { BoardSpec } from "../spec.ts";
import { STM32_CHIP, STM32_PIN_RULES } from "../stm32.ts";
import { WIFI, WIFI_FLASH } from "./board.ts";

const chip: Chip = {
  ...STM32_CHIP,
  outputBufferBytes: 256,
  storage: { address: 0x08010000, bytes: 64 * KB },
  free: [{ address: 0x08004000, bytes: 48 * KB }],
};

export const wifi: BoardSpec = {
  ...WIFI,
  title: "Espruino WiFi",
  espruinoBuild: "ESPRUINOWIFI",
  radio: "at-commands",
  ...WIFI_FLASH,
  chip,
  pinout: pinoutOf(chip, {
    ...STM32_PIN_RULES,
    free: pinList("A0 A1 A4 A5 A6 A7 A8 A10 B0 B1 B3 B4 B5 B6 B7 B8 B9 B10 B13 B14 B15"),
    forbidden: {
      ...STM32_PIN_RULES.forbidden,
      ...because("A2 A3 A13 A14 A15", "belongs to the radio"),
    },
  }),
  // From the Eagle files in espruino/EspruinoBoard.
  header: {
    title: "Espruino WiFi",
    hasDiode: false,
    caution: "On top, GND and 5V are marked − and +. The 5V pin is USB itself, with no fuse.",
    plugMm: { width: 12, height: 9, offset: -5 },
  },
  // The limit is a USB 3 port's.
  power: { limitMa: 900, radioOffMa: 26, radioOnMa: 26 + 170, fuseOhms: 0, diodeVolts: 0 },
};
