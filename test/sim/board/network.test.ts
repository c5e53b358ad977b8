import { once } from "node:events";
import { createServer, type AddressInfo } from "node:net";
import { generate, parser, type Packet } from "mqtt-packet";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import * as network from "../../../sim/bench/network/index.ts";
import { Realtime } from "../../../sim/bench/realtime.ts";
import { rig, STOPWATCH } from "./rig.ts";

const { WIFI_SSID, WIFI_PASSWORD, BROKER_ADDRESS, BROKER_PORT } = network;
const RADIOS = ["wifi", "esp32"] as const;
type Radio = (typeof RADIOS)[number];

/** A board that runs each line from the host, once it has had time to join. */
function joined(board: Radio, host: network.NetworkHost = new network.VirtualBroker()) {
  const self = rig(
    `${STOPWATCH} E.setConsole(null, { force: true });
    const Wifi = require("Wifi");
    let socket, line = "";
    const join = (password = "${WIFI_PASSWORD}") =>
      Wifi.connect("${WIFI_SSID}", { password }, (error) => note(error || "joined"));
    function open(host = "${BROKER_ADDRESS}", port = ${BROKER_PORT}) {
      const before = ms();
      try {
        socket = require("net").connect({ host, port }, () => note("connect"));
      } catch (error) {
        return note([error.message, ms() - before]);
      }
      for (const event of ["drain", "error", "close"]) socket.on(event, () => note(event));
      socket.on("data", (data) => note({ data }));
    }
    ${board === "wifi" ? "USB" : "Serial1"}.on("data", (bytes) => {
      if ((line += bytes).endsWith("\\n")) { const code = line; line = ""; eval(code); }
    });
    Wifi.on("disconnected", () => note("disconnected"));
    join();`,
    { board, network: host },
  ).run(5000);
  expect(self.notes.splice(0)).toEqual(["joined"]);
  /** Returns what the board noted meanwhile. */
  const wait = (waitMs: number) => self.run(waitMs).notes.splice(0);
  const exec = (code: string, waitMs = 500) => self.run({ send: code }) && wait(waitMs);
  const write = (packet: Packet) =>
    exec(`socket.write(atob("${generate(packet).toString("base64")}"))`);
  return { ...self, wait, exec, write };
}

function packetsIn(notes: any[]) {
  const packets: any[] = [];
  const reader = parser().on("packet", (packet) => packets.push(packet));
  reader.parse(Buffer.from(notes.map((note) => note.data ?? "").join(""), "latin1"));
  return packets;
}

const will = { topic: "p/online", payload: Buffer.from("no"), retain: true };
const LOGIN: Packet = { cmd: "connect", clientId: "p", keepalive: 0, will };

function subscribed(board: Radio, login = LOGIN, topic = "p/+") {
  const self = joined(board);
  self.run({ publish: { topic: "p/old", payload: "stale", retain: true } });
  self.exec("open()");
  const subscribe: Packet = { cmd: "subscribe", messageId: 1, subscriptions: [{ topic, qos: 0 }] };
  return { ...self, answers: packetsIn([...self.write(login), ...self.write(subscribe)]) };
}

