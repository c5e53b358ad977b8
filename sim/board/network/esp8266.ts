// The Espruino WiFi's `Wifi` module: devices/EspruinoWiFi.js in Espruino's docs.
import { Emitter, type Callback } from "../espruino/emitter.ts";
import type { Radio } from "../espruino/espruino.ts";
import { stringify } from "../espruino/json.ts";
import type { WiredCpu } from "../espruino/machine.ts";
import { AtModule, type LineListener } from "./at-module.ts";
import { Esp8266Sockets } from "./esp8266-sockets.ts";
import { Station } from "./station.ts";

/** The chip's start, and the module's two pauses of 500 ms. */
const POWER_UP_MS = 1400;
const JOIN_TIMEOUT_MS = 20000;

export function esp8266Radio(machine: WiredCpu): Radio {
  const { cpu, lan } = machine;
  const emitter = new Emitter();
  const station = new Station(machine, lan);
  const sockets = new Esp8266Sockets(cpu, (event) => cpu.emit(emitter, event));
  let startedAtMs = 0;
  const soon = (callback?: Callback, ...args: unknown[]): void =>
    callback && cpu.queue(() => cpu.call(callback, ...args));

  function powerUp(): AtModule {
    const at = (sockets.at = new AtModule(machine, station, sockets));
    const ignore: LineListener = () => ignore;
    startedAtMs = cpu.nowMs + POWER_UP_MS;
    at.cmd("ATE0\r\n", POWER_UP_MS, ignore);
    at.cmd("AT+CIPDINFO=1\r\n", 1000, () => undefined);
    return at;
  }

  /** Runs one of the module's own commands, and gives its first line. It quotes as JSON does. */
  function ask(name: string, texts: string[], timeoutMs: number, done: LineListener): void {
    const hear: LineListener = (line) => (line === "WIFI DISCONNECT" ? hear : void done(line));
    (sockets.at ?? powerUp()).cmd(`${name}=${texts.map(stringify)}\r\n`, timeoutMs, hear);
  }

  const Wifi = {
    ...emitter.methods,
    get at() {
      return sockets.at?.exports;
    },
    connect: (ssid: string, { password = "" }: { password?: string }, callback?: Callback) =>
      ask("AT+CWJAP", [ssid, password], JOIN_TIMEOUT_MS, (line = "Timeout") =>
        soon(callback, line === "OK" ? null : `WiFi connect failed: ${line}`),
      ),
    setHostname: (name: string, callback: Callback) =>
      ask("AT+CWHOSTNAME", [name], 500, (line) => soon(callback, line === "OK" ? null : line)),
    /** Cuts the chip's power. */
    disconnect(callback?: Callback): void {
      if (cpu.nowMs < startedAtMs)
        cpu.misuse("the Wifi module throws if it is stopped as it starts");
      sockets.powerDown();
      cpu.effect(() => station.restart());
      soon(callback);
    },
  };

  // Sockets here are not polled, so nothing calls what a program puts in the place of these.
  const globals = { "\xff": { JSN: { recv: () => "", close: () => undefined } } };
  return { globals, modules: { Wifi, net: sockets.exports }, station, openDoors: new Set() };
}
