// One connection to an MQTT 3.1.1 broker, all at QoS 0.
import { startCalmly } from "../runtime/calm.ts";
import type { BrokerConnection, BrokerRequest } from "../runtime/network-devices.ts";
import { cancelTimer, isPolling, newTimer, startTimer, type Timer } from "../runtime/time.ts";
import * as packets from "./mqtt-packets.ts";
import type { Quarantine } from "./mqtt-quarantine.ts";

const KEEP_ALIVE_SECONDS = 5;
const BEAT_MS = 3000;
/** The connection is dead after this many whole beats with nothing heard. */
const MAX_SILENT_BEATS = 2;
/** Espruino would buffer for a stalled socket until memory ran out. */
const MAX_UNSENT_BYTES = 16384;
/** A write to a radio's UART blocks until the rest of it fits Espruino's buffer of 255 bytes. */
const PIECE_BYTES = 255;
const BUSY_WAIT_MS = 8;
/** More than a press or a command makes. */
const BEHIND_BYTES = 1000;

/** A radio on a UART can lose bytes, and can be busy. */
export function connectToBroker(
  request: BrokerRequest,
  quarantine?: Quarantine,
  isRadioBusy?: () => boolean,
): BrokerConnection {
  const heartbeat = newTimer();
  // Only a polled socket sends in pieces.
  const pieceTimer = (isPolling ? newTimer() : null) as Timer;
  let waiting = "";
  let isOpen = true;
  let isReached = false;
  let isLoggedIn = false;
  let isSubscribed = false;
  let silentBeats = 0;
  const connection: BrokerConnection = {
    unsentBytes: 0,
    publish: (topic, payload, retain) => write(packets.publishPacket(topic, payload, retain)),
    close() {
      if (isSubscribed) onSocket(() => socket.write(waiting + packets.DISCONNECT_PACKET));
      end();
    },
  };

  /** A socket that has just closed throws, a turn before its "close" event says why. */
  function onSocket(act: () => void): void {
    try {
      if (isOpen) act();
    } catch (justClosed) {
      // The event is on its way.
    }
  }

  function write(bytes: string): void {
    if ((connection.unsentBytes += bytes.length) > MAX_UNSENT_BYTES) lose(0);
    if (!isPolling) return onSocket(() => socket.write(bytes));
    waiting += bytes;
    if (waiting.length > bytes.length) return;
    // Making a long message has taken enough of this turn.
    if (bytes.length > PIECE_BYTES) sendWhenFree();
    else sendPiece();
  }

  /**
   * Bytes wait here for a busy radio. In the socket, Espruino would copy them in every turn, which
   * soon splits up its free memory, and it then stops for 15 ms to collect garbage.
   */
  function sendPiece(): void {
    const inSocket = connection.unsentBytes - waiting.length;
    // The radio is busy for seconds while it connects, and then only the login is waiting.
    const room = !isReached
      ? waiting.length
      : (isRadioBusy as () => boolean)()
        ? 0
        : PIECE_BYTES - inSocket;
    if (room > 0) {
      if (quarantine) quarantine.noteWrite();
      onSocket(() => socket.write(waiting.slice(0, room)));
      waiting = waiting.slice(room);
    }
    if (waiting) startTimer(pieceTimer, BUSY_WAIT_MS, sendWhenFree);
  }

  function sendWhenFree(): void {
    if (!isOpen) return;
    if ((isRadioBusy as () => boolean)()) startTimer(pieceTimer, BUSY_WAIT_MS, sendWhenFree);
    else startCalmly(pieceTimer, 0, sendPiece, waiting.length > BEHIND_BYTES);
  }

  function end(): void {
    onSocket(() => socket.end());
    isOpen = false;
    cancelTimer(heartbeat);
  }

  function lose(returnCode: number): void {
    if (!isOpen) return;
    end();
    request.onLost(returnCode);
  }

  function beat(): void {
    if (++silentBeats > MAX_SILENT_BEATS) return lose(0);
    startTimer(heartbeat, BEAT_MS, beat);
    if (isSubscribed) write(packets.PINGREQ_PACKET);
  }

  function received(header: number, body: string): void {
    if (!isOpen) return;
    isReached = true;
    silentBeats = 0;
    if (header === packets.PINGRESP && !body) {
      if (quarantine)
        quarantine.release().forEach((message) => isOpen && request.onMessage(message));
    } else if (header >> 4 === packets.PUBLISH_TYPE && isLoggedIn) {
      const message = packets.readMessage(header, body);
      if (!isSubscribed) return;
      // A stream that is out of step can look like a message, and so like a sign of life.
      if (!request.subscriptions.includes(message.topic)) return lose(0);
      if (!quarantine || !message.payload) return request.onMessage(message);
      const isFirst = quarantine.isEmpty();
      if (!quarantine.hold(message)) lose(0);
      else if (isFirst) write(packets.PINGREQ_PACKET);
    } else if (header === packets.CONNACK && !isLoggedIn && body.length === 2) {
      if (body[1] !== "\0") return lose(body.charCodeAt(1));
      isLoggedIn = true;
      request.onStep("topic");
      write(packets.subscribePacket(request.subscriptions));
    } else if (header === packets.SUBACK && !isSubscribed && body.length > 2) {
      if (body[2] !== "\0") return lose(0);
      isSubscribed = true;
      request.onSubscribed();
    } else {
      // The stream is out of step, or this is no broker.
      lose(0);
    }
  }

  const socket = require("net").connect({ host: request.login().host, port: request.login().port });
  const read = /* @__NOINLINE__ */ packets.createPacketReader(received);
  socket.on("data", quarantine ? (bytes) => quarantine.watch(read, bytes) : read);
  socket.on("drain", () => {
    connection.unsentBytes = waiting.length;
    // The Espruino WiFi says "connect" before TCP is up. Sent bytes are the true sign.
    if (isOpen && !isReached) request.onStep("login");
    isReached = true;
  });
  // This follows every "error" too.
  socket.on("close", () => lose(0));
  write(packets.connectPacket(request.login(), KEEP_ALIVE_SECONDS));
  beat();
  return connection;
}