describe.each(RADIOS)("on the %s board", (radio) => {
  test("the broker answers, and marks only a stored message as retained", () => {
    const board = subscribed(radio);
    expect(board.answers).toMatchObject([
      { cmd: "connack", returnCode: 0 },
      { cmd: "suback", granted: [0] },
      { topic: "p/old", retain: true },
    ]);
    for (const topic of ["p/new", "p/a/b", "q/new"]) {
      board.run({ publish: { topic, payload: "é", retain: true } });
    }
    expect(packetsIn(board.wait(50))).toMatchObject([
      { topic: "p/new", retain: false, payload: Buffer.from("é") },
    ]);
  });

  test("packets are split or joined, and no byte is lost", () => {
    const pieces = (fault: "packets-split" | "packets-joined") => {
      const board = subscribed(radio).run({ fault });
      for (const payload of ["a", "b"]) {
        board.run({ publish: { topic: "p/x", payload: payload.repeat(50) } }, 10);
      }
      const notes = board.run(300).notes;
      expect(packetsIn(notes).map(({ payload }) => payload[49])).toEqual([97, 98]);
      return notes.length;
    };
    expect(pieces("packets-split")).toBeGreaterThan(6);
    expect(pieces("packets-joined")).toBe(1);
  });

  test("a lost broker closes the socket, and sends no will", () => {
    const board = subscribed(radio);
    board.run({ fault: "broker-lost" });
    expect(board.wait(50)).toEqual(["close"]);
    expect(board.all("mqtt")).toEqual([]);
    board.exec(`socket.write("x")`);
    expect(board.crashes()).toEqual(["Uncaught Error: This socket is closed"]);
  });

  test("an unreachable host tells nobody, and TCP delivers when it is back", () => {
    const board = subscribed(radio);
    board.run({ fault: "broker-unreachable" }, { publish: { topic: "p/x", payload: "late" } });
    expect(board.wait(30_000)).toEqual([]);
    board.run({ repair: "broker-unreachable" });
    expect(packetsIn(board.wait(50))).toMatchObject([{ topic: "p/x" }]);
  });

  test("a stuck radio joins only after a restart", () => {
    const board = joined(radio);
    board.run({ fault: "radio-stuck" });
    expect(board.exec("join()", 30_000)).not.toContain("joined");
    expect(board.exec("Wifi.disconnect(); join()", 5000)).toContain("joined");
  });

  test("real TCP reaches a server on loopback", async () => {
    const server = createServer((socket) => socket.once("data", (bytes) => socket.end(bytes)));
    await once(server.listen(0, "127.0.0.1"), "listening");
    const board = joined(radio, new network.TcpHost());
    const { port } = server.address() as AddressInfo;
    const realtime = new Realtime(board.bench, { speed: 0.5, maxCatchUpMs: 10 }).start();
    onTestFinished(() => {
      realtime.stop();
      board.bench.close();
      server.close();
    });
    realtime.step({ send: `open("127.0.0.1", ${port}); socket.write("\\xff\\0")` });
    await vi.waitFor(() => expect(board.notes).toContain("close"), 60_000);
    expect(board.notes).toEqual(["connect", "drain", { data: "\xff\0" }, "close"]);
  });
});

test("real TCP knows no address but loopback", () => {
  const host = new network.TcpHost();
  expect(["127.0.0.1", BROKER_ADDRESS, "127.example"].map((address) => host.has(address))).toEqual([
    true,
    false,
    false,
  ]);
});

describe("the broker", () => {
  test("sends the will one and a half keep-alives after the last packet", () => {
    const board = subscribed("wifi", { ...LOGIN, keepalive: 10 });
    const lastPacketMs = board.bench.nowMs - 500;
    const [{ t, ...message }] = board.run({ power: "off" }, 60_000).all("mqtt");
    expect(message).toEqual({ event: "mqtt", topic: "p/online", payload: "no", retain: true });
    expect(t - lastPacketMs).toBeCloseTo(15_000, -2);
  });

  test("sends the will on a close, and none after DISCONNECT", () => {
    const [rude, polite] = [subscribed("esp32"), subscribed("esp32")];
    rude.exec("socket.end()");
    polite.write({ cmd: "disconnect" });
    expect([rude.all("mqtt").length, polite.all("mqtt").length]).toEqual([1, 0]);
  });

  test("checks a login and a topic", () => {
    const answers = (password: string, topic?: string) => {
      const login = { ...LOGIN, username: network.BROKER_USER, password: Buffer.from(password) };
      return subscribed("esp32", login, topic).answers;
    };
    expect(answers("wrong")).toMatchObject([{ returnCode: 5 }]);
    expect(answers(network.BROKER_PASSWORD, `${network.FORBIDDEN_PREFIX}/#`)).toMatchObject([
      { returnCode: 0 },
      { granted: [128] },
    ]);
  });
});

