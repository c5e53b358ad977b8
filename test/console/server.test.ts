import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { get } from "node:http";
import { createServer, type AddressInfo } from "node:net";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { brokerFrom, houdiniOrigin } from "../../cli/console-options.ts";
import * as rig from "./support.ts";
import { SOLVED, openBroker, openClient, openConsole, scriptedProp, until } from "./support.ts";

async function withProp() {
  const broker = await openBroker();
  const prop = await scriptedProp(broker.url);
  const app = await openConsole({ broker });
  await until(() => expect(app.view()?.online).toBe(true));
  return { broker, prop, app };
}

test("nothing but the page is given, and no command run, without the token", async () => {
  const { app, prop } = await withProp();
  for (const query of ["", "?token=", `?token=${app.token.slice(1)}`]) {
    for (const path of ["feed", "games", "games.csv", "props/crypt/connections"]) {
      expect((await fetch(`${app.origin}/api/${path}${query}`)).status).toBe(401);
    }
    const solve = { method: "POST", body: "solve" };
    expect((await fetch(`${app.origin}/api/props/crypt/command${query}`, solve)).status).toBe(401);
  }
  expect((await fetch(`${app.origin}/hook/crypt/solve?token=${app.token}`)).status).toBe(404);
  expect(await (await fetch(app.origin)).text()).not.toContain(app.token);
  expect(await app.json("props/crypt/command", "reset")).toEqual({ type: "ok" });
  expect(prop.orders()).toEqual(["reset"]);
});

test("on loopback, another site's name is refused", async () => {
  const { origin } = await openConsole();
  const [response] = await once(get(origin, { headers: { Host: "rebound.example" } }), "response");
  expect(response.resume().statusCode).toBe(403);
});

test("the token outlives a restart, and a weak one is refused", async () => {
  const first = await openConsole();
  await first.close();
  expect((await openConsole({ folder: first.folder })).token).toBe(first.token);
  await expect(openConsole({ token: "" })).rejects.toThrow("at least 16");
});

test("bad requests are refused by name, and nothing reaches the prop", async () => {
  const { app, prop } = await withProp();
  for (const [action, body, cause] of [
    ["command", "REPL", "only over serial"],
    ["command", "if game=1 repl", "only over serial"],
    ["command", "if game=1 if game=1 repl", "usage: if"],
    ["command", "if id=0000abcd solve", "another prop"],
    ["command", "IF game=1 set wifi-password hunter2", "/settings"],
    ["command", "status\nrepl", "one line"],
    ["command", "set wifi-password hunter2", "/settings"],
    ["command", "x".repeat(70_000), "64 KB"],
    ["settings", '{"tempo":90,"volume":31}', "volume takes 0 to 30"],
    ["settings", '{"wifi-password":hunter2}', "not JSON"],
    ["settings-file", "{}", "not a settings file"],
    ["settings-file", Buffer.from("Büro", "latin1"), "not UTF-8"],
    ["settings-file", Buffer.from("{}", "utf16le"), "UTF-16"],
    ["forget", "", "is online"],
  ]) {
    expect(await (await app.api(`props/crypt/${action}`, body)).text()).toContain(cause);
  }
  expect(prop.orders()).toEqual([]);
});

test("a command carries its conditions to the prop, with the chip's id", async () => {
  const { app, prop } = await withProp();
  await app.api("props/crypt/command", "if game=2,before=9 solve");
  expect(prop.on("stumbles/crypt/command")).toContain("if id=0000c0de,game=2,before=9 solve");
});

test("a prop with firmware 0.1.0 is listed, and that is all", async () => {
  const broker = await openBroker();
  const prop = await scriptedProp(broker.url, rig.OLD_FIRMWARE);
  const software = { escapeRoomMaster: true, xcape: "r", homeAssistant: "ha" };
  const app = await openConsole({ broker, ...software });
  await until(() => expect(app.view()).toMatchObject({ online: true, needsUpdate: true }));
  await prop.become(SOLVED);
  await until(() => expect(app.view()?.status.opened).toBe(true));

  for (const [action, body] of [["command", "solve"], ["settings"], ["settings", '{"volume":3}']]) {
    expect(await (await app.api(`props/crypt/${action}`, body)).text()).toContain("Update this");
  }
  const poll = await fetch(`${app.origin}/hook/crypt/solved?token=${app.token}`);
  expect([poll.status, await poll.text()]).toEqual([503, "needs an update"]);
  expect([await app.json("games"), await app.json("roll-call")]).toEqual([[], {}]);
  expect(prop.on("stumbles/crypt/command")).toEqual(["status"]);
  expect(prop.on("Room/r/Props/crypt/outbox")).toEqual(["DISCONNECTED"]);
  expect(prop.on("ha/button/stumbles_crypt/reset/config")).toEqual([]);
});

test.each([
  ["0.2.0", { id: "0000beef" }],
  ["0.1.0", rig.OLD_FIRMWARE],
])("a namesake on the broker, with firmware %s, turns Solve off", async (_version, other) => {
  const { app, broker, prop } = await withProp();
  await scriptedProp(broker.url, other);
  await until(() => expect(app.venue.problems.join()).toContain("Two props are named crypt"));
  expect(await (await app.api("props/@0000c0de/command", "solve")).text()).toContain("neither");
  expect(prop.orders()).toEqual([]);
});

