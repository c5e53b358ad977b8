// Real Mosquitto, the real firmware and real browsers, for the slow tests.
import { once } from "node:events";
import { connect, createServer, type AddressInfo, type Socket } from "node:net";
import type { Browser, Page } from "playwright-core";
import { afterAll, expect, onTestFinished } from "vitest";
import { VirtualProp, roomSettings } from "../../console/demo/virtual-prop.ts";
import type { ConsoleOptions } from "../../console/start.ts";
import type { SettingValues } from "../../host/settings/file.ts";
import { launchChromium } from "../../tools/programs/browsers.ts";
import { loginOf, startMosquitto, type MosquittoOptions } from "../../tools/programs/mosquitto.ts";
import { openClient, openConsole, scratchFolder, until } from "./support.ts";

export async function openMosquitto(options?: MosquittoOptions) {
  const mosquitto = await startMosquitto(scratchFolder(), options);
  onTestFinished(mosquitto.kill);
  const broker = { url: mosquitto.url, prefix: "stumbles", ...loginOf("console") };
  return { ...mosquitto, broker, join: (user = "room") => openClient(broker.url, loginOf(user)) };
}

/** Two brokers, bridged both ways. The far one keeps what it retains through a restart. */
export async function openBridge() {
  const far = await openMosquitto({
    // Otherwise, started by root, it becomes a user who cannot write there.
    extraConf: `user root
persistence true
persistence_location ${scratchFolder()}/
autosave_on_changes true
autosave_interval 1`,
  });
  const { username, password } = loginOf("console");
  const near = await openMosquitto({
    extraConf: `connection far
address 127.0.0.1:${far.port}
topic stumbles/# both
restart_timeout 1
remote_username ${username}
remote_password ${password}
local_username console
notifications false`,
  });
  return { far, near };
}

let boards = 100;

export function wifiProp(port: number, settings: SettingValues = {}, name = "crypt") {
  const login = { "mqtt-user": name, "mqtt-password": loginOf(name).password };
  const prop = new VirtualProp("esp32", ++boards, {
    ...login,
    ...settings,
    ...roomSettings(name, port),
  });
  onTestFinished(() => prop.close());
  return Object.assign(prop, { status: () => prop.ask("status") as any });
}

/** One networked prop, and a console that sees it. */
export async function openRoom(settings?: SettingValues, options: Partial<ConsoleOptions> = {}) {
  const mosquitto = await openMosquitto();
  const prop = wifiProp(mosquitto.port, settings);
  prop.ask("reset");
  const app = await openConsole({ broker: mosquitto.broker, ...options });
  await until(() => expect(app.view()?.online).toBe(true));
  return { mosquitto, prop, app };
}

/** A way to a port on this computer that can be cut, with neither end told. */
export async function openCable(port: number) {
  let pairs: [near: Socket, far: Socket][] = [];
  const sockets: Socket[] = [];
  let isCut = false;
  const server = createServer((near) => {
    sockets.push(near.on("error", () => {}));
    if (isCut) return void near.destroy();
    const far = connect(port, "127.0.0.1").on("error", () => {});
    sockets.push(far);
    near.pipe(far).pipe(near);
    pairs.push([near, far]);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return {
    port: (server.address() as AddressInfo).port,
    /** Returns the ends of the connections that it has left hanging. */
    cut() {
      isCut = true;
      const hanging = pairs;
      pairs = [];
      for (const socket of hanging.flat()) socket.unpipe();
      return hanging.map(([near, far]) => ({ near, far }));
    },
    mend: () => void (isCut = false),
  };
}

/** Call once in a file. Each test gets a context of its own in one browser. */
export function useChromium() {
  let browser: Promise<Browser> | undefined;
  afterAll(async () => (await browser)?.close());
  return async (link: string, width = 1280) => {
    const context = await (
      await (browser ??= launchChromium())
    ).newContext({
      viewport: { width, height: 740 },
    });
    onTestFinished(() => context.close());
    const page = await context.newPage();
    await page.goto(link);
    return { page, ...handsOn(page) };
  };
}

export function handsOn(page: Page) {
  const button = (name: string) => page.getByRole("button", { name, exact: true });
  return {
    button,
    click: (name: string) => button(name).click(),
    sees: (text: string | RegExp) => page.getByText(text).first().waitFor(),
  };
}
