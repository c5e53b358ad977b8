import type { IConnectPacket } from "mqtt-packet";
import type { Clock } from "../../board/clock.ts";
import type {
  Connection,
  HostContext,
  BrokerMessage,
  NetworkHost,
  Peer,
} from "../../board/network/host.ts";
import { BrokerSession, CONNACK } from "./broker-session.ts";

/** An address that RFC 5737 keeps for examples, so that it is never a real machine's. */
export const BROKER_ADDRESS = "192.0.2.10";
export const BROKER_PORT = 1883;
/** A client logs in with these, or with no user at all. */
export const BROKER_USER = "prop";
export const BROKER_PASSWORD = "bench-secret";
/** No client may use a topic under this. */
export const FORBIDDEN_PREFIX = "forbidden";

/** An MQTT 3.1.1 broker in memory and in virtual time, so that a networked run repeats exactly. */
export class VirtualBroker implements NetworkHost {
  /** The payload that each topic retains. A lost broker forgets them. */
  readonly retained = new Map<string, string>();
  private readonly sessions = new Set<BrokerSession>();
  private context: HostContext | undefined;

  get clock(): Clock {
    return this.bench.clock;
  }

  private get bench(): HostContext {
    if (!this.context) throw new Error("This broker is not yet the `network` of a bench");
    return this.context;
  }

  attach(context: HostContext): void {
    if (this.context) throw new Error("Each bench needs a broker of its own");
    this.context = context;
    context.faults.onChange("broker-lost", () => {
      this.retained.clear();
      for (const session of this.sessions) session.login = undefined;
      for (const session of this.sessions) session.close();
    });
  }

  has(address: string): boolean {
    return address === BROKER_ADDRESS;
  }

  refuses(port: number): boolean {
    return port !== BROKER_PORT;
  }

  connect(_address: string, _port: number, peer: Peer): Connection {
    const session = new BrokerSession(this, peer);
    this.sessions.add(session);
    peer.opened();
    return session;
  }

  /** A message from the tester. */
  publish(message: BrokerMessage): void {
    if (this.bench.faults.has("broker-lost")) return;
    const { topic, payload, retain } = message;
    if (retain && payload === "") this.retained.delete(topic);
    else if (retain) this.retained.set(topic, payload);
    for (const session of this.sessions) session.deliver(message);
  }

  /** A message from the board, or its will. */
  relay({ topic, payload, retain = false }: BrokerMessage): void {
    if (!this.allows(topic)) return;
    this.bench.emit({ event: "mqtt", t: this.clock.nowMs, topic, payload, retain });
    this.publish({ topic, payload, retain });
  }

  /** Gives the CONNACK's return code. */
  admit(session: BrokerSession, { clientId, username, password }: IConnectPacket): number {
    if (this.bench.faults.has("broker-unavailable")) return CONNACK.unavailable;
    const isKnown = username === BROKER_USER && password?.toString() === BROKER_PASSWORD;
    if (username !== undefined && !isKnown) return CONNACK.notAuthorized;
    for (const other of this.sessions) {
      if (other !== session && other.login?.clientId === clientId) other.close();
    }
    return CONNACK.accepted;
  }

  allows(topic: string): boolean {
    return topic.split("/")[0] !== FORBIDDEN_PREFIX;
  }

  retainedMessages(): BrokerMessage[] {
    return [...this.retained].map(([topic, payload]) => ({ topic, payload }));
  }

  forget(session: BrokerSession): void {
    this.sessions.delete(session);
  }
}
