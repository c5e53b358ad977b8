// The few MQTT 3.1.1 packets that a QoS 0 client needs, as strings of bytes.
import type { BrokerMessage, Login } from "../runtime/network-devices.ts";

/** First bytes. A PUBLISH has flags in the low half of its own. */
export const CONNACK = 0x20;
export const SUBACK = 0x90;
export const PINGRESP = 0xd0;
export const PUBLISH_TYPE = 3;
export const PINGREQ_PACKET = "\xc0\0";
export const DISCONNECT_PACKET = "\xe0\0";

/** Of a longer packet only the start is kept, which is enough to refuse it as a command. */
const MAX_BODY_BYTES = 512;

function field(text: string): string {
  return String.fromCharCode(text.length >> 8, text.length & 255) + text;
}

/** For bodies under 16 KB, whose length takes one byte or two. A long `tail` is copied only once. */
function packet(header: number, body: string, tail: string): string {
  const length = body.length + tail.length;
  if (length < 128) return String.fromCharCode(header, length) + body + tail;
  return String.fromCharCode(header, (length & 127) | 128, length >> 7) + body + tail;
}

/** Always a clean session, so the broker keeps no command for us while we are away. */
export function connectPacket(login: Login, keepAliveSeconds: number): string {
  // The protocol allows a password only with a user name.
  const user = login.user && field(login.user);
  const password = user && login.password && field(login.password);
  const cleanWithRetainedWill = 0x26;
  const flags = cleanWithRetainedWill | (user ? 0x80 : 0) | (password ? 0x40 : 0);
  const head = field("MQTT") + String.fromCharCode(4, flags, 0, keepAliveSeconds);
  const will = field(login.will.topic) + field(login.will.payload);
  return packet(0x10, head + field(login.clientId) + will + user, password);
}

export function subscribePacket(topics: readonly string[]): string {
  return packet(0x82, "\0\x01", topics.map((topic) => field(topic) + "\0").join(""));
}

export function publishPacket(topic: string, payload: string, retain: boolean): string {
  return packet(retain ? 0x31 : 0x30, field(topic), payload);
}

export function readMessage(header: number, body: string): BrokerMessage {
  const topicEnd = 2 + ((body.charCodeAt(0) << 8) | body.charCodeAt(1));
  const hasPacketId = (header & 6) !== 0;
  return {
    topic: body.slice(2, topicEnd),
    payload: body.slice(hasPacketId ? topicEnd + 2 : topicEnd),
    retain: (header & 1) !== 0,
    dup: (header & 8) !== 0,
    isTooLong: body.length > MAX_BODY_BYTES,
  };
}

/** Returns a function to feed the stream to, split or joined at any byte. It says if more is due. */
export function createPacketReader(
  onPacket: (header: number, body: string) => void,
): (bytes: string) => boolean {
  let header = -1;
  /** What the next byte of the length counts for, or 0 once the length is whole. */
  let weight = 0;
  let bytesLeft = 0;
  let body = "";

  return (bytes) => {
    let at = 0;
    while (at < bytes.length) {
      if (header < 0) {
        header = bytes.charCodeAt(at++);
        weight = 1;
      } else if (weight) {
        const byte = bytes.charCodeAt(at++);
        bytesLeft += (byte & 127) * weight;
        weight = byte & 128 ? weight * 128 : 0;
      } else {
        const part = bytes.slice(at, at + Math.min(bytesLeft, bytes.length));
        body = (body + part).slice(0, MAX_BODY_BYTES + 1);
        at += part.length;
        bytesLeft -= part.length;
      }
      if (!weight && !bytesLeft) {
        onPacket(header, body);
        header = -1;
        body = "";
      }
    }
    return header >= 0;
  };
}
