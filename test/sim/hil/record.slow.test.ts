import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer, type AddressInfo } from "node:net";
import { Aedes } from "aedes";
import { describe, expect, test, vi, type TestContext } from "vitest";
import {
  Realtime,
  TcpHost,
  WIFI_PASSWORD,
  WIFI_SSID,
  createBench,
  explainPresses,
  messagesIn,
  parseRecording,
  type Bench,
  type Button,
} from "../../../sim/hil/index.ts";
import { SOCAT, openPty } from "../../support/pty.ts";
import { PATIENTLY, scratch, start, stumbles } from "../../support/stumbles.ts";

const at = scratch();

/** Into stage 2, with yellow remembered. Then left, up and stumble solve it. */
const UNDER_WAY = [
  { wait: 3000 },
  { send: "set mode room\ndeal RYGB red:up,green:right GYBR\npress stumble" },
  { wait: 600 },
  { send: "press left" },
  { wait: 600 },
];

function tap(bench: Bench, ...buttons: Button[]) {
  for (const button of buttons)
    for (const step of [{ tap: button }, { wait: 1100 }]) bench.step(step);
}

function record({ onTestFinished }: TestContext, ...args: string[]) {
  const recorder = start(["record", ...args]);
  onTestFinished(() => void recorder.child.kill());
  const says = (pattern: RegExp) =>
    vi.waitFor(() => expect(recorder.printed()).toMatch(pattern), PATIENTLY);
  return { ...recorder, says };
}

const pressesIn = (file: string) =>
  explainPresses(parseRecording(readFileSync(file, "utf8"))).map(
    ({ result, right }) => `${result} ${right}`,
  );

describe.concurrent("stumbles record", () => {
  test.skipIf(!SOCAT)(
    "joins a game over USB, outlasts a power cut, and it replays",
    async (context) => {
      const prop = await openPty({ before: UNDER_WAY });
      context.onTestFinished(prop.close);
      const file = at("usb.jsonl");
      const recorder = record(context, file, "--port", prop.path);
      await recorder.says(/from stage 2/);
      tap(prop.bench, "down");
      await recorder.says(/down +strike/);

      prop.step({ power: "off" });
      await prop.unplug();
      await recorder.says(/unplugged/);
      prop.step({ power: "on" });
      prop.step({ wait: 1000 });
      await prop.plug();
      await recorder.says(/unplugged.*from stage 2/s);
      prop.step({ send: "shuffle GYBR" });
      prop.step({ wait: 50 });
      tap(prop.bench, "stumble", "left", "up", "stumble");
      expect(await recorder.exited).toMatchObject({ code: 0 });

      const presses = [
        "strike left",
        "started stumble",
        "correct left",
        "correct up",
        "solved stumble",
      ];
      expect(pressesIn(file)).toEqual(presses);
      for (const where of [
        ["--board", "esp32"],
        ["--target", "serial", "--port", prop.path],
      ]) {
        expect((await stumbles("replay", file, ...where)).out).toMatch(
          /A gap at .*The same on .*: 7 verdicts/s,
        );
      }
    },
  );

  test("follows a game from a broker until Ctrl-C, and changes nothing", async (context) => {
    const broker = await Aedes.createBroker();
    const server = createServer(broker.handle).listen(0, "127.0.0.1");
    await once(server, "listening");
    const { port } = server.address() as AddressInfo;
    const published: string[] = [];
    const fromRecorder = new Set<string>();
    broker.on("publish", ({ topic, payload }, client) => {
      published.push(topic);
      if (client?.id.startsWith("mqttjs_")) fromRecorder.add(`${topic} ${payload}`);
    });

    const bench = createBench({ board: "esp32", network: new TcpHost() });
    const settings = {
      name: "crypt",
      "mqtt-host": "127.0.0.1",
      "mqtt-port": port,
      "wifi-password": WIFI_PASSWORD,
      "wifi-ssid": WIFI_SSID,
    };
    for (const step of UNDER_WAY) bench.step(step);
    for (const [name, value] of Object.entries(settings))
      bench.step({ send: `set ${name} ${value}` });
    const realtime = new Realtime(bench, { speed: 2 }).start();
    context.onTestFinished(() => {
      realtime.stop();
      bench.close();
      broker.close();
      server.close();
    });
    await vi.waitFor(() => expect(published.join()).toContain("stumbles/crypt/state"), PATIENTLY);

    const url = `mqtt://127.0.0.1:${port}`;
    const file = at("broker.jsonl");
    const stranger = stumbles("record", at("none.jsonl"), "--broker", url, "--prop", "vault");
    const recorder = record(context, file, "--broker", url);
    await recorder.says(/Recording crypt.*from stage 2/s);
    tap(bench, "left", "up");
    await recorder.says(/up +correct/);
    recorder.child.kill("SIGINT");
    expect(await recorder.exited).toMatchObject({ code: 0 });
    expect((await stranger).err).toContain("The broker has crypt");

    expect(pressesIn(file)).toEqual(["correct left", "correct up"]);
    expect(fromRecorder).toEqual(new Set(["stumbles/crypt/command position"]));
    const ending = messagesIn(bench.step({ tap: "stumble" }));
    expect(ending.map(({ type }) => type)).toContain("solved");
    expect((await stumbles("replay", file)).out).toContain("The same on virtual esp32: 2 verdicts");
  });

  test("does not write over a file", async () => {
    writeFileSync(at("mine.jsonl"), "mine");
    expect((await stumbles("record", at("mine.jsonl"), "--port", at("no-port"))).err).toContain(
      "is there already",
    );
    expect(readFileSync(at("mine.jsonl"), "utf8")).toBe("mine");
  });
});
