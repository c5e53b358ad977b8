import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, describe, expect, test, vi } from "vitest";
import { parseConfig, wiringOn } from "../../host/flash/config.ts";
import { flash, type FlashOptions } from "../../host/flash/upload.ts";
import { readSettings, withProp } from "../../host/settings/prop.ts";
import { BOARDS, BOARD_NAMES, WIRING_FILE } from "../../firmware/boards/index.ts";
import { readBundle } from "../../support/package-files.ts";
import { SOCAT } from "../support/pty.ts";
import { stumbles } from "./support/command.ts";
import { openDesk, type Desk } from "./support/desk.ts";
import { INTERPRETER } from "./support/real-prompt.ts";
import { RELEASES, releaseFlash } from "./support/releases.ts";

const RESERVE_FILE = "stumbles.spare";

const OWN_BUILD = `
outputs:
  solved: { activeHigh: false }
pixels: { order: RGB, perButton: 4 }
settings: { mode: room, volume: 7 }
`;
const config = parseConfig(OWN_BUILD, "build.yaml");

const home = mkdtempSync(join(tmpdir(), "stumbles-home-"));
vi.stubEnv("HOME", home);

afterAll(() => rmSync(home, { recursive: true }));

/** Gives all that was said and asked. With no `answer`, a question fails the upload. */
async function upload(desk: Desk, options: FlashOptions = {}, answer?: boolean) {
  const said: string[] = [];
  await flash(
    { port: desk.path, ...options },
    {
      say: (line) => said.push(line),
      progress() {},
      confirm: async (question) => (said.push(question), answer ?? expect.fail(question)),
    },
  );
  return said.join("\n");
}

async function settingsOf(desk: Desk) {
  let values;
  await withProp(desk.path, async (link) => void (values = await readSettings(link)));
  return values;
}

/** Has the board seem to have this in its `process.env`. */
const withEnv = (env: object) => (line: string) =>
  line.replace("process.env", `Object.assign(process.env,${JSON.stringify(env)})`);

const storedWiring = (desk: Desk) => JSON.parse(desk.storage().read(WIRING_FILE)!);
const mishaps = (desk: Desk) =>
  desk.events.filter((each) => each.event === "crash" || (each.event === "output" && each.on));

// An upload mostly waits, so the tests of a group run side by side.
describe.skipIf(!SOCAT).each([
  { prompt: "the virtual board's prompt", real: false },
  { prompt: "the real interpreter's prompt", real: true },
])("flash, through $prompt", ({ real }) => {
  const it = test.skipIf(real && !INTERPRETER).concurrent;
  const pico = real ? { board: "pico" as const } : {};

  it.each(BOARD_NAMES)("saves the %s bundle byte for byte, and it answers", async (board) => {
    await using desk = await openDesk({ board, real });
    expect(await upload(desk, real ? { board } : {})).toMatch(/Done.* ready, in tabletop mode/);
    expect(desk.program()).toBe(readBundle(board));
    expect(mishaps(desk)).toEqual([]);
  });

  it("keeps wiring and settings through a second upload, until told to drop it", async () => {
    await using desk = await openDesk({ real, wiring: wiringOn("pico", config) });
    await upload(desk, { ...pico, config });
    const wiring = storedWiring(desk);
    expect(wiring).toEqual({
      ...BOARDS.pico.wiring,
      outputs: { ...BOARDS.pico.wiring.outputs, solved: { pin: "B14", activeHigh: false } },
      pixels: { pin: "B15", order: "RGB", perButton: 4 },
    });

    expect(await upload(desk)).toMatch(/wiring that is on the board[^]*solved.activeHigh: false/);
    expect(storedWiring(desk)).toEqual(wiring);
    expect(desk.storage().list()).toEqual([WIRING_FILE, ".bootcde", RESERVE_FILE]);
    expect(await settingsOf(desk)).toMatchObject({ mode: "room", volume: 7 });
    expect(mishaps(desk)).toEqual([]);

    expect(await upload(desk, { defaultWiring: true }, true)).toContain(
      "from B14, active low to B14, active high",
    );
    expect(desk.storage().list()).toEqual([".bootcde", RESERVE_FILE]);
    // As it warned, since the relay still switches on low.
    expect(mishaps(desk)).toMatchObject([{ name: "solved", on: true }]);
  });

  it("replaces another program, and leaves other files", async () => {
    await using desk = await openDesk({ real });
    for (const name of [".bootrst", "notes"]) desk.storage().write(name, "1");
    await upload(desk, pico);
    expect(desk.storage().list()).toEqual(["notes", ".bootcde", RESERVE_FILE]);
  });

  it("names the files that are in the way on a Pico, and deletes none", async () => {
    await using desk = await openDesk({ real });
    for (const name of [".bootcde", "log"]) desk.storage().write(name, "1".repeat(2e4));
    await expect(upload(desk, pico)).rejects.toThrow(/in the way: "log"\.[^]*Nothing .* changed/);
    expect(desk.storage().list()).toEqual([".bootcde", "log"]);
  });

  it("leaves no program behind when a byte is damaged on the way", async () => {
    await using desk = await openDesk({ real });
    desk.tamper = (line) => line.replace(/...."\),134611460\)/, 'AAAA"),134611460)');
    await expect(upload(desk, pico)).rejects.toThrow(/damaged on its way[^]*again/);
    expect(desk.program()).toBeUndefined();
  });
});

