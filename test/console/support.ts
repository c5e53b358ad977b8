import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer, type AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import mqtt from "mqtt";
import { onTestFinished, vi } from "vitest";
import { LOOPBACK, startMqttServer } from "../../console/builtin-broker/mqtt-server.ts";
import { ALL_RIGHTS } from "../../console/builtin-broker/rights.ts";
import { partsOf } from "../../console/untrusted.ts";
import { startConsole, type ConsoleOptions } from "../../console/start.ts";
import type { Status } from "../../firmware/prop/messages.ts";

export const until = <T>(check: () => T | Promise<T>) =>
  vi.waitFor(check, { timeout: 40_000, interval: 10 });

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "stumbles-console-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** Holds a port on loopback until `release`. */
export async function takePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const release = () => new Promise((closed) => server.close(closed));
  onTestFinished(() => void release());
  return { port: (server.address() as AddressInfo).port, release };
}

/** It stands for the props' network. It is on loopback, and only Linux has it. */
export const PROPS_ADDRESS = process.platform === "linux" ? "127.0.0.2" : undefined;

export function statusWith(changes: Partial<Status> = {}): Status {
  return {
    ...{ type: "status", phase: "ready", stage: 1, stages: 5, strikes: 0, colors: "RYGB" },
    ...{ game: 1, seed: 7, level: "full", started: false, seconds: 0, result: null },
    ...{ strikeLimit: 0, timeLimit: 0, colorblind: false, wordlights: false },
    ...{ opened: false, unlocked: false },
    ...{ mode: "room", testing: false, name: "crypt", board: "wifi", version: "0.2.0" },
    ...{ id: "0000c0de", state: "dealt", refusal: null },
    ...{ lockTest: false, forgiven: 0, skipped: 0, addedSeconds: 0 },
    ...{ uptime: 9, faults: [], crash: null, network: "online", rssi: -50 },
    ...changes,
  } as Status;
}

export const OLD_FIRMWARE = { version: "0.1.0", id: undefined };

export const SOLVED = {
  phase: "solved",
  result: "play",
  opened: true,
  started: true,
  seconds: 95,
} as const;

export const LOCK_TEST = { state: "locktest", lockTest: true, unlocked: true } as Partial<Status>;

/** As firmware 0.2.0 has it. */
export const OLD_LOCK_TEST = {
  ...{ phase: "solved", state: "solved", result: "override" },
  ...{ opened: true, unlocked: true, lockTest: true },
} as const;

export async function openConsole(options: Partial<ConsoleOptions> = {}) {
  const folder = options.folder ?? scratchFolder();
  const running = await startConsole({ host: "127.0.0.1", port: 0, ...options, folder });
  let closing: Promise<void> | undefined;
  const close = () => (closing ??= running.close());
  onTestFinished(close);
  const { origin, hash } = new URL(running.link);
  const token = hash.replace("#token=", "");
  const api = (path: string, body?: string | Buffer) =>
    fetch(`${origin}/api/${path}`, {
      method: body === undefined ? "GET" : "POST",
      headers: { Authorization: `Bearer ${token}` },
      body,
    });
  const json = async (path: string, body?: string) => (await api(path, body)).json();
  const view = (name = "crypt") => running.venue.named(name)[0]?.view();
  return { ...running, close, folder, origin, token, api, json, view };
}

/** As a venue's own might be: open to all, and it retains commands like anything else. */
export async function openBroker() {
  const server = await startMqttServer({ isCommand: () => false, rightsOf: () => ALL_RIGHTS });
  onTestFinished(server.close);
  const { port } = await server.listen(LOOPBACK, 0);
  return { url: `mqtt://${LOOPBACK}:${port}`, port, prefix: "stumbles" };
}

/** Another program on the broker, which hears everything that it may. */
export async function openClient(url: string, options: mqtt.IClientOptions = {}) {
  const client = await mqtt.connectAsync(url, { reconnectPeriod: 0, ...options });
  onTestFinished(() => void client.end(true));
  const heard: { topic: string; text: string; retain: boolean }[] = [];
  client.on("message", (topic, payload, { retain }) => {
    heard.push({ topic, text: payload.toString(), retain });
  });
  await client.subscribeAsync("#");
  const on = (topic: string) =>
    heard.filter((each) => each.topic === topic).map(({ text }) => text);
  return { client, heard, on };
}

const QUESTIONS = ["status", "position", "settings", "wiring", "result"];

/** For a test that must choose each status. It agrees to every command. */
export async function scriptedProp(url: string, first: Partial<Status> = {}) {
  const { client, on } = await openClient(url);
  let status = statusWith(first);
  const root = `stumbles/${status.name}`;
  client.on("message", (topic, payload) => {
    if (topic !== `${root}/command` || !`${payload}`.trim()) return;
    const { verb } = partsOf(`${payload}`);
    const replies: Record<string, unknown> = {
      status,
      settings: { type: "settings" },
      wiring: { type: "wiring", wiring: {} },
      result: { type: "result" },
      position: {
        ...{ type: "position", game: 1, initial: "RYGB", colors: "RYGB", flashes: [0] },
        ...{ level: "full", waiting: true, stage: 1, strikes: 0, answered: 0, owed: false },
        memory: [null],
      },
    };
    client.publish(`${root}/reply`, JSON.stringify(replies[verb] ?? { type: "ok" }));
  });
  async function become(changes: Partial<Status>) {
    status = statusWith({ ...first, ...changes });
    await client.publishAsync(`${root}/state`, JSON.stringify(status), { retain: true, qos: 1 });
  }
  await become({});
  const orders = () =>
    on(`${root}/command`)
      .map(partsOf)
      .filter(({ verb }) => !QUESTIONS.includes(verb))
      .map(({ command }) => command);
  async function die() {
    client.removeAllListeners("message");
    await client.publishAsync(`${root}/online`, "offline", { retain: true, qos: 1 });
    client.end(true);
  }
  return { client, on, become, orders, die };
}
