// Finds the props on a broker, follows them, and corrects what the broker wrongly retains of them.
import type { MqttClient } from "mqtt";
import type { Status } from "../../firmware/prop/messages.ts";
import { OFFLINE, ONLINE, topicsOf } from "../../firmware/prop/topics.ts";
import { commandsIn } from "../../host/lines.ts";
import type { Prop } from "../props/prop.ts";
import { EVENT, MAX_MESSAGE_BYTES, REPLY, STATUS, readJson } from "../untrusted.ts";
import { MAX_PROPS, type Venue } from "../props/venue.ts";
import { hasWifi } from "../view.ts";
import { BrokerLine } from "./broker-line.ts";
import { accessAdvice, isForbidden, keepSubscribed, publish, type Uplink } from "./connection.ts";

/** A prop repeats its state every 10 s, so this is two missed in a row. */
const SILENCE_MS = 25_000;
/** Props try a lost broker again every 3 s. */
const REJOIN_MS = 8000;

export class BrokerProps {
  readonly #client: MqttClient;
  readonly #venue: Venue;
  readonly #prefix: string;
  readonly #lines = new Map<string, BrokerLine>();
  readonly #silences = new Map<Prop, NodeJS.Timeout>();
  /** The names that the broker has as offline. */
  readonly #offline = new Set<string>();
  /** The props that have cleared their topics, as one does when it is renamed. */
  readonly #renamed = new WeakSet<Prop>();
  #rejoining: NodeJS.Timeout | undefined;

