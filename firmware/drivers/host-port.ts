// The serial port to a computer, taken from Espruino's console.
import type { HostPort } from "../runtime/devices.ts";

/** Time for the last reply to leave before Espruino's prompt follows it. */
const HAND_BACK_MS = 50;

export function openHostPort(port: Serial): HostPort {
  // Forced, or with USB unplugged the console would move to Serial1 and take the player's frames.
  E.setConsole(null, { force: true });
  return {
    listen: (listener) => port.on("data", listener),
    writeLine: (line) => port.write(line, "\n"),
    close: () => port.removeAllListeners("data"),
    handBack() {
      setTimeout(() => E.setConsole(port, { force: true }), HAND_BACK_MS);
    },
  };
}
