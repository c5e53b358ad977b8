/**
 * The boards' sizes in mm, from the Eagle files in espruino/EspruinoBoard and Espressif's
 * ESP32-DevKitC V4 guide. The first pin of each row, and the antenna, are measured from the USB end.
 */
export const MAKERS_MM = {
  pico: { size: [15.1, 33.2], firstPin: 11.9, antenna: [] },
  wifi: { size: [22.8, 29.9], firstPin: 1.24, antenna: [22, 29.9] },
  esp32: { size: [28, 54.4], firstPin: 1.3, antenna: [48.2, 54.4] },
};
