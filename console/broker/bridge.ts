// Puts a USB prop on the broker, where it looks like one with a radio of its own.
import { OFFLINE, ONLINE, topicsOf } from "../../firmware/prop/topics.ts";
import type { Prop } from "../props/prop.ts";
import { relayAtOnce } from "../props/relay.ts";
import type { AnyEvent } from "../untrusted.ts";
import { hasWifi } from "../view.ts";
import type { Uplink } from "./connection.ts";
import { openStandIn } from "./prop-proxy.ts";

interface Bridge {
  readonly name: string;
  close(): void;
}

function openBridge(prop: Prop, uplink: Uplink): Bridge {
  const { name } = prop;
  const topics = topicsOf(uplink.broker.prefix, name);
  const sendEvent = (event: AnyEvent): void => standIn.publish(topics.event, JSON.stringify(event));
  const sendState = (): void => {
    if (prop.inService) standIn.publish(topics.state, JSON.stringify(prop.status), true);
  };
  const standIn = openStandIn(uplink, {
    commandTopic: topics.command,
    presenceTopic: topics.online,
    here: ONLINE,
    gone: OFFLINE,
    // The last status may be from before the computer slept.
    onConnect: () => void prop.ask("status").catch(() => {}),
    async onCommand(command, arrival) {
      standIn.publish(topics.reply, JSON.stringify(await relayAtOnce(prop, command, arrival)));
    },
  });
  prop.on("event", sendEvent).on("status", sendState);

  function close(): void {
    prop.off("event", sendEvent).off("status", sendState);
    const named = uplink.venue.named(name);
    if (named.length === 0) {
      standIn.publish(topics.state, "", true);
      return standIn.leave("");
    }
    // A namesake that is on the broker by itself keeps the topics.
    standIn.leave(named.some(({ line }) => line && !line.usb) ? null : OFFLINE);
  }
  return { name, close };
}

/** A bridge ends when its prop goes offline, as every prop does when the console stops. */
export function bridgeUsbProps(uplink: Uplink): void {
  const { venue } = uplink;
  const bridges = new Map<Prop, Bridge>();

  function review(prop: Prop): void {
    // With WiFi of its own it would get each command twice, and with a namesake two locks would open.
    const isWanted = prop.line?.usb && !hasWifi(prop.status) && !prop.hasNamesake;
    const bridge = bridges.get(prop);
    if (bridge && (!isWanted || bridge.name !== prop.name)) {
      bridges.delete(prop);
      bridge.close();
    }
    if (isWanted && prop.inService && !bridges.has(prop)) {
      bridges.set(prop, openBridge(prop, uplink));
    }
  }

  venue.on("added", (prop) => prop.on("presence", () => review(prop)));
  venue.on("holder", (name) => venue.named(name).forEach(review));
}
