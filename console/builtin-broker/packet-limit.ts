// Aedes gathers a packet of any size before it looks at it. This reads each one's header on the
// way in: a byte for its type, then its length in groups of 7 bits (MQTT 3.1.1, section 2.2.3).
import type { Socket } from "node:net";

export const MAX_PACKET_BYTES = 65_536;

/** Hangs up as soon as a header announces more than the limit. */
export function limitPackets(socket: Socket): void {
  let header: number[] = [];
  let bodyLeftBytes = 0;
  socket.on("data", (chunk: Buffer) => {
    let at = bodyLeftBytes;
    while (at < chunk.length) {
      header.push(chunk[at++]);
      const groups = header.slice(1);
      const bytes = groups.reduce((sum, group, index) => sum + (group & 127) * 128 ** index, 0);
      if (bytes > MAX_PACKET_BYTES || groups.length > 4) return void socket.destroy();
      if (groups.length === 0 || groups[groups.length - 1] & 128) continue;
      header = [];
      at += bytes;
    }
    bodyLeftBytes = at - chunk.length;
  });
}
