import { generate } from "mqtt-packet";
import { describe, expect, test, vi } from "vitest";
import { esp32Settings } from "../../firmware/prop/settings-table.ts";
import { settingsFromText } from "../../firmware/prop/settings.ts";
import { VirtualBroker } from "../../sim/bench/network/index.ts";
import { SET_UP, command, published, startOnline } from "./networked-prop.ts";
import { DEAL, linesOf, outputsOf, startProp, times } from "./prop.ts";

const HOUR_MS = 3_600_000;
const bytesOf = (text) => Buffer.from(text).toString("latin1");

test.each([
  ["wifi", "Café", "red,green"],
  ["wifi", '\\", 🚪 '.padEnd(30, ","), '\\,"ü'.padEnd(62, "\\")],
  ["esp32", "é".padEnd(30, "x"), '\\,"ü'.padEnd(62, "x")],
])("the %s board joins %j with exactly its password", (board, ssid, password) => {
  const wifi = { ssid: bytesOf(ssid), password: bytesOf(password) };
  const network = Object.assign(new VirtualBroker(), { wifi });
  const lines = [`set wifi-ssid "${ssid}"`, `set wifi-password "${password}"`];
  expect(startOnline(board, lines, { network }).status().network).toBe("online");
});

describe("the Espruino WiFi", () => {
  test("runs no part of a message that its radio cut, and comes back", () => {
    const prop = startOnline("wifi", ["reset 7", "disable"]);
    for (let round = 0; round < 40; round++) {
      const events = prop.run(round * 37, { fault: "radio-cut" }, command("reset 123456"), 30_000);
      expect(linesOf(events, "game"), `round ${round}`).toEqual([]);
      expect(published(events, "reply")).not.toContainEqual({ type: "ok" });
    }
    expect(prop.state()).toMatchObject({ seed: 7, network: "online" });
    expect(prop.retained("online")).toBe("online");
  });

  test("takes a message on a topic that it never asked for as a stream out of step", () => {
    const network = new VirtualBroker();
    const connect = vi.spyOn(network, "connect");
    const prop = startOnline("wifi", [], { network });
    const [, , peer] = connect.mock.lastCall;
    peer.data("0\x05\0\x01,45");
    expect(linesOf(prop.run(500), "network")[0]).toMatchObject({ step: "tcp" });
  });

  test("runs no message that the CR LF of the radio's next line has made up", () => {
    const network = new VirtualBroker();
    const connect = vi.spyOn(network, "connect");
    const prop = startOnline("wifi", ["reset 7"], { network });
    const [, , peer] = connect.mock.lastCall;
    const { topic, payload } = command("reset 123456").publish;
    const packet = generate({ cmd: "publish", topic, payload, qos: 0, dup: false, retain: false });
    peer.data(packet.toString("latin1").slice(0, -2));
    prop.run(40);
    peer.data("\r\n");
    const events = prop.run(1000);
    expect(published(events, "reply")).toMatchObject([{ type: "error" }]);
    expect(linesOf(events, "game")).toEqual([]);
  });

  test.each(["reset 42\r\n", "reset 42\r", "reset 42\n"])("runs a whole %j", (payload) => {
    const prop = startOnline("wifi");
    prop.run(command(payload), 500);
    expect(prop.state().seed).toBe(42);
  });

  test.each([2300, 2800, 3300, 3800])("takes a new setting %i ms into its start", (ms) => {
    const prop = startProp(SET_UP, { board: "wifi", network: new VirtualBroker() });
    prop.run({ power: "off" }, { power: "on" }, 100, { send: "set name vault" }, ms - 2000);
    prop.run(
      { send: "set name crypt" },
      ms,
      { send: "set name vault" },
      ms,
      { send: "set name crypt" },
      20_000,
    );
    expect(prop.status().network).toBe("online");
  });
});

describe("the ESP32", () => {
  test("refuses a name that it would cut short", () => {
    expect(startProp([], { board: "esp32" }).ask(`set wifi-ssid ${"x".repeat(32)}`)).toEqual({
      type: "error",
      message: "Espruino on an ESP32 cuts a network's name off at 31 bytes",
    });
  });

  test("still loads such a name from its flash", () => {
    expect(
      settingsFromText(esp32Settings, `wifi-ssid ${"x".repeat(32)}\n`)["wifi-ssid"],
    ).toHaveLength(32);
  });

  test("holds its lock through hours with no router, and is back within a minute", () => {
    const prop = startOnline("esp32", ["solve", "disable"]);
    expect(outputsOf(prop.run({ fault: "wifi-down" }, 2 * HOUR_MS))).toEqual([]);
    prop.run({ repair: "wifi-down" }, 60_000);
    expect(prop.state()).toMatchObject({ network: "online", unlocked: true });
    expect(prop.bench.inspect().boots).toBe(1);
    // The two events of a join, and no scan.
    expect(prop.bench.prop.espruino.radio.variables.peak).toBe(20);
  });

  test.each(["ping-blocked", "ping-silent"])("gets online with %s", (fault) => {
    const prop = startProp(SET_UP, { board: "esp32", network: new VirtualBroker() });
    prop.run({ fault }, 25_000);
    expect(prop.status().network).toBe("online");
    prop.run({ fault: "broker-lost" }, 5000, { repair: "broker-lost" }, 10_000);
    expect(prop.status().network).toBe("online");
  });

  test("never tries a silent host during a game, and seldom between games", () => {
    const prop = startProp([...SET_UP, DEAL, "press stumble"], { board: "esp32" });
    const stalls = [];
    prop.bench.onProbe((probe) => probe.probe === "connect-stall" && stalls.push(probe));
    prop.run({ fault: "broker-unreachable" }, 60_000);
    expect(stalls).toHaveLength(0);
    prop.run({ send: "reset" }, 60_000);
    expect(stalls).toHaveLength(1);
  });

  describe("behind a firewall that drops ping, in a game that was begun", () => {
    function restarted() {
      const prop = startOnline("esp32", ["set mode room", DEAL, "press stumble"]);
      const stalls = [];
      prop.bench.onProbe((probe) => probe.probe === "connect-stall" && stalls.push(probe));
      prop.run({ fault: "ping-blocked" }, { power: "off" }, { power: "on" });
      return { prop, stalls };
    }

    test("is back within 15 minutes of being left", () => {
      const { prop } = restarted();
      prop.run(HOUR_MS / 4);
      expect(prop.status()).toMatchObject({ network: "online", started: true });
    });

    test("never freezes while it is played, and is back within 15 minutes of its host", () => {
      const { prop, stalls } = restarted();
      prop.run({ fault: "broker-unreachable" }, times(4, [9 * 60_000, "up"]));
      expect(stalls).toEqual([]);
      while (stalls.length < 6) prop.run(60_000);
      prop.run({ repair: "broker-unreachable" }, HOUR_MS / 4);
      expect(prop.status().network).toBe("online");
    });
  });

  test("takes a new network in the middle of a join, which drops a second one", () => {
    const prop = startProp(SET_UP, { board: "esp32", network: new VirtualBroker() });
    prop.run({ send: "set wifi-ssid other" }, 2500, { send: SET_UP.find((it) => /ssid/.test(it)) });
    prop.run(10_000);
    expect(prop.status().network).toBe("online");
  });
});
