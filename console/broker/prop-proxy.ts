// A connection that stands in for one prop: it takes the prop's commands, and its will says when
// the prop has gone. It keeps the rules of firmware/prop/topics.ts, as a networked prop does.
import { randomInt } from "node:crypto";
import { isFreshCommand, needsErasing, probeOf } from "../../firmware/prop/topics.ts";
import { commandsIn } from "../../host/lines.ts";
import type { Arrival } from "../props/stall-watch.ts";
import { MAX_MESSAGE_BYTES } from "../untrusted.ts";
import { accessAdvice, connectTo, keepSubscribed, publish, type Uplink } from "./connection.ts";

const PROBE_EVERY_MS = 5000;
const GOODBYE_MS = 1000;

export interface StandInPlan {
  readonly commandTopic: string;
  /** Where `here` is retained, or `gone` as the will. */
  readonly presenceTopic: string;
  readonly here: string;
  readonly gone: string;
  onConnect(): void;
  /** The next command waits for this one, and is refused if that takes too long. */
  onCommand(command: string, arrival: Arrival): Promise<void>;
}

export interface StandIn {
  isConnected(): boolean;
  publish(topic: string, text: string, retain?: boolean): void;
  /** Leaves `lastWord` on the presence topic, or with null leaves that to another. */
  leave(lastWord: string | null): void;
}

export function openStandIn(uplink: Uplink, plan: StandInPlan): StandIn {
  const { venue } = uplink;
  const { commandTopic, presenceTopic } = plan;
  const client = connectTo(uplink, { topic: presenceTopic, payload: plan.gone });
  const probe = probeOf(randomInt(1, 2 ** 32));
  /** The topics on which our own message has yet to come back. */
  let unproven = new Set<string>();
  let commands = Promise.resolve();
  const report = (text?: string): void => venue.report(`way to ${commandTopic}`, text);

  function sendProbe(): void {
    publish(client, presenceTopic, plan.here, true);
    publish(client, commandTopic, probe);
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
      if (!flags.retain && (text === plan.gone || !text)) publish(client, topic, plan.here, true);
    } else if (needsErasing(text)) {
      publish(client, topic, "", true);
      if (!isFreshCommand(flags) || payload.length > MAX_MESSAGE_BYTES) return;
      const arrival = venue.stalls.arrival();
      for (const command of commandsIn(text)) {
        commands = commands.then(() => plan.onCommand(command.trim(), arrival));
      }
    }
  });

  return {
    isConnected: () => client.connected && client.stream.writable,
    publish: (topic, text, retain) => publish(client, topic, text, retain),
    leave(lastWord) {
      clearInterval(prober);
      report();
      client.removeAllListeners("message");
      // With no goodbye, the broker publishes the will.
      if (lastWord === plan.gone || !client.connected) return void client.end(true);
      if (lastWord !== null) publish(client, presenceTopic, lastWord, true);
      client.end();
      setTimeout(() => client.stream.destroy(), GOODBYE_MS).unref();
    },
  };
}