test.skipIf(!SOCAT || !INTERPRETER).concurrent.each([
  ["half a line", 'require("Storage").write("a",atob("'],
  ["a program that never yields", "while(1){}\n"],
  ["a program that keeps printing", 'setInterval(()=>print("tick"),5)\n'],
])("flash gets past %s on the real interpreter", async (_name, typed) => {
  await using desk = await openDesk({ real: true });
  desk.type(typed);
  expect(await upload(desk, { board: "pico" })).toContain("Done");
});

test.skipIf(!SOCAT || !INTERPRETER)(
  "flash gets past a busy program that loses two Ctrl-Cs",
  async () => {
    await using desk = await openDesk({ real: true });
    desk.type("while(1){}\n");
    let sent = 0;
    desk.tamper = (line) => (line.endsWith("\x03") && ++sent <= 2 ? line.slice(0, -1) : line);
    expect(await upload(desk, { board: "pico" })).toContain("Done");
  },
);

describe.skipIf(!SOCAT).concurrent("flash", () => {
  test("as a command, shows what it found, its progress and the result", async () => {
    await using desk = await openDesk({ board: "esp32" });
    desk.tamper = withEnv({ VERSION: "2v27" });
    const file = join(desk.folder, "my build.yaml");
    writeFileSync(file, OWN_BUILD);
    const run = await stumbles(["flash", "--port", desk.path, "--config", file], {
      home,
    });
    expect(run.text).toMatch(/Found an ESP32 with Espruino 2v27[^]*100%[^]*Done.*room mode/);
    expect(run.code).toBe(0);
  });

  test.each([
    [{ VERSION: "2v26.80" }, {}, /2v26.80 is too old: .*needs 2v27 or later. Update/],
    [{ VERSION: "1v99" }, {}, /too old/],
    [{ BOARD: "ESP32C3_IDF4" }, { board: "esp32" }, /ESP32C3_IDF4 build/],
    [{}, { board: "wifi" }, /is an Espruino Pico, not an Espruino WiFi/],
    [{}, { config: parseConfig("buttons: {up: D13}", "a") }, /buttons.up: D13 is not a pin/],
    [{}, { config: parseConfig("settings: {wifi-ssid: x}", "a") }, /wifi-ssid .* no network/],
  ] as const)("refuses %j with %j, and changes nothing", async (env, options, message) => {
    await using desk = await openDesk();
    desk.tamper = withEnv(env);
    desk.storage().write(".bootcde", "1");
    await expect(upload(desk, options)).rejects.toThrow(message);
    expect(desk.storage().read(".bootcde")).toBe("1");
  });

  async function solvedProp(mode = "room") {
    const desk = await openDesk();
    await upload(desk, { config: parseConfig(`settings: {mode: ${mode}}`, "a") });
    await withProp(desk.path, async (link) => {
      await link.ask("press stumble");
      await link.ask("solve");
    });
    return desk;
  }
  const statusOf = (desk: Desk) => withProp(desk.path, (link) => link.status());

  test.each([
    ["outputs: {solved: {activeHigh: false}}", /active high to B14, active low/],
    ["buttons: {up: B4}", /already used/],
  ])("leaves a solved prop's lock open when %j goes no further", async (text, why) => {
    await using desk = await solvedProp();
    const refusal = await upload(desk, { config: parseConfig(text, "a") }, false).catch(String);
    expect(refusal).toMatch(why);
    expect(refusal).toMatch(/Nothing on the board was changed.$/);
    expect(await statusOf(desk)).toMatchObject({ unlocked: true, opened: true });
    expect(mishaps(desk)).toMatchObject([{ name: "solved", on: true }]);
    expect(desk.starts).toHaveLength(1);
  });

  test.each([
    ["room", "Its lock was open, and has locked.", { phase: "solved", unlocked: false }],
    ["tabletop", "Its game is lost.", { phase: "ready" }],
  ])("says what a refusal at the prompt did to a %s prop", async (mode, change, status) => {
    await using desk = await solvedProp(mode);
    desk.tamper = withEnv({ VERSION: "2v10" });
    const refusal = await upload(desk).catch(String);
    expect(refusal).toMatch(/too old[^]*Nothing was uploaded/);
    expect(refusal.split("was stopped, ")[1]).toBe(`and has started again. ${change}`);
    expect(await statusOf(desk)).toMatchObject(status);
  });

  test.each(["value:1}", "process.env"])(
    "says that a prop is stopped if the cable comes out at %s",
    async (step) => {
      await using desk = await solvedProp();
      desk.tamper = (line) => (line.includes(step) ? (void desk.unplug(), "") : line);
      await expect(upload(desk)).rejects.toThrow(
        /unplugged[^]*power off and on. Its lock was open/,
      );
    },
  );

  test("asks about a game that began while the lock's question waited", async () => {
    await using desk = await openDesk();
    await upload(desk);
    const asked: string[] = [];
    const confirm = async (_question: string, about: string) => {
      for (const step of [{ tap: "stumble" }, { wait: 500 }] as const) desk.bench.step(step);
      return asked.push(about) > 0;
    };
    await flash({ port: desk.path, config }, { say() {}, progress() {}, confirm });
    expect(asked).toEqual(["lock", "game"]);
  });

  test.each([
    ["pico", "2v29", false],
    ["pico", "2v29.41", true],
    ["wifi", "2v100", true],
    ["esp32", "3v00", true],
  ] as const)("on the %s, calls Espruino %s newer than tested: %s", async (board, VERSION, is) => {
    await using desk = await openDesk({ board });
    desk.tamper = withEnv({ VERSION });
    const notices: string[] = [];
    const notice = (line: string) => notices.push(line);
    await flash({ port: desk.path }, { say() {}, notice, progress() {}, confirm: expect.fail });
    expect(notices).toEqual(is ? [expect.stringContaining(`${VERSION} is newer than 2v29`)] : []);
  });

  test("passes on what a config's reader noticed", async () => {
    await using desk = await openDesk({ board: "wifi" });
    const commented = parseConfig("settings:\n  wifi-password: hunter22 #1 def", "a");
    expect(await upload(desk, { config: commented })).toContain(
      "a: line 2: the # starts a comment",
    );
  });

  test("says that a Pico's settings are lost once its Storage has been erased", async () => {
    await using desk = await openDesk();
    expect(await upload(desk)).not.toContain("lost");
    await withProp(desk.path, (link) => link.ask("repl"));
    desk.bench.step({ wait: 500 });
    desk.bench.prop.flash.clear(BOARDS.pico.chip.storage);
    expect(await upload(desk)).toContain("saved settings and game were lost");
  });

  test("keeps the board's wiring when the config has only settings", async () => {
    await using desk = await openDesk();
    desk.storage().write(WIRING_FILE, JSON.stringify(BOARDS.pico.wiring).replace("true", "false"));
    await upload(desk, { config: parseConfig("settings: {volume: 3}", "a") });
    expect(storedWiring(desk).outputs.solved.activeHigh).toBe(false);
  });

  test.each(['{"buttons":{"up":"B3"\xff\xff', '{"pixels":{"order":"RGB"}}'])(
    "does not guess at the damaged wiring %j",
    async (text) => {
      await using desk = await openDesk();
      desk.storage().write(WIRING_FILE, text);
      await expect(upload(desk)).rejects.toThrow(/cannot be used[^]*--default-wiring/);
    },
  );

  test("keeps the lock's wiring under a config that names only the LEDs, and asks to change it", async () => {
    await using desk = await openDesk();
    await upload(desk, { config });
    await upload(desk, { config: parseConfig("pixels: {order: BGR}", "leds.yaml") });
    const wiring = storedWiring(desk);
    expect(wiring.outputs.solved.activeHigh).toBe(false);
    expect(wiring.pixels).toEqual({ pin: "B15", order: "BGR", perButton: 4 });

    const newPin = { config: parseConfig("outputs: {solved: {pin: A5}}", "a") };
    await expect(upload(desk, newPin, false)).rejects.toThrow(
      /from B14.* to A5[^]*--yes[^]*Nothing/,
    );
    expect(storedWiring(desk)).toEqual(wiring);
    expect(await settingsOf(desk)).toMatchObject({ volume: 7 });
  });

  test("as a command, leaves a game that is under way alone until it has a yes", async () => {
    await using desk = await openDesk();
    await upload(desk);
    for (const step of [{ tap: "stumble" }, { wait: 500 }] as const) desk.bench.step(step);
    const args = ["flash", "--port", desk.path];
    expect(await stumbles(args, { home })).toMatchObject({
      code: 1,
      text: expect.stringMatching(/game is under way[^]*--yes[^]*Nothing/),
    });
    expect(desk.starts).toHaveLength(1);
    expect((await stumbles(args, { home, input: " Yes\r\n" })).text).toContain("Done");
  });

  test.each([
    ["pico", /write.*bootcde/],
    ["esp32", /enableBLE\(false/],
  ] as const)("goes on with the %s after a cable is pulled at %s", async (board, step) => {
    const name = `${board}-solved-own-wiring`;
    await using desk = await openDesk({
      board,
      memory: releaseFlash(1, name),
      wiring: RELEASES[1][name].wiring,
    });
    desk.tamper = (line) => (step.test(line) ? (void desk.unplug(), "") : line);
    await expect(upload(desk)).rejects.toThrow(/unplugged[^]*did not finish/);
    expect(desk.program()).toBeUndefined();

    desk.tamper = (line) => line;
    await desk.plug();
    expect(await upload(desk)).toContain("upload that was cut short");
    expect(storedWiring(desk)).toEqual(RELEASES[1][name].wiring);
    expect(RELEASES[1][name].settings).toMatchObject({
      volume: (await settingsOf(desk))!["volume"],
    });
  });

  test("takes the wiring from the first release's note of an unfinished upload", async () => {
    await using desk = await openDesk();
    desk.tamper = withEnv({ SERIAL: "0badc0de-0badc0de" });
    const note = join(home, ".simon-stumbles", "unfinished-upload-0badc0de0badc0de.json");
    const { wiring } = RELEASES[1]["pico-solved-own-wiring"];
    mkdirSync(dirname(note), { recursive: true });
    writeFileSync(note, JSON.stringify({ version: 1, ...wiring }));
    await upload(desk);
    expect([storedWiring(desk), existsSync(note)]).toEqual([wiring, false]);
  });

  const withFewerVariables = (count: number) => (line: string) =>
    line.replace("memory().total", `memory().total-${count}`);

  test("turns an ESP32's Bluetooth off, and starts it by a reboot", async () => {
    await using desk = await openDesk({ board: "esp32" });
    desk.tamper = withFewerVariables(660);
    expect(await upload(desk)).not.toContain("variables");
    expect(desk.starts).toEqual(["E.reboot()"]);
  });

  test("asks before it erases an ESP32 that seems short of memory, and goes on after a yes", async () => {
    await using desk = await openDesk({ board: "esp32" });
    desk.storage().write(".bootcde", "1");
    desk.tamper = withFewerVariables(860);
    await expect(upload(desk, {}, false)).rejects.toThrow(/about 3800 variables[^]*Nothing on/);
    expect(desk.storage().read(".bootcde")).toBe("1");
    expect(await upload(desk, {}, true)).toMatch(/for 3800 variables[^]*Done/);

    await expect(upload(desk, {}, false)).rejects.toThrow(/for 3800 variables[^]*started again/);
    expect(desk.program()).toBe(readBundle("esp32"));
  });

  test("installs another program, and leaves its check to its maker", async () => {
    await using desk = await openDesk();
    const text = `USB.write('{"type":"boot"}\\n');`;
    const check = vi.fn();
    await upload(desk, { program: { title: "a fixture", read: () => text, check } });
    expect(desk.program()).toBe(text);
    expect(check.mock.calls[0].slice(1, 3)).toEqual(["pico", '{"type":"boot"}']);
  });
});
