// Updating and replacing a prop that is in a room.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { MOSQUITTO, loginOf } from "../../tools/programs/mosquitto.ts";
import { RELEASES, releaseFlash } from "../host/support/releases.ts";
import { SOCAT } from "../support/pty.ts";
import { openMosquitto } from "./real-room.ts";
import { WIFI, addCrypt, lockMoves, lowRelay, openSetup, usbSocket } from "./setup-support.ts";
import { PROPS_ADDRESS, until } from "./support.ts";

describe.skipIf(!SOCAT || !PROPS_ADDRESS)("a prop in a room", () => {
  test("is not updated mid-game, and hands its settings and wiring to a spare after a restart", async () => {
    const { usb, desk, app: first, id } = await addCrypt("pico");
    await first.stop();
    await first.onCable("crypt");
    await first.api("props/crypt/command", "press stumble");
    await first.start("update");
    expect(await first.answer("upload")).toContain("A game is under way on crypt");
    await first.onCable("crypt");
    await first.api("props/crypt/command", "solve");
    await until(() => expect(first.view()?.status.opened).toBe(true));
    await first.answer("upload");
    expect(await first.answer("confirm", { choice: "yes" })).toBe("");
    expect([desk.starts.length, (await first.asked()).step]).toEqual([2, "selftest"]);
    expect(lockMoves(desk)).toEqual([true, false]);
    await first.stop();
    await first.onCable("crypt");
    await first.api("props/crypt/settings", '{"stages":3}');
    const wiring = await first.json("props/crypt/command", "wiring");
    const settings = await first.json("props/crypt/settings");
    expect(settings).toMatchObject({ volume: 7, lock: "pulse", mode: "room", stages: 3 });
    const records = join(first.folder, "setups.json");
    await until(() => expect(readFileSync(records, "utf8")).toContain('"stages":3'));

    // An update that failed must not go on with a blank board, and so with the default polarity.
    await first.start("update");
    await usb.plugBlank({ board: "wifi" });
    expect(await first.answer("upload")).toContain("not the one that this setup began with");
    await first.close();

    const app = await openSetup(usb.path, { folder: first.folder });
    await app.start("replace", id);
    expect(await app.answer("upload")).toContain("same kind of board");
    const spare = await usb.plugBlank(lowRelay("pico"));
    expect(await app.answer("upload")).toBe("");
    await app.stop();
    await app.onCable("crypt");
    expect(await app.json("props/crypt/command", "wiring")).toEqual(wiring);
    expect(await app.json("props/crypt/settings")).toEqual(settings);
    expect(app.venue.props.map(({ status }) => status.stages)).toEqual([3]);
    expect([(await app.setup()).kept.length, lockMoves(spare)]).toEqual([1, []]);

    await usb.plugBlank({ board: "pico" });
    await app.start("new");
    await app.answer("upload", { relay: "high" });
    expect(await app.answer("name", { name: "Crypt" })).toContain("choose Replace");
  });

  test("is updated from the first release, and is then known by its chip", async () => {
    const was = RELEASES[1]["wifi-solved-own-wiring"];
    const usb = usbSocket();
    const desk = await usb.plugBlank({
      memory: releaseFlash(1, "wifi-solved-own-wiring"),
      wiring: was.wiring,
      network: undefined,
    });
    const app = await openSetup(usb.path);
    await app.onCable("crypt");
    expect(app.view()!.needsUpdate).toBe(true);

    await app.start("update");
    await app.answer("upload");
    expect(await app.answer("confirm", { choice: "yes" })).toBe("");
    expect((await app.asked()).question).toMatchObject({ ssid: "Back Office", keep: "network" });
    await app.stop();
    await app.onCable("crypt");
    expect(await app.json("props/crypt/command", "wiring")).toMatchObject({ wiring: was.wiring });
    expect({ type: "settings", ...(await app.json("props/crypt/settings")) }).toMatchObject(
      was.settings,
    );
    expect(lockMoves(desk)).toEqual([true, false]);
    expect(await app.json("games")).toMatchObject([{ result: "play" }]);

    const [{ id }] = (await app.setup()).kept;
    expect(app.venue.props.map(({ key }) => key)).toEqual([id]);
    expect(await app.post("remove", { id })).toContain("still online");
  });

  test("is updated from the first release in mid-game, but only after a yes", async () => {
    const usb = usbSocket();
    await usb.plugBlank({ memory: releaseFlash(1, "wifi-mid-game"), network: undefined });
    const app = await openSetup(usb.path);
    await app.onCable("crypt");
    const { strikes, stage } = app.view()!.status;
    await app.start("update");
    await app.answer("upload");
    expect((await app.asked()).question).toMatchObject({
      text: expect.stringContaining("a game under way"),
    });
    expect(await app.answer("confirm")).toContain("not confirmed");
    expect(await app.json("games")).toEqual([]);
    await app.answer("upload");
    expect(await app.answer("confirm", { choice: "yes" })).toBe("");
    await app.stop();
    await app.onCable("crypt");
    expect(app.venue.props.map(({ needsUpdate }) => needsUpdate)).toEqual([false]);
    expect(await app.json("games")).toMatchObject([{ result: "reset", strikes, stage }]);
  });

  test("keeps its login through a new name, and loses it when it is removed", async () => {
    const { desk, app, id } = await addCrypt("wifi");
    await app.post("broker", { address: PROPS_ADDRESS });
    desk.pace.speed = 10;
    await app.send("wifi", { ...WIFI, "wifi-password": "not that one" });
    await until(async () => expect((await app.setup()).job!.doing).toContain("Joining"));
    await app.stop();
    desk.pace.speed = 3;
    await app.onCable("crypt");
    await app.api("props/crypt/settings", JSON.stringify({ ...WIFI, name: "vault" }));
    await until(() => expect(app.view("vault")?.status.network).toBe("online"));
    expect(await app.post("remove", { id })).toContain("still online");

    await desk.unplug();
    await until(() => expect(app.view("vault")).toMatchObject({ online: true, usb: null }));
    expect(await app.post("remove", { id })).toBeUndefined();
    expect([app.venue.props, (await app.setup()).kept]).toEqual([[], []]);
    await desk.plug();
    await until(() => expect(app.view("vault")?.status.refusal).toBe("login"));
  });

  test.skipIf(!MOSQUITTO)("joins the venue's own Mosquitto", async () => {
    const { broker, port } = await openMosquitto();
    const { app } = await addCrypt("wifi", { broker });
    const suggested = { "mqtt-host": "", "mqtt-port": `${port}`, "mqtt-user": "crypt" };
    expect((await app.asked()).question).toMatchObject({ broker: suggested });
    const login = { ...WIFI, ...suggested, "mqtt-password": loginOf("crypt").password };
    expect(await app.answer("wifi", login)).toContain("IP address");
    expect(await app.answer("wifi", { ...login, "mqtt-host": "127.0.0.1" })).toBe("");
  });
});
