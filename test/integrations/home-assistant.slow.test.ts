import { expect, test } from "vitest";
import { MOSQUITTO, loginOf } from "../../tools/programs/mosquitto.ts";
import { openMosquitto, wifiProp } from "../console/real-room.ts";
import { openClient, openConsole, until } from "../console/support.ts";

test.skipIf(!MOSQUITTO)(
  "Home Assistant works a prop from its own Mosquitto, in MQTT 5",
  async () => {
    const home = await openMosquitto();
    const enter = () => openClient(home.url, { ...loginOf("room"), protocolVersion: 5 });
    const assistant = await enter();
    await assistant.client.publishAsync("stumbles-ha/crypt/command", "solve", {
      retain: true,
      qos: 1,
    });
    const app = await openConsole({
      builtin: { port: 0, prefix: "stumbles" },
      homeAssistantBroker: home.broker,
    });
    const prop = wifiProp(app.builtin!.port);
    const login = app.builtin!.logins.issue(prop.status().id, "crypt");
    for (const setting of Object.entries(login)) prop.ask(`set ${setting.join(" ")}`);

    const entity = ({ on }: typeof assistant, kind: string, key: string) =>
      until(() => JSON.parse(on(`homeassistant/${kind}/stumbles_crypt/${key}/config`).at(-1)!));
    const { state_topic, availability_topic } = await entity(assistant, "binary_sensor", "solved");
    const { command_topic, payload_press } = await entity(assistant, "button", "solve");
    await until(() => expect(assistant.on(state_topic).at(-1)).toContain('"opened":false'));
    for (const line of ["set lock pulse", "hint", "if game=1 reboot"])
      assistant.client.publish(command_topic, line);
    const refusal = expect.stringContaining("may send only");
    await until(() =>
      expect(assistant.on("stumbles-ha/crypt/reply")).toEqual(Array(3).fill(refusal)),
    );
    expect(prop.status().result).toBe(null);

    await home.kill();
    await until(() => expect(app.venue.problems.join()).toContain(home.url));
    expect(app.view().online).toBe(true);
    await home.start();
    const again = await enter();
    await entity(again, "button", "solve");
    await until(() => expect(again.on(availability_topic).at(-1)).toBe("online"));
    again.client.publish(command_topic, payload_press);
    await until(() => expect(again.on(state_topic).at(-1)).toContain('"opened":true'));
    expect(app.venue.problems).toEqual([]);

    await app.close();
    await until(() => expect(again.on(availability_topic).at(-1)).toBe("offline"));
  },
);