  constructor(uplink: Uplink) {
    const { venue, broker, client } = uplink;
    this.#venue = venue;
    this.#prefix = broker.prefix;
    this.#client = client;
    keepSubscribed(client, `${broker.prefix}/#`, venue);
    client.on("connect", async () => {
      this.#rejoining = setTimeout(() => this.#noteBroker(false), REJOIN_MS);
      const isBlocked = await isForbidden(uplink, topicsOf(broker.prefix, "console").command);
      const advice = accessAdvice(uplink, `${broker.prefix}/#`);
      venue.report("rights", isBlocked ? `The broker drops every command. ${advice}` : undefined);
    });
    client.on("message", (topic, payload, { retain }) => {
      if (payload.length > MAX_MESSAGE_BYTES || venue.stalls.isCatchingUp) return;
      this.#receive(topic, payload.toString(), retain);
    });
    client.on("close", () => this.#loseBroker());
    venue.on("added", (prop) => {
      // A namesake may live on under that name, or the prop itself, with its cable out.
      prop.on("online", (online) => online || (hasWifi(prop.status) && this.#call(prop.name)));
    });
    venue.on("released", (name) => {
      this.#lines.get(name)?.abandon();
      this.#lines.delete(name);
      this.#retain(name, "");
    });
  }

  close(): void {
    this.#client.end(true);
    this.#loseBroker();
  }

  #receive(topic: string, text: string, retained: boolean): void {
    const name = topic.split("/")[1];
    const topics = topicsOf(this.#prefix, name);
    const status = topic === topics.state ? readJson(STATUS, text) : undefined;
    if (topic === topics.online) return this.#sawPresence(name, text, retained);
    if (status?.name === name) {
      if (!retained) return this.#heard(status);
      // A broker can keep a state for days. It shows that the prop exists, and only that.
      if (this.#venue.admit(status, this.#lineTo(name))) void this.#call(name);
    }
    const line = this.#lines.get(name);
    if (!line || retained) return;

    if (topic === topics.command) {
      for (const command of commandsIn(text)) line.sawCommand(command.trim());
    } else if (topic === topics.event) {
      // An event does not say which of two namesakes it is from.
      const [prop, namesake] = this.#propsOn(name);
      const event = readJson(EVENT, text);
      if (event && prop && !namesake) prop.heardEvent(event);
    } else if (topic === topics.reply) {
      const reply = readJson(REPLY, text);
      if (reply) line.sawReply(reply);
      const told = STATUS.safeParse(reply).data;
      if (told?.name === name) this.#heard(told);
    }
  }

  #sawPresence(name: string, text: string, retained: boolean): void {
    this.#offline.delete(name);
    if (text === ONLINE) return;
    if (text && this.#offline.size < MAX_PROPS) this.#offline.add(name);
    if (retained) return;
    for (const prop of this.#venue.named(name)) {
      if (!text && this.#silences.has(prop)) this.#renamed.add(prop);
      this.#lose(prop);
    }
  }

  /** Asks whoever has this name to speak. A broker that lost power never sent its will. */
  async #call(name: string): Promise<void> {
    if (!this.#client.connected || this.#client.disconnecting) return;
    const reply = await this.#lineTo(name)
      .ask("status")
      .catch(() => undefined);
    const named = this.#venue.named(name);
    if (reply && this.#offline.has(name)) {
      publish(this.#client, topicsOf(this.#prefix, name).online, ONLINE, true);
    } else if (!reply && !this.#offline.has(name) && !named.some(({ line }) => line)) {
      this.#retain(name, named.length ? OFFLINE : "");
    }
  }

  /** The state goes too, since all that it says may be untrue by now. */
  #retain(name: string, presence: string): void {
    const { state, online } = topicsOf(this.#prefix, name);
    publish(this.#client, online, presence, true);
    publish(this.#client, state, "", true);
  }

  #lineTo(name: string): BrokerLine {
    const line =
      this.#lines.get(name) ??
      new BrokerLine(name, (command) => {
        if (!this.#client.connected) throw new Error("The broker is away, so nothing was sent.");
        publish(this.#client, topicsOf(this.#prefix, name).command, command);
      });
    if (this.#lines.size < 2 * MAX_PROPS) this.#lines.set(name, line);
    return line;
  }

  #propsOn(name: string): Prop[] {
    return this.#venue.named(name).filter(({ line }) => line && !line.usb);
  }

  /**
   * A login is good for one name, but a status can give any id. So a known id may come under a new
   * name only once its prop has left the old one, and under another prop's only if it was seen to.
   */
  #isImpostor({ id, name }: Status): boolean {
    const prop = this.#venue.find(`@${id}`);
    const isMoving = prop !== undefined && prop.name !== name;
    if (isMoving && prop.line) return true;
    if (isMoving && !this.#renamed.has(prop) && this.#venue.named(name).length > 0) {
      const advice = `If you renamed it, press Forget on ${prop.name}.`;
      this.#venue.notify(
        `id ${id}`,
        `A prop named ${name} says that it is ${prop.name}, and is ignored. ${advice}`,
      );
      return true;
    }
    if (prop) this.#renamed.delete(prop);
    this.#venue.report(`id ${id}`);
    return false;
  }

  #heard(status: Status): void {
    if (this.#isImpostor(status)) return;
    const line = this.#lineTo(status.name);
    const prop = this.#venue.admit(status, line);
    if (!prop) return;
    clearTimeout(this.#silences.get(prop));
    this.#silences.set(
      prop,
      setTimeout(() => this.#lose(prop), SILENCE_MS),
    );
    // What the broker has of a USB prop may be our own bridge's, and a cable is the surer way.
    this.#notePresence(prop, hasWifi(status));
    if (prop.line?.usb) return;
    // What was sent while it was away will never be answered, and must not take later replies.
    if (this.#propsOn(status.name).length === 0) line.abandon();
    prop.heardStatus(line, status);
  }

  #lose(prop: Prop): void {
    clearTimeout(this.#silences.get(prop));
    this.#silences.delete(prop);
    this.#notePresence(prop, false);
    if (!prop.line || prop.line.usb) return;
    if (this.#propsOn(prop.name).length === 1) this.#lines.get(prop.name)?.abandon();
    prop.lost(prop.line);
  }

  #loseBroker(): void {
    clearTimeout(this.#rejoining);
    this.#noteBroker(true);
    this.#offline.clear();
    for (const prop of [...this.#silences.keys()]) this.#lose(prop);
    for (const line of this.#lines.values()) line.abandon();
  }

  #notePresence(prop: Prop, isOnBroker: boolean): void {
    if (prop.isOnBroker === isOnBroker) return;
    prop.isOnBroker = isOnBroker;
    prop.emit("change");
  }

  #noteBroker(isAway: boolean): void {
    this.#venue.brokerAway = isAway;
    this.#venue.emit("change");
  }
}
