// Aedes, set up so that each client keeps to its rights, and a command passes at once or never.
import { once } from "node:events";
import { createServer, type AddressInfo, type Server, type Socket } from "node:net";
import { Aedes, type Client, type PublishPacket } from "aedes";
import { parser } from "mqtt-packet";
import { needsErasing } from "../../firmware/prop/topics.ts";
import type { StallWatch } from "../props/stall-watch.ts";
import type { Rights } from "./rights.ts";

export const LOOPBACK = "127.0.0.1";

const MAX_PACKET_BYTES = 65_536;
const MAX_CONNECTIONS = 1000;
const LOGIN_MS = 10_000;
/** A client that stops reading holds up whoever writes to it, so it is cut off this soon. */
const DRAIN_MS = 2000;
/** Aedes can refuse a message only by hanging up. One that is sent here reaches nobody. */
const NOWHERE = "$dropped";

export interface BrokerRules {
  isCommand(topic: string): boolean;
  /** What is retained there is given out only while its sender is connected. */
  isState?(topic: string): boolean;
  /** Undefined for a wrong login. */
  rightsOf(user: string, password: string): Rights | undefined;
  /** Told of each client that is turned away because it speaks MQTT 5. */
  onMqtt5?(user: string | undefined, address: string | undefined): void;
  readonly stalls?: StallWatch;
}

export interface Listener {
  readonly port: number;
  /** Also hangs up on those who came in this way. */
  close(): void;
}

export interface MqttServer {
  listen(host: string, port: number): Promise<Listener>;
  disconnect(user: string): void;
  close(): Promise<void>;
}

/** Aedes gathers a packet of any size. This reads along, and hangs up at the header of a long one. */
function limitPackets(socket: Socket): void {
  const reader = parser() as ReturnType<typeof parser> & { packet: { length: number } };
  const check = (): void => void (reader.packet.length > MAX_PACKET_BYTES && socket.destroy());
  reader.on("packet", check).on("error", () => socket.destroy());
  socket.on("data", (chunk: Buffer) => reader.parse(chunk)).on("data", check);
}

export async function startMqttServer(rules: BrokerRules): Promise<MqttServer> {
  const { isCommand, stalls } = rules;
  const logins = new WeakMap<Client, { user: string; rights: Rights }>();
  /** Each with the way by which it came in. */
  const clients = new Map<Client, Server>();
  /** By topic, the last that was retained there. */
  const newest = new Map<string, { text: string; sender: Client | null }>();
  const servers = new Set<Server>();

  function mayPass(client: Client | null, { topic, payload, dup }: PublishPacket): boolean {
    const rights = client && logins.get(client)?.rights;
    if (payload.length > MAX_PACKET_BYTES || !rights?.mayWrite(topic, payload)) return false;
    // While this process is suspended, commands and states wait in its sockets.
    const isUrgent = isCommand(topic) ? needsErasing(`${payload}`) : rules.isState?.(topic);
    return !(isCommand(topic) && dup) && !(isUrgent && stalls?.isCatchingUp);
  }

  function isStale({ topic, payload }: PublishPacket): boolean {
    const { text, sender } = newest.get(topic) ?? {};
    // Aedes may send what it retained after a newer message. And after the state of a prop that has
    // gone, its next would look like a solve that has only just happened.
    return text !== `${payload}` || Boolean(rules.isState?.(topic) && sender?.closed);
  }

  const aedes = await Aedes.createBroker({
    concurrency: 0,
    connectTimeout: LOGIN_MS,
    drainTimeout: DRAIN_MS,
    maxClientsIdLength: Infinity,
    preConnect(client, packet, done) {
      const { remoteAddress } = client.conn as Socket;
      if (packet.protocolVersion === 5) rules.onMqtt5?.(packet.username, remoteAddress);
      // A client id ousts whoever has it, so each user has ids of its own.
      packet.clientId &&= JSON.stringify([packet.username, packet.clientId]);
      // Nothing is saved up for a client that is away, and no command is left as a will.
      packet.clean = true;
      if (packet.will && isCommand(packet.will.topic)) packet.will = undefined;
      done(null, true);
    },
    authenticate(client, user = "", password, done) {
      const rights = rules.rightsOf(user, password?.toString() ?? "");
      if (rights) logins.set(client, { user, rights });
      done(null, rights !== undefined);
    },
    authorizePublish(client, packet, done) {
      if (!mayPass(client, packet)) Object.assign(packet, { topic: NOWHERE, retain: false });
      if (isCommand(packet.topic)) packet.retain = false;
      if (packet.retain) newest.set(packet.topic, { text: `${packet.payload}`, sender: client });
      // While aedes stores a retained message, the next one overtakes it, and it is then dropped as
      // a duplicate. A turn of the event loop for each keeps them in order.
      setImmediate(done);
    },
    authorizeForward(client, packet) {
      if (packet.retain && isStale(packet)) return null;
      return logins.get(client)?.rights.mayRead(packet.topic) ? packet : null;
    },
  });

  function closeServer(server: Server): void {
    servers.delete(server.close());
    for (const [client, way] of clients) if (way === server) client.conn.destroy();
  }

  // What was sent to a sleeping computer can still be on its way.
  stalls?.on("woke", () => clients.forEach((_, client) => client.close()));

  return {
    async listen(host, port) {
      const server = createServer({ noDelay: true }, (socket) => {
        const client = aedes.handle(socket);
        clients.set(client, server);
        socket.on("close", () => clients.delete(client));
        limitPackets(socket);
      });
      server.maxConnections = MAX_CONNECTIONS;
      await once(server.listen(port, host), "listening");
      servers.add(server);
      return { port: (server.address() as AddressInfo).port, close: () => closeServer(server) };
    },
    disconnect(user) {
      for (const [client] of clients) if (logins.get(client)?.user === user) client.close();
    },
    close() {
      servers.forEach(closeServer);
      return new Promise((closed) => aedes.close(closed));
    },
  };
}
