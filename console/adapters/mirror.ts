// Shows every prop on a second broker, such as Home Assistant's own, and takes a few commands there.
import { OFFLINE, ONLINE, topicsOf } from "../../firmware/prop/topics.ts";
import { publish, type Uplink } from "../broker/connection.ts";
import { openStandIn } from "../broker/prop-proxy.ts";
import type { Prop } from "../props/prop.ts";
import { relayAtOnce } from "../props/relay.ts";
import { partsOf } from "../untrusted.ts";
import { shownStatus } from "./adapter.ts";
import type { MqttClient } from "mqtt";

/** `client` is the console's own connection there. Only commands with one of `verbs` are run. */
export function mirrorProps(uplink: Uplink, client: MqttClient, verbs: readonly string[]): void {
  const { venue, broker } = uplink;
  const leavers = new Map<string, () => void>();

  function join(prop: Prop): () => void {
    const { name } = prop;
    const topics = topicsOf(broker.prefix, name);
    // Not retained, so that no solve outlives the console there.
    const sendState = (): void => {
      if (prop.inService) standIn.publish(topics.state, JSON.stringify(shownStatus(prop)));
    };
    const standIn = openStandIn(uplink, {
      commandTopic: topics.command,
      presenceTopic: topics.online,
      here: ONLINE,
      gone: OFFLINE,
      // The last status may be from before the computer slept.
      onConnect: () => void prop.ask("status").catch(() => {}),
      async onCommand(command, arrival) {
        const reply = verbs.includes(partsOf(command).verb)
          ? await relayAtOnce(prop, command, arrival)
          : { type: "error", message: `this broker may send only ${verbs.join(", ")}` };
        standIn.publish(topics.reply, JSON.stringify(reply));
      },
    });
    prop.on("status", sendState);
    return () => {
      prop.off("status", sendState);
      standIn.leave(venue.named(name).length ? OFFLINE : "");
    };
  }

  venue.on("released", (name) => publish(client, topicsOf(broker.prefix, name).online, "", true));
  venue.on("holder", (name, prop) => {
    leavers.get(name)?.();
    leavers.delete(name);
    if (prop) leavers.set(name, join(prop));
  });
}
