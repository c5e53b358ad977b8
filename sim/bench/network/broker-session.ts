import { generate, parser, type IConnectPacket, type Packet } from "mqtt-packet";
import type { Alarm } from "../../board/clock.ts";
import type { Connection, BrokerMessage, Peer } from "../../board/network/host.ts";
import type { VirtualBroker } from "./virtual-broker.ts";

/** MQTT 3.1.1, section 3.1.2.10: a broker waits one and a half times the keep-alive. */
const GRACE_MS_PER_SECOND = 1500;

export const CONNACK = { accepted: 0, badVersion: 1, unavailable: 3, notAuthorized: 5 };
const SUBSCRIPTION_REFUSED = 0x80;

function matches(filter: string, topic: string): boolean {
  const levels = topic.split("/");
  const wanted = filter.split("/");
  const rest = wanted.indexOf("#");
  const lengthFits = rest < 0 ? levels.length === wanted.length : levels.length >= rest;
  return lengthFits && wanted.every((level, at) => ["+", "#", levels[at]].includes(level));
}

/** One client's connection to the virtual broker. Every session is clean, and at QoS 0. */
export class BrokerSession implements Connection {
  login: IConnectPacket | undefined;
  private ended = false;
  private deadline: Alarm | undefined;
  private readonly filters = new Set<string>();
  private readonly parser = parser();

  constructor(
    private readonly broker: VirtualBroker,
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
    this.broker.clock.cancel(this.deadline);
    this.broker.forget(this);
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

    const { clock } = this.broker;
    const graceMs = (this.login?.keepalive ?? 0) * GRACE_MS_PER_SECOND;
    clock.cancel(this.deadline);
    if (graceMs > 0 && !this.ended) this.deadline = clock.after(graceMs, () => this.close());
  }

  private logIn(login: IConnectPacket): void {
    const returnCode =
      login.protocolVersion === 4 ? this.broker.admit(this, login) : CONNACK.badVersion;
    this.write({ cmd: "connack", returnCode, sessionPresent: false });
    if (returnCode === CONNACK.accepted) this.login = login;
    else this.close();
  }

  private subscribe(filters: string[], messageId: number | undefined): void {
    const allowed = filters.filter((filter) => this.broker.allows(filter));
    const granted = filters.map((filter) => (allowed.includes(filter) ? 0 : SUBSCRIPTION_REFUSED));
    for (const filter of allowed) this.filters.add(filter);
    this.write({ cmd: "suback", messageId, granted });
    for (const message of this.broker.retainedMessages()) this.deliver(message, true, allowed);
  }

  private write(packet: Packet): void {
    this.peer.data(generate(packet).toString("latin1"));
  }
}