test("a retained state shows a prop as offline, and is neither logged nor commanded", async () => {
  const broker = await openBroker();
  const { client, on } = await openClient(broker.url);
  const keep = { retain: true, qos: 1 } as const;
  await client.publishAsync("stumbles/crypt/online", "online", keep);
  await client.publishAsync("stumbles/crypt/state", JSON.stringify(rig.statusWith(SOLVED)), keep);
  const app = await openConsole({ broker });
  await until(() => expect(app.view()?.online).toBe(false));
  expect(await (await app.api("props/crypt/command", "solve")).text()).toContain("offline");
  expect(await app.json("games")).toEqual([]);

  await app.api("props/crypt/forget", "");
  await until(() => expect(on("stumbles/crypt/state").at(-1)).toBe(""));
  expect([app.view(), on("stumbles/crypt/command")]).toEqual([undefined, ["status"]]);
});

test("rubbish on the broker changes nothing", async () => {
  const { app, prop } = await withProp();
  const wrong = [{ colors: "RRRR" }, { name: "other" }, { stages: 1e9 }, { faults: "all" }];
  const states = wrong.map((changes) => JSON.stringify({ ...rig.statusWith(SOLVED), ...changes }));
  for (const text of ["{", "null", "[]", '{"type":"press"}', "x".repeat(9000), ...states]) {
    for (const topic of ["crypt/state", "crypt/event", "crypt/reply", "<b>/state", "crypt"]) {
      prop.client.publish(`stumbles/${topic}`, text);
    }
  }
  await prop.become({ strikes: 3 });
  await until(() => expect(app.view()?.status.strikes).toBe(3));
  expect([app.venue.props.length, await app.json("games")]).toEqual([1, []]);
});

test("a script still gets the feed as server-sent events", async () => {
  const { app } = await withProp();
  const { value } = await (await app.api("feed")).body!.getReader().read();
  const [, json] = new TextDecoder().decode(value).match(/^data: (.*)/)!;
  expect(JSON.parse(json)).toMatchObject({ names: ["crypt"], changed: [{ online: true }] });
});

test.each([
  [3, "unavailable"],
  [5, "user name or password. The password starts or ends with a space"],
])("a broker's refusal %i is named as it is", async (code, cause) => {
  const server = createServer((socket) => {
    socket.on("error", () => {}).once("data", () => socket.end(Buffer.of(0x20, 2, 0, code)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const url = `mqtt://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const { venue } = await openConsole({
    broker: { url, prefix: "stumbles", username: "gm", password: "x " },
  });
  await until(() => expect(venue.problems.join()).toContain(cause));
});

describe("options", () => {
  const flags = { broker: " 192.168.1.10 ", prefix: "stumbles" };

  test("a password comes from a URL, the environment or a file, and is kept out of the URL", () => {
    const file = join(rig.scratchFolder(), "password.txt");
    writeFileSync(file, "\ufeff\r\np@ss\r\n  \r\n");
    const env = { STUMBLES_MQTT_USER: "gm", STUMBLES_MQTT_PASSWORD: "p@ss" };
    for (const broker of [
      brokerFrom({ ...flags, broker: "MQTT://gm:p%40ss@192.168.1.10" }, {}),
      brokerFrom(flags, env),
      brokerFrom({ ...flags, brokerUser: "gm", brokerPasswordFile: file }, {}),
    ]) {
      const url = "mqtt://192.168.1.10";
      expect(broker).toEqual({ url, username: "gm", password: "p@ss", prefix: "stumbles" });
    }
  });

  test("a % that escapes nothing is part of the password", () => {
    const home = { ...flags, homeAssistantBroker: "127.0.0.1:1884", homeAssistantBrokerUser: "ha" };
    expect(
      brokerFrom(
        home,
        { STUMBLES_MQTT_PASSWORD: "other", STUMBLES_HA_PASSWORD: "own" },
        "homeAssistantBroker",
      ),
    ).toMatchObject({ url: "mqtt://127.0.0.1:1884", username: "ha", password: "own" });
    expect(brokerFrom({ ...flags, broker: "gm:100%@192.168.1.10" }, {}).password).toBe("100%");
  });

  test("a UTF-16 password file is refused as that", () => {
    const file = join(rig.scratchFolder(), "password.txt");
    for (const text of ["\ufeffp@ss\r\n", "p@ss"]) {
      writeFileSync(file, text, "utf16le");
      const given = { ...flags, brokerUser: "gm", brokerPasswordFile: file };
      expect(() => brokerFrom(given, {})).toThrow(/password\.txt: is UTF-16.*save it as UTF-8/);
    }
  });

  test.each(["", "gm\np@ss"])("a password file that holds %j is refused", (text) => {
    const brokerPasswordFile = join(rig.scratchFolder(), "password.txt");
    writeFileSync(brokerPasswordFile, text);
    expect(() => brokerFrom({ ...flags, brokerPasswordFile }, {})).toThrow("on one line");
  });

  test("a bad address is not repeated", () => {
    expect(() => brokerFrom({ ...flags, broker: "http://gm:hunter2@x" }, {})).toThrow(
      /^--broker takes (?!.*hunter2)/,
    );
  });

  test.each([
    ["pc", "http://pc:14999"],
    ["pc:80", "http://pc:80"],
    ["http://pc:15000/", "http://pc:15000"],
  ])("Houdini at %s is %s", (given, origin) => {
    expect(houdiniOrigin(given, 14999)).toBe(origin);
  });
});
