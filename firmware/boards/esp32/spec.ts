import { KB, pinList, pinRange, type Chip } from "../chip.ts";
import { because, pinoutOf } from "../pinout.ts";
import type { BoardSpec } from "../spec.ts";
import { ESP32_BOARD, ESP32_FLASH } from "./board.ts";

const PINS = pinRange("D", 0, 39);
const OUTPUTS = pinRange("D", 0, 33);

const chip: Chip = {
  family: "esp32",
  pins: PINS,
  sharesInterrupts: false,
  unwatchablePins: pinRange("D", 6, 12),
  inputOnlyPins: pinRange("D", 34, 39),
  bootPullUps: pinList("D0 D12 D13 D14 D15 D18 D19 D21 D22 D25 D26 D27"),
  pixelPins: OUTPUTS,
  uarts: {
    Serial2: { tx: ["D4", ...OUTPUTS], rx: ["D5", ...PINS] },
    Serial3: { tx: ["D17", ...OUTPUTS], rx: ["D16", ...PINS] },
  },
  // The UART's own FIFO.
  outputBufferBytes: 128,
  epochSeconds: 0,
  flashStart: 0,
  pages: [{ count: 1024, bytes: 4 * KB, eraseMs: 45 }],
  storage: { address: 0x320000, bytes: 896 * KB },
  free: [
    { address: 0xe000, bytes: 8 * KB },
    { address: 0x310000, bytes: 64 * KB },
    { address: 0x360000, bytes: 640 * KB },
  ],
};

export const esp32: BoardSpec = {
  ...ESP32_BOARD,
  title: "ESP32",
  espruinoBuild: "ESP32",
  radio: "on-chip",
  ...ESP32_FLASH,
  chip,
  pinout: pinoutOf(chip, {
    free: pinList("D4 D13 D14 D18 D19 D21 D22 D23 D25 D26 D27 D32 D33"),
    forbidden: {
      ...because("D0 D2 D5 D12 D15", "is a strapping pin, which decides how the chip boots"),
      ...because("D1 D3", "belongs to the USB serial port"),
      ...because("D6 D7 D8 D9 D10 D11", "belongs to the flash memory"),
      ...because("D16 D17", "belongs to the PSRAM on some modules"),
      ...because("D20 D24 D28 D29 D30 D31", "has no pad"),
      ...because(chip.inputOnlyPins.join(" "), "is input only and has no pull-up"),
    },
    movesAtBoot: because("D4", "is pulled down during a reset"),
    console: [],
  }),
  // From Espressif's ESP32-DevKitC V4 guide.
  header: {
    title: "ESP32-DevKitC",
    // Espressif's own has one, but some clones do not.
    hasDiode: false,
    caution:
      "Other ESP32 boards order their pins differently: go by number. IO13 may read 13 or D13.",
    plugMm: { width: 12, height: 9, offset: 0 },
  },
  // The limit is a USB 3 port's. 20 mA is for the USB bridge, the regulator and the power light.
  power: { limitMa: 900, radioOffMa: 68 + 20, radioOnMa: 240 + 20, fuseOhms: 0, diodeVolts: 0.45 },
};
