import { generate, parser, type IConnectPacket, type Packet } from "mqtt-packet";
import type { Alarm } from "../../board/clock.ts";
import type {
  Connection,
  HostContext,
  BrokerMessage,
  NetworkHost,
  Peer,
} from "../../board/network/host.ts";

/** An address that RFC 5737 keeps for examples, so that it is never a real machine's. */
export const BROKER_ADDRESS = "192.0.2.10";
export const BROKER_PORT = 1883;
/** A client logs in with these, or with no user at all. */
export const BROKER_USER = "prop";
export const BROKER_PASSWORD = "bench-secret";
/** No client may use a topic under this. */
export const FORBIDDEN_PREFIX = "forbidden";

/** MQTT 3.1.1, section 3.1.2.10: a broker waits one and a half times the keep-alive. */
const GRACE_MS_PER_SECOND = 1500;

const CONNACK = { accepted: 0, badVersion: 1, unavailable: 3, notAuthorized: 5 };
const SUBSCRIPTION_REFUSED = 0x80;

const isAllowed = (topic: string): boolean => topic.split("/")[0] !== FORBIDDEN_PREFIX;

function matches(filter: string, topic: string): boolean {
  const levels = topic.split("/");
  const wanted = filter.split("/");
  const rest = wanted.indexOf("#");
  const lengthFits = rest < 0 ? levels.length === wanted.length : levels.length >= rest;
  return lengthFits && wanted.every((level, at) => ["+", "#", levels[at]].includes(level));
}

/** An MQTT 3.1.1 broker in memory and in virtual time, so that a networked run repeats exactly. */
export class VirtualBroker implements NetworkHost {
  /** The payload that each topic retains. A lost broker forgets them. */
  readonly retained = new Map<string, string>();
  /** @internal Each removes itself as it ends. */
  readonly sessions = new Set<BrokerSession>();
  private context: HostContext | undefined;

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
    const session = new BrokerSession(this, this.bench, peer);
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
    if (!isAllowed(topic)) return;
    this.bench.emit({ event: "mqtt", t: this.bench.clock.nowMs, topic, payload, retain });
    this.publish({ topic, payload, retain });
  }
}

/** One client's connection to the virtual broker. Every session is clean, and at QoS 0. */
class BrokerSession implements Connection {
  login: IConnectPacket | undefined;
  private ended = false;
  private deadline: Alarm | undefined;
  private readonly filters = new Set<string>();
  private readonly parser = parser();

  constructor(
    private readonly broker: VirtualBroker,
    private readonly bench: HostContext,
    private readonly peer: Peer,
  ) {
    this.parser.on("packet", (packet) => this.ended || this.handle(packet));
    this.parser.on("error", () => this.close());
  }

  send(bytes: string): void {
    if (!this.ended) this.parser.parse(Buffer.from(bytes, "latin1"));
  }

  /** Any end but a DISCONNECT sends the will. */
  close(): void {
    const will = this.login?.will;
    if (this.ended) return;
    this.ended = true;
    this.bench.clock.cancel(this.deadline);
    this.broker.sessions.delete(this);
    this.peer.closed();
    if (will) this.broker.relay({ ...will, payload: will.payload.toString() });
  }

  abandon(): void {
    if (!this.login) this.close();
  }

  deliver({ topic, payload }: BrokerMessage, retain = false, filters = [...this.filters]): void {
    if (!filters.some((filter) => matches(filter, topic))) return;
    this.write({ cmd: "publish", topic, payload, retain, qos: 0, dup: false });
  }

  private handle(packet: Packet): void {
    if ((packet.cmd === "connect") === (this.login !== undefined)) return this.close();
    if (packet.cmd === "connect") this.logIn(packet);
    else if (packet.cmd === "pingreq") this.write({ cmd: "pingresp" });
    else if (packet.cmd === "publish" && packet.qos === 0 && !/[#+]/.test(packet.topic)) {
      this.broker.relay({ ...packet, payload: packet.payload.toString() });
    } else if (packet.cmd === "subscribe") {
      const filters = packet.subscriptions.map(({ topic }) => topic);
      this.subscribe(filters, packet.messageId);
    } else {
      if (packet.cmd === "disconnect") this.login = undefined;
      this.close();
    }

    const { clock } = this.bench;
    const graceMs = (this.login?.keepalive ?? 0) * GRACE_MS_PER_SECOND;
    clock.cancel(this.deadline);
    if (graceMs > 0 && !this.ended) this.deadline = clock.after(graceMs, () => this.close());
  }

  private logIn(login: IConnectPacket): void {
    const returnCode = this.returnCodeFor(login);
    const isAccepted = returnCode === CONNACK.accepted;
    for (const other of this.broker.sessions) {
      if (isAccepted && other.login?.clientId === login.clientId) other.close();
    }
    this.write({ cmd: "connack", returnCode, sessionPresent: false });
    if (isAccepted) this.login = login;
    else this.close();
  }

  private returnCodeFor({ protocolVersion, username, password }: IConnectPacket): number {
    if (protocolVersion !== 4) return CONNACK.badVersion;
    if (this.bench.faults.has("broker-unavailable")) return CONNACK.unavailable;
    const isKnown = username === BROKER_USER && password?.toString() === BROKER_PASSWORD;
    return username === undefined || isKnown ? CONNACK.accepted : CONNACK.notAuthorized;
  }

  private subscribe(filters: string[], messageId: number | undefined): void {
    const allowed = filters.filter(isAllowed);
    const granted = filters.map((filter) => (allowed.includes(filter) ? 0 : SUBSCRIPTION_REFUSED));
    for (const filter of allowed) this.filters.add(filter);
    this.write({ cmd: "suback", messageId, granted });
    for (const [topic, payload] of this.broker.retained)
      this.deliver({ topic, payload }, true, allowed);
  }

  private write(packet: Packet): void {
    this.peer.data(generate(packet).toString("latin1"));
  }
}
