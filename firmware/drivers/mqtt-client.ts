// One connection to an MQTT 3.1.1 broker, all at QoS 0.
import type { BrokerConnection, BrokerRequest } from "../runtime/network-devices.ts";
import { Timer } from "../runtime/time.ts";
import * as packets from "./mqtt-packets.ts";
import type { Quarantine } from "./mqtt-quarantine.ts";

const KEEP_ALIVE_SECONDS = 5;
const BEAT_MS = 3000;
/** The connection is dead after this many whole beats with nothing heard. */
const MAX_SILENT_BEATS = 2;
/** Espruino would buffer for a stalled socket until memory ran out. */
const MAX_UNSENT_BYTES = 16384;

/** A link that can lose bytes needs a `quarantine`. */
export function connectToBroker(request: BrokerRequest, quarantine?: Quarantine): BrokerConnection {
  const heartbeat = new Timer();
  let isOpen = true;
  let isReached = false;
  let isLoggedIn = false;
  let isSubscribed = false;
  let silentBeats = 0;
  const connection: BrokerConnection = {
    unsentBytes: 0,
    publish: (topic, payload, retain) => write(packets.publishPacket(topic, payload, retain)),
    close() {
      if (isSubscribed) onSocket(() => socket.write(packets.DISCONNECT_PACKET));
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
    if (quarantine) quarantine.noteWrite();
    onSocket(() => socket.write(bytes));
  }

  function end(): void {
    onSocket(() => socket.end());
    isOpen = false;
    heartbeat.cancel();
  }

  function lose(returnCode: number): void {
    if (!isOpen) return;
    end();
    request.onLost(returnCode);
  }

  function beat(): void {
    if (++silentBeats > MAX_SILENT_BEATS) return lose(0);
    heartbeat.start(BEAT_MS, beat);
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

  const socket = require("net").connect({ host: request.host, port: request.port });
  const read = /* @__NOINLINE__ */ packets.createPacketReader(received);
  socket.on("data", quarantine ? (bytes) => quarantine.watch(read, bytes) : read);
  socket.on("drain", () => {
    connection.unsentBytes = 0;
    // The Espruino WiFi says "connect" before TCP is up. Sent bytes are the true sign.
    if (isOpen && !isReached) request.onStep("login");
    isReached = true;
  });
  // This follows every "error" too.
  socket.on("close", () => lose(0));
  write(packets.connectPacket(request, KEEP_ALIVE_SECONDS));
  beat();
  return connection;
}
