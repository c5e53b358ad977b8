// An STM32's port to a computer. Espruino throws output away, in the middle of a line, when the host
// has taken nothing for about 2 s, is unplugged, or has only just come back (jshTransmit in
// src/jsdevices.c, jshIdle in targets/stm32/jshardware.c). So lines then start with a line end too.
import type { HostPort } from "../runtime/devices.ts";
import { openHostPort } from "./host-port.ts";

/** OTG_FS_DIEPCTL3. Its top bit is set while a packet waits for the host. */
const SENDING_ENDPOINT = 0x50000960;
/** A host that reads has taken a packet long before this. */
const LOOK_AGAIN_MS = 50;
/** The first check after the host's return may still come before the last loss. */
const CHECKS_IN_DOUBT = 2;

export function openUsbPort(port: Serial): HostPort {
  const host = openHostPort(port);
  let lead = "";
  let doubts = 0;

  function doubt(): void {
    lead = "\n";
    doubts = CHECKS_IN_DOUBT;
  }

  host.writeLine = (line) => {
    // Joined, a long line would be in memory three times.
    port.write(lead, line, "\n");
    if (!port.isConnected()) doubt();
    else if (!doubts) lead = "";
  };
  // A line that fits the buffer is cut later, and the host can be back before anyone asks Espruino.
  host.check = () => {
    if (doubts) doubts--;
    if (!port.isConnected()) doubt();
    else if (peek32(SENDING_ENDPOINT) >> 31) {
      setTimeout(() => peek32(SENDING_ENDPOINT) >> 31 && doubt(), LOOK_AGAIN_MS);
    }
  };
  return host;
}
