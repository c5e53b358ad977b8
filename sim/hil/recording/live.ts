// Listens to a live prop, over USB or through a broker.
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import mqtt, { type MqttClient } from "mqtt";
import type { BoardName } from "../../../firmware/boards/index.ts";
import type { Status } from "../../../firmware/prop/messages.ts";
import { TOPIC_LEVEL } from "../../../firmware/prop/settings-table.ts";
import { ONLINE, topicsOf } from "../../../firmware/prop/topics.ts";
import { connect, type SerialLink } from "../../../host/serial-link.ts";
import { jsonOf, parseLine } from "../../bench/lines.ts";
import type { RecordingHead } from "./format.ts";

const RETRY_MS = 500;
const CONNECT_MS = 5000;
/** Retained messages follow a subscription at once, and nothing marks the last of them. */
const RETAINED_MS = 1500;
const ASK_AGAIN_MS = 2000;

/** Where a live prop's lines go. Whatever feeds it sends nothing that changes the game. */
export interface Sink {
  /** Called once, before any line. */
  begin(head: RecordingHead, propName: string): void;
  line(text: string): void;
  /** Lines may be missing from here on, until the next one. */
  lost(why: string): void;
}

async function listen(link: SerialLink, sink: Sink, stop: AbortSignal): Promise<void> {
  const askHowItStands = (): void => link.send("status\nposition");
  link.on("line", (line) => sink.line(line));
  link.on("event", ({ type }) => (type === "boot" || type === "testing") && askHowItStands());
  askHowItStands();
  const [lost] = await once(link, "close", { signal: stop }).catch(() => []);
  if (lost) sink.lost((lost as Error).message);
  await link.close();
}

/** A power cut takes the port away too, so this waits for the same prop to come back. */
export async function fromUsb(
  port: string | undefined,
  sink: Sink,
  stop: AbortSignal,
): Promise<void> {
  const first = await connect(port);
  const { board, name } = first.status;
  try {
    sink.begin({ source: "usb", board: board as BoardName }, name);
    await listen(first.link, sink, stop);
  } finally {
    await first.link.close();
  }
  while (!stop.aborted) {
    await sleep(RETRY_MS);
    const again = await connect(port).catch(() => undefined);
    if (again?.status.name === name) await listen(again.link, sink, stop);
    else await again?.link.close();
  }
}

export interface BrokerOptions {
  readonly broker: string;
  readonly prefix: string;
  readonly prop?: string;
}

async function join(address: string): Promise<MqttClient> {
  const url = address.includes("://") ? address : `mqtt://${address}`;
  // The address may hold a password, so no message repeats it.
  if (!URL.canParse(url)) throw new Error("--broker takes an address such as mqtt://192.168.1.10");
  const password = process.env.STUMBLES_MQTT_PASSWORD;
  const username = process.env.STUMBLES_MQTT_USER;
  try {
    return await mqtt.connectAsync(url, { connectTimeout: CONNECT_MS, username, password }, false);
  } catch (cause) {
    const why = (cause as Error).message;
    throw new Error(`Cannot join the broker at ${new URL(url).host}: ${why}`, { cause });
  }
}

/** The named prop's retained state, or the only prop's. */
async function findProp(client: MqttClient, options: BrokerOptions): Promise<[string, Status]> {
  const found = new Map<string, Status>();
  const named = new AbortController();
  client.on("message", (topic, payload) => {
    const name = topic.split("/")[1];
    const status = jsonOf(payload.toString()) as Status | undefined;
    if (status?.type === "status" && TOPIC_LEVEL.fits(name)) found.set(name, status);
    if (name === options.prop) named.abort();
  });
  const everyState = topicsOf(options.prefix, "+").state;
  await client.subscribeAsync(everyState);
  await sleep(RETAINED_MS, undefined, { signal: named.signal }).catch(() => {});
  await client.unsubscribeAsync(everyState);
  client.removeAllListeners("message");

  const fitting = [...found].filter(([name]) => (options.prop ?? name) === name);
  if (fitting.length === 1) return fitting[0];
  if (found.size === 0) throw new Error(`The broker has no prop under "${options.prefix}/"`);
  throw new Error(`Choose a prop with --prop. The broker has ${[...found.keys()].join(", ")}`);
}

export async function fromBroker(
  options: BrokerOptions,
  sink: Sink,
  stop: AbortSignal,
): Promise<void> {
  const client = await join(options.broker);
  // The client reconnects by itself, and `offline` marks the gap.
  client.on("error", () => {});
  let timer: NodeJS.Timeout | undefined;
  try {
    const [name, status] = await findProp(client, options);
    const topics = topicsOf(options.prefix, name);
    sink.begin({ source: "broker", board: status.board as BoardName }, name);

    let knowsPosition = false;
    let isOnline = false;
    const ask = (): void => {
      if (!knowsPosition && isOnline) client.publish(topics.command, "position");
    };
    const lose = (why: string): void => {
      knowsPosition = isOnline = false;
      sink.lost(why);
    };
    client.on("offline", () => lose("The broker went away."));
    client.on("message", (topic, payload) => {
      const text = payload.toString();
      const type = parseLine(text)?.type;
      if (topic === topics.online) {
        // A prop that says so twice has reconnected in between.
        if (isOnline || text !== ONLINE) lose("The prop left the broker.");
        isOnline = text === ONLINE;
        ask();
      } else if (topic !== topics.reply || type === "position") {
        sink.line(text);
        if (type === "position") knowsPosition = true;
        if (type === "boot" || type === "testing") knowsPosition = false;
      }
    });
    await client.subscribeAsync([topics.event, topics.reply, topics.state, topics.online]);
    timer = setInterval(ask, ASK_AGAIN_MS);
    if (!stop.aborted) await once(stop, "abort");
  } finally {
    clearInterval(timer);
    await client.endAsync(true);
  }
}
