import { KB, pinList, type Chip } from "../chip.ts";
import { because, pinoutOf } from "../pinout.ts";
import type { BoardSpec } from "../spec.ts";
import { STM32_CHIP, STM32_PIN_RULES } from "../stm32.ts";
import { PICO, PICO_FLASH } from "./board.ts";

const chip: Chip = {
  ...STM32_CHIP,
  lacksClockCrystal: true,
  outputBufferBytes: 128,
  storage: { address: 0x08004000, bytes: 48 * KB },
  free: [{ address: 0x08060000, bytes: 128 * KB }],
};

export const pico: BoardSpec = {
  ...PICO,
  title: "Espruino Pico",
  espruinoBuild: "PICO_R1_3",
  radio: null,
  ...PICO_FLASH,
  chip,
  pinout: pinoutOf(chip, {
    ...STM32_PIN_RULES,
    free: pinList("A0 A1 A2 A3 A4 A5 A6 A7 A8 A10 B1 B3 B4 B5 B6 B7 B8 B9 B10 B13 B14 B15"),
    forbidden: {
      ...STM32_PIN_RULES.forbidden,
      ...because("A13 A14 A15", "is a debug pad under the board"),
      ...because("B0", "only reaches the battery FET's jumper"),
    },
  }),
  // From the Eagle files in espruino/EspruinoBoard.
  header: {
    title: "Espruino Pico",
    hasDiode: true,
    caution: "The names are printed underneath. Revision 1v3 prints VCC for Vout. Leave Vin free.",
    plugMm: { width: 20, height: 12, offset: 0 },
  },
  // The limit is the board's fuse.
  power: { limitMa: 500, radioOffMa: 26, radioOnMa: 26, fuseOhms: 0.7, diodeVolts: 0.45 },
};
