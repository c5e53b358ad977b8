import { once } from "node:events";
import { chmodSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import type { IClientOptions } from "mqtt";
import { generate } from "mqtt-packet";
import { expect, onTestFinished, test, vi } from "vitest";
import { isAddressGone, ownAddresses } from "../../console/builtin-broker/addresses.ts";
import { describeRoomLogin } from "../../console/builtin-broker/secrets.ts";
import { SOLVED } from "./support.ts";
import { PROPS_ADDRESS, openClient, openConsole, statusWith, takePort, until } from "./support.ts";

vi.mock("../../console/builtin-broker/addresses.ts", { spy: true });

async function openVenue(folder?: string, port = 0) {
  const app = await openConsole({ folder, builtin: { port, prefix: "stumbles" } });
  const { logins } = app.builtin!;
  const url = `mqtt://127.0.0.1:${app.builtin!.port}`;
  const room = { username: "room", password: describeRoomLogin(app.folder).split(" ").at(-1)! };
  function issue(id: string, name: string) {
    const login = logins.issue(id, name);
    return { username: login["mqtt-user"], password: login["mqtt-password"] };
  }
  const enter = (login: IClientOptions) => openClient(url, login);
  return { ...app, logins, url, room, issue, enter };
}

const COMMAND = "stumbles/vault/command";

test("nobody gets in without the right password", async () => {
  const { enter, issue, room } = await openVenue();
  const crypt = issue("1", "crypt");
  for (const login of [
    {},
    { username: "console", password: "" },
    { username: "room" },
    { ...room, password: crypt.password },
    { ...crypt, password: room.password },
  ]) {
    await expect(enter(login)).rejects.toThrow("Not authorized");
  }
});

test("a prop's password reaches its own topics alone, and ousts nobody", async () => {
  const { enter, issue, room } = await openVenue();
  const vault = await enter({ ...issue("2", "vault"), clientId: "stumbles2" });
  const crypt = await enter({ ...issue("1", "crypt"), clientId: "stumbles2" });
  const software = await enter(room);
  const own = ["command", "online", "reply", "event", "state"].map((it) => `stumbles/crypt/${it}`);
  const others = [COMMAND, "stumbles/vault/state", "Room/R/Props/vault/inbox", "stumbles/crypt/x"];
  for (const topic of [...others, ...own]) crypt.client.publish(topic, "solve");
  await until(() => expect(software.heard.map(({ topic }) => topic)).toEqual(own));

  // Room software commands every prop, and speaks for none.
  software.client.publish("stumbles/vault/online", "offline");
  software.client.publish(COMMAND, "reset");
  software.client.publish(own[0], "reset");
  await until(() =>
    expect(vault.heard).toEqual([{ topic: COMMAND, text: "reset", retain: false }]),
  );
  await until(() =>
    expect(crypt.heard.map(({ topic }) => topic)).toEqual([own[0], own[1], own[0]]),
  );
});

test("a prop that is renamed to another's name gets none of its commands", async () => {
  const { enter, issue, room, venue } = await openVenue();
  const logins = [issue("0000000a", "vault"), issue("0000000b", "crypt")];
  const cable = { usb: "COM3", ask: async () => ({ type: "ok" as const }) };
  const renamed = statusWith({ id: "0000000b", name: "vault" });
  venue.admit(renamed, cable)!.heardStatus(cable, renamed);
  const [vault, namesake, software] = await Promise.all([...logins, room].map(enter));
  software.client.publish(COMMAND, "solve");
  software.client.publish("stumbles/crypt/command", "hint");
  await until(() => expect(vault.on(COMMAND)).toContain("solve"));
  await until(() => expect(namesake.on("stumbles/crypt/command")).toContain("hint"));
  expect(namesake.on(COMMAND)).toEqual([]);
});

test("no command is retained, queued, sent again or left as a will", async () => {
  const { enter, issue, room } = await openVenue();
  const login = { ...issue("2", "vault"), clientId: "vault", clean: false };
  const before = await enter(login);
  await before.client.subscribeAsync(COMMAND, { qos: 1 });
  await before.client.endAsync();
  const software = await enter(room);
  await software.client.publishAsync(COMMAND, "solve", { qos: 1, retain: true });
  await until(() => expect(software.on(COMMAND)).toEqual(["solve"]));

  const vault = await enter(login);
  const dying = await enter({ ...room, will: { topic: COMMAND, payload: "solve" } });
  dying.client.stream.end();
  await once(dying.client.stream, "close");
  const again = { topic: COMMAND, payload: "solve", qos: 1, dup: true, retain: false } as const;
  software.client.stream.write(generate({ cmd: "publish", messageId: 7, ...again }));
  await software.client.publishAsync(COMMAND, "status", { qos: 1 });
  await until(() => expect(vault.on(COMMAND)).toEqual(["status"]));
});

test("a command that waited while the console was suspended goes nowhere", async () => {
  const { enter, issue, room, venue } = await openVenue();
  const [vault, software] = [await enter(issue("2", "vault")), await enter(room)];
  const late = { sentAtMs: performance.now() - 6000, followsStall: true };
  const arrival = vi.spyOn(venue.stalls, "arrival").mockReturnValue(late);
  await software.client.publishAsync(COMMAND, "solve", { qos: 1 });
  // A probe is no command. Without it, its sender would blame the access list.
  await software.client.publishAsync(COMMAND, " \t", { qos: 1 });
  arrival.mockRestore();
  await software.client.publishAsync(COMMAND, "status", { qos: 1 });
  await until(() => expect(vault.on(COMMAND)).toEqual([" \t", "status"]));

  venue.stalls.emit("woke");
  await until(() => expect(software.client.connected).toBe(false));
});

test("logins outlive a restart, in a file for the owner alone, until they are revoked", async () => {
  const first = await openVenue();
  const [crypt, vault] = [first.issue("1", "crypt"), first.issue("2", "vault")];
  await first.close();
  const path = join(first.folder, "secrets.json");
  expect(statSync(path).mode & 0o777).toBe(0o600);
  expect(readFileSync(path, "utf8")).not.toContain(crypt.password);
  chmodSync(path, 0o644);

  const { enter, logins, issue } = await openVenue(first.folder);
  expect(statSync(path).mode & 0o777).toBe(0o600);
  const clients = await Promise.all([crypt, vault, first.room].map(enter));
  logins.revoke("1");
  issue("3", "vault");
  await until(() => expect(clients.map((it) => it.client.connected)).toEqual([false, false, true]));
  for (const login of [crypt, vault]) await expect(enter(login)).rejects.toThrow("Not authorized");
});

test("deleting its line gives room software a new password", async () => {
  const first = await openVenue();
  await first.close();
  const path = join(first.folder, "secrets.json");
  writeFileSync(path, readFileSync(path, "utf8").replace(/.*roomPassword.*\n/, ""));
  const { enter, room } = await openVenue(first.folder);
  await expect(enter(first.room)).rejects.toThrow("Not authorized");
  await enter(room);
});

test("a damaged secrets file is named, not quoted and not replaced", async () => {
  const { close, folder } = await openVenue();
  await close();
  writeFileSync(join(folder, "secrets.json"), '{"roomPassword": hunter2');
  await expect(openVenue(folder)).rejects.toThrow(/^(?!.*hunter2).*secrets\.json is damaged/);
  expect(readFileSync(join(folder, "secrets.json"), "utf8")).toContain("hunter2");
});

test("a client that has not logged in cannot send a huge packet", async () => {
  const { builtin } = await openVenue();
  const socket = connect(builtin!.port, "127.0.0.1").on("error", () => {});
  onTestFinished(() => void socket.destroy());
  const password = Buffer.alloc(60_000);
  socket.write(generate({ cmd: "connect", clientId: "x".repeat(60_000), username: "x", password }));
  socket.on("data", () => expect.fail("It was read to its end."));
  await new Promise((closed) => socket.on("close", closed));
});

test("a packet over the limit is refused at its header, and one at the limit passes", async () => {
  const { enter, room } = await openVenue();
  const [sender, other] = [await enter(room), await enter(room)];
  const topic = "room/picture";
  const packet = (bytes: number) =>
    generate({ cmd: "publish", topic, payload: Buffer.alloc(bytes - topic.length - 2) } as any);
  sender.client.stream.write(packet(65_536));
  await until(() => expect(other.on(topic)).toHaveLength(1));
  sender.client.stream.write(packet(65_537).subarray(0, 4));
  await until(() => expect(sender.client.connected).toBe(false));
  expect(other.client.connected).toBe(true);
});

test("a prop's login cannot give another's id, even while that one is offline", async () => {
  const { enter, issue, room, view, venue, json } = await openVenue();
  const software = await enter(room);
  const crypt = await enter(issue("0000000a", "crypt"));
  const forged = JSON.stringify(statusWith({ ...SOLVED, id: "0000000b" }));
  for (const topic of ["state", "reply"]) crypt.client.publish(`stumbles/crypt/${topic}`, forged);
  const own = JSON.stringify(statusWith({ id: "0000000a" }));
  await until(() => {
    crypt.client.publish("stumbles/crypt/state", own);
    expect(view()?.key).toBe("0000000a");
  });
  expect([venue.props.length, await json("games")]).toEqual([1, []]);
  expect(JSON.stringify(software.heard)).not.toContain("0000000b");
});

test("a prop's state is retained only while it is connected", async () => {
  const { enter, issue, room, venue } = await openVenue();
  const crypt = await enter(issue("0000c0de", "crypt"));
  const kept = { retain: true, qos: 1 } as const;
  await crypt.client.publishAsync("stumbles/crypt/state", JSON.stringify(statusWith()), kept);
  const early = await enter(room);
  await early.client.publishAsync("room/light", "on", kept);
  await until(() => expect(early.on("stumbles/crypt/state")).toHaveLength(1));

  venue.stalls.emit("woke");
  const late = await enter(room);
  await until(() => expect(late.on("room/light")).toEqual(["on"]));
  expect(late.on("stumbles/crypt/state")).toEqual([]);
});

test("the owner is told of an MQTT 5 client, but not of the console's own", async () => {
  const { enter, room, venue, logins } = await openVenue();
  await expect(enter({ ...logins.forConsole, protocolVersion: 5 })).rejects.toThrow();
  expect(venue.problems).toEqual([]);
  await expect(enter({ ...room, protocolVersion: 5 })).rejects.toThrow();
  expect(venue.problems.join()).toMatch(/at 127\.0\.0\.1.*MQTT 5.*--home-assistant-broker/);
});

test("a second console on the folder is refused until the first has stopped", async () => {
  const { close, folder } = await openVenue();
  await expect(openVenue(folder)).rejects.toThrow("a console is already running on");
  await close();
  await openVenue(folder);
});

test("a damaged props.json and setups.json are set aside, and the broker starts", async () => {
  const { close, folder } = await openVenue();
  await close();
  for (const name of ["props", "setups"]) writeFileSync(join(folder, `${name}.json`), "{");
  const { venue, enter, room } = await openVenue(folder);
  await enter(room);
  expect(venue.problems).toEqual(Array(2).fill(expect.stringContaining("set aside")));
});

test.skipIf(!PROPS_ADDRESS)("an address that goes is named, until it is back", async () => {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  onTestFinished(() => void vi.useRealTimers());
  const { builtin, venue } = await openVenue();
  await builtin!.openTo(PROPS_ADDRESS);
  vi.mocked(isAddressGone).mockResolvedValueOnce(true);
  vi.mocked(ownAddresses).mockReturnValueOnce(["127.0.0.3"]);
  vi.advanceTimersByTime(3000);
  await until(() => expect(venue.problems.join()).toMatch(/127\.0\.0\.2.*It has 127\.0\.0\.3/));
  vi.advanceTimersByTime(3000);
  await until(() => expect(venue.problems).toEqual([]));
});

test("with its port taken, the console runs, and says what to do", async () => {
  const { venue } = await openVenue(undefined, (await takePort()).port);
  expect(venue.problems).toEqual([expect.stringContaining("--broker ADDRESS")]);
});

test.skipIf(!PROPS_ADDRESS)(
  "it is on loopback until it is opened, and then stays open",
  async () => {
    const first = await openVenue();
    const reach = ({ builtin, room }: typeof first) =>
      openClient(`mqtt://${PROPS_ADDRESS}:${builtin!.port}`, room);
    await expect(reach(first)).rejects.toThrow("ECONNREFUSED");
    for (const address of ["", "0.0.0.0", "127.0.0.1", "my-laptop"]) {
      expect((await first.api("setup/broker", JSON.stringify({ address }))).status).toBe(400);
    }
    await first.api("setup/broker", JSON.stringify({ address: ` ${PROPS_ADDRESS} ` }));
    await reach(first);
    await first.close();

    const second = await openVenue(first.folder);
    const { client } = await reach(second);
    await second.api("setup/broker", "{}");
    await until(() => expect(client.connected).toBe(false));
    await expect(reach(second)).rejects.toThrow("ECONNREFUSED");
  },
);

test("whoever subscribes as a prop comes back is left with its newest presence", async () => {
  const { enter, issue, room, logins } = await openVenue();
  const [prop, software] = [await enter(issue("2", "vault")), await enter(room)];
  const { client: filler } = await enter(logins.forConsole);
  const topic = "stumbles/vault/online";
  await software.client.unsubscribeAsync("#");
  // Retained messages go out one after another, so these hold back the one that matters.
  for (let count = 0; count < 14; count++)
    await filler.publishAsync(`stumbles/p${count}/event`, "x", { retain: true, qos: 1 });
  await prop.client.publishAsync(topic, "offline", { retain: true, qos: 1 });
  await filler.publishAsync("stumbles/last/event", "x", { retain: true, qos: 1 });
  software.client.subscribe("#", () => prop.client.publish(topic, "online", { retain: true }));
  await until(() => expect(software.on("stumbles/last/event")).toEqual(["x"]));
  await until(() => expect(software.on(topic).at(-1)).toBe("online"));
});
