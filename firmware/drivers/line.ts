/**
 * Sets up a line that a switch closes to ground. `pulledLow` makes the chip close it itself.
 * On ESP32 `setWatch` resets a pin's mode, so call this after it too.
 */
export function setLine(pin: Pin, pulledLow?: boolean): void {
  pinMode(pin, "input_pullup");
  if (!pulledLow) return;
  // High first, so that the edge comes from the write and not from the change of mode.
  pin.write(true);
  pinMode(pin, "opendrain_pullup");
  pin.write(false);
}
