// Stand-ins for the programs that open a room's doors. Each says when it would open one.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import mqtt, { type MqttClient } from "mqtt";
import { Signal } from "../../support/signal.ts";
import { ROOM_PASSWORD } from "./console-process.ts";
import { HomeAssistant } from "./home-assistant.ts";
import type { Site, StormProp } from "./prop.ts";

export type Listener = "Houdini" | "xcape" | "Node-RED" | "Home Assistant";

const ROOM = "Storm";
const OUTBOX = new RegExp(`^Room/${ROOM}/Props/(\\w+)/outbox$`);

/** The flow's own function node. Its clock is the prop's, which is the true time. */
function nodeRed(build: string) {
  const flow = JSON.parse(readFileSync(join(build, "integrations/node-red/flow.json"), "utf8"));
  const { func } = flow.find(({ name }: any) => name === "Once per game");
  const node = new Function("msg", "context", "Date", func);
  const context = new Map();
  return (prop: StormProp, text: string, retain: boolean) =>
    node({ payload: JSON.parse(text), retain }, context, { now: () => prop.bench.nowMs })?.[0];
}

export class RoomSoftware {
  readonly announced = new Signal<{ listener: Listener; prop: StormProp }>();
  /** The broker has hung up on those that use it. */
  readonly dropped = new Signal<void>();
  readonly homeAssistant = new HomeAssistant((prop) => this.announce("Home Assistant", prop));
  isSubscribed = false;
  private readonly flow: ReturnType<typeof nodeRed>;
  private readonly client: MqttClient;
  private readonly houdini = createServer((request, response) => {
    const prop = this.props.find(({ name }) => request.url === `/${name}_solved`);
    if (prop) this.announce("Houdini", prop);
    response.end();
  });

  constructor(
    site: Site,
    private readonly props: StormProp[],
  ) {
    this.flow = nodeRed(site.build);
    this.client = mqtt
      .connect(`mqtt://127.0.0.1:${site.brokerPort}`, {
        ...{ username: "room", password: ROOM_PASSWORD },
        ...{ reconnectPeriod: 50, resubscribe: false },
      })
      .on("connect", () => {
        const topics = ["stumbles/+/state", "stumbles/+/online", "Room/#", "homeassistant/#"];
        this.client.subscribe(topics, (error) => (this.isSubscribed = !error));
      })
      .on("message", (topic, payload, { retain }) => this.hear(topic, `${payload}`, retain))
      // "close" follows.
      .on("error", () => {})
      .on("close", () => {
        if (this.isSubscribed) this.dropped.tell();
        this.isSubscribed = false;
        this.homeAssistant.loseBroker();
      });
  }

  /** Gives the console's options. */
  async listen() {
    await once(this.houdini.listen(0, "127.0.0.1"), "listening");
    const { port } = this.houdini.address() as AddressInfo;
    return ["--houdini", `127.0.0.1:${port}`, "--xcape", ROOM, "--home-assistant"];
  }

  close() {
    this.client.end(true);
    this.houdini.close();
    this.houdini.closeAllConnections();
  }

  private hear(topic: string, text: string, retain: boolean) {
    for (const prop of this.props) {
      const { name } = prop;
      this.homeAssistant.hear(prop, topic, text);
      if (OUTBOX.exec(topic)?.[1] === name && text === `OVER ${name}`) this.announce("xcape", prop);
      const isState = topic === `stumbles/${name}/state` && text;
      if (isState && this.flow(prop, text, retain)) this.announce("Node-RED", prop);
    }
  }

  private announce(listener: Listener, prop: StormProp) {
    this.announced.tell({ listener, prop });
  }
}
