/** A start bit, eight data bits and a stop bit. */
export const byteMs = (baud: number): number => 10_000 / baud;

/** The speed of the ESP32's USB serial bridge. */
export const BRIDGE_BAUD = 115200;

/** Espruino moves one packet in each 1 ms frame: targetlibs/stm32usb/usbd_cdc_hid.c. */
export const USB_PACKET_BYTES = 64;
