// A connection that stands in for one prop: it takes the prop's commands, and its will says when
// the prop has gone. It keeps the rules of firmware/prop/topics.ts, as a networked prop does.
import { randomInt } from "node:crypto";
import { isFreshCommand, needsErasing, probeOf } from "../../firmware/prop/topics.ts";
import { commandsIn } from "../../host/lines.ts";
import type { Prop } from "../props/prop.ts";
import type { Arrival } from "../props/stall-watch.ts";
import { MAX_MESSAGE_BYTES, type AnyEvent } from "../untrusted.ts";
import { accessAdvice, connectTo, keepSubscribed, publish, type Uplink } from "./connection.ts";

const PROBE_EVERY_MS = 5000;
const GOODBYE_MS = 1000;

export type Send = (topic: string, text: string, retain?: boolean) => void;
type PlanOf = (prop: Prop, send: Send) => StandInPlan;

export interface StandInPlan {
  readonly commandTopic: string;
  /** Where `here` is retained, or `gone` as the will. */
  readonly presenceTopic: string;
  readonly here: string;
  readonly gone: string;
  onConnect(): void;
  /** The next command waits for this one, and is refused if that takes too long. */
  onCommand(command: string, arrival: Arrival): Promise<void>;
  onStatus?(): void;
  onEvent?(event: AnyEvent): void;
  /** Just before it leaves a name that no prop has any longer. */
  onReleased?(): void;
  /** Whether it leaves the presence topic to this prop of the same name. */
  yieldsTo?(prop: Prop): boolean;
}

interface StandIn {
  readonly name: string;
  readonly send: Send;
  isConnected(): boolean;
  leave(): void;
}

function openStandIn(uplink: Uplink, prop: Prop, planOf: PlanOf): StandIn {
  const { venue } = uplink;
  const { name } = prop;
  const send: Send = (topic, text, retain) => publish(client, topic, text, retain);
  const plan = planOf(prop, send);
  const { commandTopic, presenceTopic, onStatus = () => {}, onEvent = () => {} } = plan;
  const client = connectTo(uplink, { topic: presenceTopic, payload: plan.gone });
  const probe = probeOf(randomInt(1, 2 ** 32));
  /** The topics on which our own message has yet to come back. */
  let unproven = new Set<string>();
  let commands = Promise.resolve();
  const report = (text?: string): void => venue.report(`way to ${commandTopic}`, text);

  function sendProbe(): void {
    send(presenceTopic, plan.here, true);
    send(commandTopic, probe);
  }
  const prober = setInterval(() => {
    if (!client.connected || unproven.size === 0) return;
    const topics = [...unproven].join(" and ");
    report(`No message passes on ${topics}. ${accessAdvice(uplink, "there")}`);
    sendProbe();
  }, PROBE_EVERY_MS);

  for (const topic of [commandTopic, presenceTopic]) keepSubscribed(client, topic, venue);
  client.on("connect", () => {
    unproven = new Set([commandTopic, presenceTopic]);
    prober.refresh();
    sendProbe();
    plan.onConnect();
  });
  client.on("message", (topic, payload, flags) => {
    const text = payload.toString();
    const isOurs = text === (topic === commandTopic ? probe : plan.here);
    if (isOurs && !flags.retain && unproven.delete(topic) && unproven.size === 0) report();
    if (topic === presenceTopic) {
      // A late will, or a namesake's.
      if (!flags.retain && (text === plan.gone || !text)) send(topic, plan.here, true);
    } else if (needsErasing(text)) {
      send(topic, "", true);
      if (!isFreshCommand(flags) || payload.length > MAX_MESSAGE_BYTES) return;
      const arrival = venue.stalls.arrival();
      for (const command of commandsIn(text)) {
        commands = commands.then(() => plan.onCommand(command.trim(), arrival));
      }
    }
  });
  prop.on("status", onStatus).on("event", onEvent);

  function leave(): void {
    prop.off("status", onStatus).off("event", onEvent);
    clearInterval(prober);
    report();
    client.removeAllListeners("message");
    const named = venue.named(name);
    if (named.length === 0) {
      plan.onReleased?.();
      send(presenceTopic, "", true);
    }
    // With no goodbye, the broker publishes the will.
    const isGone = named.length > 0 && !named.some((other) => plan.yieldsTo?.(other));
    client.end(isGone || !client.connected);
    setTimeout(() => client.stream.destroy(), GOODBYE_MS).unref();
  }
  return { name, send, leave, isConnected: () => client.connected && client.stream.writable };
}

/** A stand-in ends when its prop goes offline, as every prop does when the console stops. */
export function standInForProps(
  uplink: Uplink,
  planOf: PlanOf,
  isWanted: (prop: Prop, hasOne: boolean) => boolean = () => true,
): ReadonlyMap<Prop, StandIn> {
  const { venue } = uplink;
  const standIns = new Map<Prop, StandIn>();

  function review(prop: Prop): void {
    // With a namesake, two locks would open.
    const holdsName = prop.line && !prop.hasNamesake && !prop.needsUpdate;
    const standIn = standIns.get(prop);
    if (standIn?.name === prop.name && holdsName && isWanted(prop, true)) return;
    standIns.delete(prop);
    standIn?.leave();
    if (holdsName && isWanted(prop, false)) standIns.set(prop, openStandIn(uplink, prop, planOf));
  }

  venue.on("added", (prop) => prop.on("presence", () => review(prop)));
  venue.on("holder", (name) => venue.named(name).forEach(review));
  return standIns;
}
