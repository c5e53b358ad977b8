// xcape.io's Room protocol, from PROTOCOL.md and core/MqttApp.py in xcape-io/PyProps.
import type { MqttClient } from "mqtt";
import { publish, type Uplink } from "../broker/connection.ts";
import { openStandIn } from "../broker/prop-proxy.ts";
import type { Prop } from "../props/prop.ts";
import { relayAtOnce } from "../props/relay.ts";
import type { Arrival } from "../props/stall-watch.ts";
import { steadyMs } from "../props/steady-clock.ts";
import { commandFor, shownStatus, type Describe, type Room } from "./adapter.ts";

/** Room's panels write `name:value`. */
const SWITCHES = new Map([
  ["enable:1", "enable"],
  ["enable:0", "disable"],
  ["colorblind:1", "assist colorblind on"],
  ["colorblind:0", "assist colorblind off"],
  ["wordlights:1", "assist wordlights on"],
  ["wordlights:0", "assist wordlights off"],
]);

const GONE = "DISCONNECTED";
const MAX_ECHO_LENGTH = 64;

function dataOf(prop: Prop): string {
  const { phase, opened, stage, stages, strikes, seconds, colors, mode, faults } =
    shownStatus(prop);
  const data = { phase, solved: Number(opened), stage, stages, strikes, seconds, colors, mode };
  // An empty value is written as a dash.
  const pairs = Object.entries({ ...data, faults: faults.join() || "-" });
  return `DATA ${pairs.map((pair) => pair.join("=")).join(" ")}`;
}

/** `client` is the console's own connection. */
export function xcape(
  { venue, history }: Room,
  uplink: Uplink,
  client: MqttClient,
  room: string,
): Describe {
  const members = new Map<string, ReturnType<typeof join>>();
  // A solve during an outage is learned before its prop's connection is back.
  const unsaid = new WeakMap<Prop, { game: number; untilMs: number }>();
  const box = (name: string, which: "inbox" | "outbox"): string =>
    `Room/${room}/Props/${name}/${which}`;

  function join(prop: Prop): { sayOver(): void; leave(): void } {
    const { name } = prop;
    const say = (message: string): void => standIn.publish(box(name, "outbox"), message);
    const sayData = (): void => void (prop.inService && say(dataOf(prop)));

    function sayOver(): void {
      const solve = unsaid.get(prop);
      if (!solve || !standIn.isConnected() || !prop.inService) return;
      unsaid.delete(prop);
      if (solve.game === prop.status.game && steadyMs() <= solve.untilMs) say(`OVER ${name}`);
    }

    async function answer(message: string, arrival: Arrival): Promise<void> {
      const asked = message.toLowerCase();
      if (asked === "@ping") return say("PONG");
      const wantsData = asked === "app:startup" || asked === "app:data";
      if (wantsData) sayData();
      const command = SWITCHES.get(asked) ?? commandFor(asked);
      const done =
        wantsData || (command && (await relayAtOnce(prop, command, arrival)).type === "ok");
      say(`${done ? "DONE" : "OMIT"} ${message.slice(0, MAX_ECHO_LENGTH)}`);
    }

    const standIn = openStandIn(uplink, {
      commandTopic: box(name, "inbox"),
      presenceTopic: box(name, "outbox"),
      here: "CONNECTED",
      gone: GONE,
      onCommand: answer,
      onConnect() {
        sayData();
        sayOver();
      },
    });
    prop.on("status", sayData);
    return {
      sayOver,
      leave() {
        prop.off("status", sayData);
        standIn.leave(venue.named(name).length ? GONE : "");
      },
    };
  }

  // A broker that lost power sent no will, and may still retain CONNECTED.
  const markIfGone = ({ name }: Prop): void => {
    if (!members.has(name)) publish(client, box(name, "outbox"), GONE, true);
  };
  client.on("connect", () => venue.props.forEach(markIfGone));
  venue.on("added", (prop) => queueMicrotask(() => markIfGone(prop)));
  venue.on("released", (name) => publish(client, box(name, "outbox"), "", true));
  venue.on("holder", (name, prop) => {
    members.get(name)?.leave();
    members.delete(name);
    if (prop) members.set(name, join(prop));
  });
  history.on("opened", (prop, untilMs) => {
    unsaid.set(prop, { game: prop.status.game, untilMs });
    members.get(prop.name)?.sayOver();
  });

  return ({ name }) => ({
    title: "xcape.io",
    addresses: [
      { label: "Inbox", value: box(name, "inbox") },
      { label: "Outbox", value: box(name, "outbox") },
      { label: "Challenge", value: name },
    ],
  });
}
