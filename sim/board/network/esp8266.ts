// The Espruino WiFi's `Wifi` module, and `net` through it: devices/EspruinoWiFi.js in Espruino's
// docs. Nothing blocks.
import { Emitter, type Callback } from "../espruino/emitter.ts";
import type { Radio } from "../espruino/espruino.ts";
import { stringify } from "../espruino/json.ts";
import type { WiredCpu } from "../espruino/machine.ts";
import { LINKS } from "./at-firmware.ts";
import { AtModule, type Handlers, type LineListener } from "./at-module.ts";
import { Socket } from "./socket.ts";

/** The chip's start, and the module's two pauses of 500 ms. */
const POWER_UP_MS = 1400;
const JOIN_TIMEOUT_MS = 20000;
const CONNECT_TIMEOUT_MS = 10000;
const SEND_TIMEOUT_MS = 2000;
const CLOSE_TIMEOUT_MS = 1000;

export function esp8266Radio(machine: WiredCpu): Radio {
  const { cpu, lan } = machine;
  const emitter = new Emitter();
  /** By the chip's number for each. One that is forgotten here may still be open there. */
  const sockets = new Map<number, Socket>();
  /** Unset while the chip has no power. */
  let at: AtModule | undefined;
  let startedAtMs = 0;
  /** The module notes a join, and never a loss. */
  let hasJoined = false;
  /** What is to be written at the chip's next prompt. */
  let unsent = "";

  const handlers: Handlers = {
    line(line) {
      const [, link, news] = /^(\d),(CONNECT|CLOSED)/.exec(line) ?? [];
      if (news === "CLOSED") forget(Number(link));
      else if (line === "> ") at?.write(unsent);
      else if (line === "WIFI GOT IP") cpu.emit(emitter, "connected");
      else if (line === "WIFI CONNECTED") {
        hasJoined = true;
        cpu.emit(emitter, "associated");
      }
      // The module waits for "WIFI DISCONNECTED" and the chip says "WIFI DISCONNECT", so the
      // program never hears of a loss.
      else return news !== undefined;
      return true;
    },
    data: (link, bytes) => sockets.get(link)?.data(bytes),
    idle: () => sockets.forEach((socket) => socket.poll()),
  };

  function forget(link: number): void {
    sockets.get(link)?.closed();
    sockets.delete(link);
  }

  function powerUp(): AtModule {
    at = new AtModule(machine, handlers);
    const ignore: LineListener = () => ignore;
    startedAtMs = cpu.nowMs + POWER_UP_MS;
    at.cmd("ATE0\r\n", POWER_UP_MS, ignore);
    at.cmd("AT+CIPDINFO=1\r\n", 1000, () => undefined);
    return at;
  }

  /** Runs one of the module's own commands, and gives its first line. It quotes as JSON does. */
  function ask(name: string, texts: string[], timeoutMs: number, done: LineListener): void {
    const hear: LineListener = (line) => (line === "WIFI DISCONNECT" ? hear : void done(line));
    (at ?? powerUp()).cmd(`${name}=${texts.map(stringify)}\r\n`, timeoutMs, hear);
  }

  function sendOn(link: number, chunk: string, fail: () => void): void {
    const hear: LineListener = (line) => {
      unsent = line === "OK" ? chunk : "";
      if (["OK", `Recv ${chunk.length} bytes`, "busy s..."].includes(`${line}`)) return hear;
      if (line !== "SEND OK") fail();
    };
    at?.exports.cmd(`AT+CIPSEND=${link},${chunk.length}\r\n`, SEND_TIMEOUT_MS, hear);
  }

  function connect({ host, port }: { host: string; port: number }, callback?: Callback): object {
    let link = 0;
    while (sockets.has(link)) link++;
    if (!at || !hasJoined || link >= LINKS) throw new Error("Unable to create socket");
    const socket = new Socket(cpu, callback, () => at?.exports.isBusy() ?? true);
    const isOwn = (): boolean => sockets.get(link) === socket;
    const drop = (): void => void (isOwn() && forget(link));
    socket.wire = {
      send: (chunk) => sendOn(link, chunk, drop),
      close: () => isOwn() && at?.cmd(`AT+CIPCLOSE=${link}\r\n`, CLOSE_TIMEOUT_MS, drop),
    };
    sockets.set(link, socket);
    at.cmd(`AT+CIPSTART=${link},"TCP","${host}",${port}\r\n`, CONNECT_TIMEOUT_MS, (line) =>
      line === "OK" ? socket.opened() : drop(),
    );
    // A read of a socket that is still waiting gives "", which Espruino takes for connected.
    socket.announce();
    return socket.object;
  }

  const Wifi = {
    ...emitter.methods,
    get at() {
      return at?.exports;
    },
    connect: (ssid: string, { password = "" }: { password?: string }, callback?: Callback) =>
      ask("AT+CWJAP", [ssid, password], JOIN_TIMEOUT_MS, (line = "Timeout") =>
        cpu.callSoon(callback, line === "OK" ? null : `WiFi connect failed: ${line}`),
      ),
    setHostname: (name: string, done: Callback) =>
      ask("AT+CWHOSTNAME", [name], 500, (line) => cpu.callSoon(done, line === "OK" ? null : line)),
    /** Cuts the chip's power. */
    disconnect(callback?: Callback): void {
      if (cpu.nowMs < startedAtMs)
        cpu.misuse("the Wifi module throws if it is stopped as it starts");
      if (at) at.hasPower = false;
      at = undefined;
      for (const link of sockets.keys()) forget(link);
      cpu.effect(() => lan.restartRadio());
      cpu.callSoon(callback);
    },
  };

  // Sockets here are not polled, so nothing calls what a program puts in the place of these.
  const globals = { "\xff": { JSN: { recv: () => "", close: () => undefined } } };
  return { globals, modules: { Wifi, net: { connect } }, openDoors: new Set() };
}
