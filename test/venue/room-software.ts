// Stand-ins for the programs that open a room's doors. Each says when it would open one.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { LOOPBACK, startMqttServer } from "../../console/builtin-broker/mqtt-server.ts";
import { ALL_RIGHTS } from "../../console/builtin-broker/rights.ts";
import { Signal } from "../../support/signal.ts";
import { HomeAssistant } from "./home-assistant.ts";
import { nodeRed } from "./node-red.ts";
import type { Site, StormProp } from "./prop.ts";
import { Subscriber } from "./subscriber.ts";

export type Listener = "Houdini" | "xcape" | "Node-RED" | "Home Assistant";

const ROOM = "Storm";

export async function openRoomSoftware({ build, brokerPort }: Site, props: StormProp[]) {
  const announced = new Signal<{ listener: Listener; prop: StormProp }>();
  /** The console's broker has hung up on those that use it. */
  const dropped = new Signal<void>();
  const announce = (listener: Listener, prop: StormProp) => announced.tell({ listener, prop });

  function hearOfReset(listener: Listener, prop: StormProp) {
    if (prop.game.followsLockTest) prop.find(`${listener} was told of the end of a lock test`);
  }

  const houdini = createServer((request, response) => {
    for (const prop of props) {
      if (request.url === `/${prop.name}_solved`) announce("Houdini", prop);
      if (request.url === `/${prop.name}_reset`) hearOfReset("Houdini", prop);
    }
    response.end();
  });
  await once(houdini.listen(0, LOOPBACK), "listening");

  const homeAssistant = new HomeAssistant(props, (prop) => announce("Home Assistant", prop));
  const homeBroker = await startMqttServer({ isCommand: () => false, rightsOf: () => ALL_RIGHTS });
  const { port: homePort } = await homeBroker.listen(LOOPBACK, 0);
  let atHome: Subscriber | undefined;

  const flows = new Map(props.map((prop) => [prop, nodeRed(build, prop)]));
  const atVenue = new Subscriber(brokerPort, {
    hear(topic, text, retain) {
      if (!atHome) homeAssistant.hear(topic, text);
      for (const [prop, flow] of flows) {
        const isOutbox = topic === `Room/${ROOM}/Props/${prop.name}/outbox`;
        if (isOutbox && text === `OVER ${prop.name}`) announce("xcape", prop);
        if (topic !== `stumbles/${prop.name}/state` || !text) continue;
        const { solved, reset } = flow(topic, text, retain);
        if (solved) announce("Node-RED", prop);
        if (reset) hearOfReset("Node-RED", prop);
      }
    },
    loseBroker() {
      if (!atHome) homeAssistant.loseBroker();
      dropped.tell();
    },
  });

  return {
    announced,
    dropped,
    homeAssistant,
    isSubscribed: () => atVenue.isSubscribed,
    consoleOptions: () => [
      ...["--houdini", `${LOOPBACK}:${(houdini.address() as AddressInfo).port}`, "--xcape", ROOM],
      ...(atHome ? ["--home-assistant-broker", `${LOOPBACK}:${homePort}`] : ["--home-assistant"]),
    ],
    /** From the console's broker to its own, or back. */
    moveHomeAssistant() {
      homeAssistant.loseBroker();
      atHome?.close();
      atHome = atHome ? undefined : new Subscriber(homePort, homeAssistant);
    },
    async close() {
      atVenue.close();
      atHome?.close();
      houdini.close();
      houdini.closeAllConnections();
      await homeBroker.close();
    },
  };
}

export type RoomSoftware = Awaited<ReturnType<typeof openRoomSoftware>>;
