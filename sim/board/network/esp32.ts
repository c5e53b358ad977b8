// The ESP32's own radio: libs/network/esp32/jswrap_esp32_network.c and network_esp32.c.
import { Emitter, type Callback } from "../espruino/emitter.ts";
import type { RadioService, Radio } from "../espruino/espruino.ts";
import type { WiredCpu } from "../espruino/machine.ts";
import { WifiVariables } from "./esp32-variables.ts";
import { ACCESS_POINT } from "./lan.ts";
import { Socket } from "./socket.ts";
import { LATENCY_MS } from "./wire.ts";

/** How long TCP tries a host that does not answer. An assumption. */
const CONNECT_TIMEOUT_MS = 18000;
const SCAN_MS = 2000;
const PING = { count: 5, timeoutMs: 1000, gapMs: 500, bytes: 32 };
const REASONS = { "no-network": "NO_AP_FOUND", "wrong-password": "4WAY_HANDSHAKE_TIMEOUT" };

/** jswrap_wifi_connect copies the name into too small a buffer. */
const MAX_SSID_BYTES = 31;
/** Other people's networks, as many as a town center has. */
const NEIGHBORS = Array.from({ length: 30 }, (_, index) => `Neighbor's WiFi ${index}`);

export function esp32Radio(machine: WiredCpu): Radio {
  const { cpu, world, lan } = machine;
  const emitter = new Emitter();
  const variables = new WifiVariables(machine);
  const openDoors = new Set<RadioService>(["telnet", "bluetooth"]);
  let reason = "UNSPECIFIED";
  let scanning = false;
  let onPing: Callback | undefined;
  let isPinging = false;

  // WiFi starts only after the boot code has run.
  cpu.queue(() => openDoors.add("access-point"));

  const { ssid: name } = lan.wifi;

  /** sendWifiEvent never takes its lock off `details`. */
  function tell(event: string, details: object): void {
    variables.lock(details);
    cpu.queue(() => cpu.emit(emitter, event, details));
  }

  /** It does not try again, and `connect`'s callback never hears of it. */
  function lost(why: string): void {
    reason = why;
    tell("disconnected", { ssid: name, mac: ACCESS_POINT.mac, reason: "200", msg: why });
  }
  lan.onLost = () => lost("BEACON_TIMEOUT");

  function ping(address: string, seqNo: number, bytesSoFar: number): void {
    const answered = lan.answers(address) && !world.faults.has("ping-blocked");
    const respTime = answered ? 2 * LATENCY_MS : PING.timeoutMs;
    cpu.at(world.clock.nowMs + respTime, () => {
      const bytes = answered ? PING.bytes : 0;
      const result = { seqNo, respTime, bytes, totalBytes: bytesSoFar + bytes };
      cpu.callSoon(onPing, result);
      isPinging = seqNo < PING.count;
      if (!isPinging) return;
      cpu.at(world.clock.nowMs + PING.gapMs, () => ping(address, seqNo + 1, result.totalBytes));
    });
  }

  const Wifi = {
    ...emitter.methods,
    connect(ssid: string, options?: { password?: string }, callback?: Callback): void {
      if (typeof ssid !== "string") throw new Error("No SSID provided");
      cpu.effect(() => {
        // Seen on an ESP32-C3: a join during another is dropped, with no callback.
        if (lan.isJoining) return;
        lan.join(ssid.slice(0, MAX_SSID_BYTES), options?.password ?? "", (result) => {
          if (result !== "joined") return lost(REASONS[result]);
          tell("associated", {
            ssid,
            mac: ACCESS_POINT.mac,
            channel: String(ACCESS_POINT.channel),
          });
          cpu.callSoon(callback, null);
          tell("connected", { ip: "192.0.2.2", netmask: "255.255.255.0", gw: "192.0.2.1" });
        });
      });
    },
    disconnect(callback?: Callback): void {
      if (lan.joined) lost("ASSOC_LEAVE");
      cpu.effect(() => lan.restartRadio());
      cpu.callSoon(callback);
    },
    stopAP(callback?: Callback): void {
      openDoors.delete("access-point");
      cpu.callSoon(callback);
    },
    scan(callback: Callback): void {
      if (scanning) throw new Error("A scan is already in progress");
      scanning = true;
      cpu.effectAt(cpu.nowMs + SCAN_MS, () => {
        scanning = false;
        const heard = [...NEIGHBORS, ...(lan.hearsNetwork ? [name] : [])];
        const networks = heard.map((ssid) => ({ ...ACCESS_POINT, authMode: "wpa2", ssid }));
        variables.holdBriefly(networks);
        cpu.callSoon(callback, networks);
      });
    },
    ping(address: string, callback?: Callback): void {
      if (!/^\d+(\.\d+){3}$/.test(address)) throw new Error("Not a valid IP address");
      if (isPinging)
        cpu.misuse("a ping began before the last had ended, and they share their state");
      isPinging = true;
      onPing = world.faults.has("ping-silent") ? undefined : callback;
      cpu.effect(() => ping(address, 1, 0));
    },
    getStatus: () => (lan.joined ? { station: "connected", ...ACCESS_POINT } : { station: reason }),
  };

  const net = {
    /** The socket is a blocking one, so this waits for the host, or for the timeout. */
    connect({ host, port }: { host: string; port: number }, callback?: Callback): object {
      const answers = lan.answers(host);
      if (lan.joined && !answers) {
        world.probe({ probe: "connect-stall", t: cpu.nowMs, ms: CONNECT_TIMEOUT_MS });
      }
      if (lan.joined) cpu.block(answers ? 2 * LATENCY_MS : CONNECT_TIMEOUT_MS);
      if (!answers || lan.refuses(port)) throw new Error("Unable to create socket");
      const socket = new Socket(cpu, callback);
      cpu.effect(() => {
        if (lan.answers(host) && !lan.refuses(port)) socket.wire = lan.connect(host, port, socket);
        else socket.closed();
      });
      return socket.object;
    },
  };

  const TelnetServer = {
    setOptions({ mode }: { mode?: string }): void {
      if (mode === "off") openDoors.delete("telnet");
      if (mode === "on") openDoors.add("telnet");
    },
  };
  const NRF = { sleep: () => void openDoors.delete("bluetooth") };

  const globals = { NRF, ...variables.globals };
  return { globals, modules: { Wifi, net, TelnetServer }, openDoors, variables };
}