describe("the Espruino WiFi", () => {
  const ASK = `Wifi.at.cmd("AT+CWJAP_CUR?\\r\\n", 1000, function hear(line) {
    note(line); if (line !== "OK") return hear; })`.replace("\n", "");

  test("says connect before TCP is up, and fails later without blocking", () => {
    const board = joined("wifi");
    board.run({ fault: "broker-unreachable" });
    expect(board.exec(`open(); socket.write("x")`, 9000)).toEqual(["connect"]);
    expect(board.wait(2000)).toEqual(["error", "close"]);
  });

  test("never tells of a lost network, answers when asked, and joins again by itself", () => {
    const board = joined("wifi");
    expect(board.exec(ASK)).toEqual([expect.stringMatching(/^\+CWJAP_CUR:.*,-58$/), "OK"]);
    board.run({ fault: "wifi-down" }, 30_000);
    expect(board.exec(ASK)).toEqual(["No AP", "OK"]);
    expect(board.run({ repair: "wifi-down" }, 5000).bench.inspect().wifiJoined).toBe(true);
  });

  test("reports a wrong password, and has no `at` while it is off", () => {
    const board = joined("wifi");
    expect(board.exec(`join("wrong")`, 5000)).toEqual(["WiFi connect failed: +CWJAP:2"]);
    expect(board.exec("Wifi.disconnect(); note(Wifi.at)")).toEqual([undefined]);
  });
});

describe("the ESP32", () => {
  test.each([
    ["broker-lost", 4],
    ["broker-unreachable", 18_000],
  ] as const)("with %s, blocks in connect for %d ms and throws", (fault, blockedMs) => {
    const board = joined("esp32");
    board.run({ fault });
    expect(board.exec("open()")).toEqual([["Unable to create socket", blockedMs]]);
  });

  test("pings five times without blocking", () => {
    const board = joined("esp32");
    const ping = `Wifi.ping("${BROKER_ADDRESS}", (result) => note(result.bytes > 0))`;
    expect(board.exec(ping, 3000)).toEqual(Array(5).fill(true));
    board.run({ fault: "broker-unreachable" });
    expect(board.exec(ping, 8000)).toEqual(Array(5).fill(false));
  });

  test("tells of a lost network, and stays off it", () => {
    const board = joined("esp32");
    board.run({ fault: "wifi-down" }, 10_000, { repair: "wifi-down" }, 60_000);
    expect(board.exec("note(Wifi.getStatus().station)")).toEqual([
      "disconnected",
      "BEACON_TIMEOUT",
    ]);
  });

  test("runs out of memory if it keeps failing to join", () => {
    const board = joined("esp32");
    board.run({ fault: "wifi-down" });
    board.exec("setInterval(join, 30000)", 3_600_000);
    expect(board.crashes()).toEqual(["Out of memory"]);
  });

  test("hears 30 other networks in a scan, at a cost in variables", () => {
    const board = joined("esp32");
    expect(board.exec("Wifi.scan((networks) => note(networks.length))", 3000)).toEqual([31]);
    expect(board.bench.prop.espruino.radio.variables.peak).toBeGreaterThan(31 * 15);
  });

  test("opens three doors, and the access point only after the boot code", () => {
    const doors = (program: string) =>
      rig(program, { board: "esp32" }).run(1).bench.inspect().openDoors;
    const shut = `require("TelnetServer").setOptions({ mode: "off" }); NRF.sleep();`;
    expect(doors("")).toEqual(["telnet", "bluetooth", "access-point"]);
    expect(doors(`${shut} require("Wifi").stopAP();`)).toEqual(["access-point"]);
    expect(doors(`${shut} setTimeout(require("Wifi").stopAP, 0);`)).toEqual([]);
  });
});
