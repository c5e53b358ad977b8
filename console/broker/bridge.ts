// Puts a prop on a broker, where it looks like one with a radio of its own.
import { OFFLINE, ONLINE, topicsOf } from "../../firmware/prop/topics.ts";
import type { Prop } from "../props/prop.ts";
import { relayAtOnce } from "../props/relay.ts";
import { partsOf } from "../untrusted.ts";
import { hasWifi } from "../view.ts";
import type { Uplink } from "./connection.ts";
import { standInForProps, type Send, type StandInPlan } from "./stand-in.ts";

/** Takes commands on a prop's usual topics, and replies. Given `verbs`, it runs only those. */
export function commandPlan(prop: Prop, prefix: string, send: Send, verbs?: string[]): StandInPlan {
  const topics = topicsOf(prefix, prop.name);
  return {
    commandTopic: topics.command,
    presenceTopic: topics.online,
    here: ONLINE,
    gone: OFFLINE,
    // The last status may be from before the computer slept.
    onConnect: () => void prop.ask("status").catch(() => {}),
    async onCommand(command, arrival) {
      const reply =
        verbs && !verbs.includes(partsOf(command).verb)
          ? { type: "error", message: `this broker may send only ${verbs.join(", ")}` }
          : await relayAtOnce(prop, command, arrival);
      send(topics.reply, JSON.stringify(reply));
    },
  };
}

/** With WiFi of its own, a prop would get each command twice. */
function needsBridge({ line, status, inService }: Prop, hasBridge: boolean): boolean {
  return Boolean(line?.usb) && !hasWifi(status) && (inService || hasBridge);
}

export function bridgeUsbProps(uplink: Uplink): void {
  const { prefix } = uplink.broker;
  function planOf(prop: Prop, send: Send): StandInPlan {
    const topics = topicsOf(prefix, prop.name);
    return {
      ...commandPlan(prop, prefix, send),
      onStatus: () => send(topics.state, JSON.stringify(prop.status), true),
      onEvent: (event) => send(topics.event, JSON.stringify(event)),
      onReleased: () => send(topics.state, "", true),
      // A namesake that is on the broker by itself keeps the topics.
      yieldsTo: ({ line }) => line !== undefined && !line.usb,
    };
  }
  standInForProps(uplink, planOf, needsBridge);
}
