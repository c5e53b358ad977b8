import { once } from "node:events";
import { describe, expect, onTestFinished, test } from "vitest";
import type { BoardName } from "../../firmware/boards/index.ts";
import { boardPorts, explainOpenError, onlyPort, systemPath } from "../../host/serial-ports.ts";
import { SerialLink, connect } from "../../host/serial-link.ts";
import { SOCAT, openPty } from "../support/pty.ts";
import { openDesk } from "./support/desk.ts";
import { releaseFlash } from "./support/releases.ts";

describe("finding a port", () => {
  test.each([
    ["win32", " com12: ", "COM12"],
    ["win32", "\\\\.\\COM12", "COM12"],
    ["darwin", "/dev/tty.usbmodem1101", "/dev/cu.usbmodem1101"],
    ["darwin", "cu.usbserial-0001", "/dev/cu.usbserial-0001"],
    ["linux", "ttyACM0", "/dev/ttyACM0"],
    ["linux", "/dev/serial/by-id/usb-STM", "/dev/serial/by-id/usb-STM"],
  ] as const)("on %s, %j is %s", (platform, typed, path) => {
    expect(systemPath(typed, platform)).toBe(path);
  });

  test("takes the only board, and otherwise says what to do", () => {
    const others = [{ path: "COM1" }, { path: "COM2", vendorId: "2341", productId: "0043" }];
    const pico = { path: "COM3", vendorId: "0483", productId: "5740" };
    const esp32 = { path: "COM4", vendorId: "10C4", productId: "EA60" };
    expect(onlyPort(boardPorts([...others, esp32], "win32"))).toBe("COM4");
    expect(() => onlyPort(boardPorts(others))).toThrow(/No board found.*cable/);
    expect(() => onlyPort(boardPorts([pico, esp32]))).toThrow(/--port COM3.*\n.*--port COM4/);
  });

  test.each([
    ["linux", "Error: Permission denied, cannot open /dev/ttyACM0", /usermod -aG dialout/],
    ["darwin", "Error: Resource busy, cannot open /dev/cu.usbmodem1", /is busy. Close/],
    ["win32", "Opening COM3: Access denied", /is busy. Close/],
    ["win32", "Opening COM3: File not found", /No board at/],
  ] as const)("on %s, explains %j", (platform, said, advice) => {
    expect(explainOpenError("port", said, platform)).toMatch(advice);
  });
});

describe.skipIf(!SOCAT)("a link", () => {
  async function linked(halfLine = "", board: BoardName = "pico", options = {}) {
    const prop = await openPty({ board, ...options });
    onTestFinished(() => prop.close());
    prop.bench.writeSerial(Buffer.from(halfLine));
    const { link, status } = await connect(prop.path);
    onTestFinished(() => link.close());
    return { prop, link, status };
  }

  test.each(["solve", "set name half"])("never runs the half line %j", async (halfLine) => {
    const { status } = await linked(halfLine);
    expect(status).toMatchObject({ phase: "ready", name: expect.stringMatching(/^simon-/) });
  });

  test("gives each question its own reply, whatever else is sent", async () => {
    const { link } = await linked();
    link.send("press stumble\r\n\nnonsense");
    const replies = await Promise.all(["hint", "wiring", "status"].map((line) => link.ask(line)));
    expect(replies.map(({ type }) => type)).toEqual(["hint", "wiring", "status"]);
    await expect(link.ask("status\nsolve")).rejects.toThrow("one line");
  });

  const QCDM = "\x7e\x00\x78\xf0\x7e";

  // Firmware before 0.3.0 takes those bytes for the start of the next line.
  describe.each(["today's", "0.1.0"])("to %s firmware", (release) => {
    test.each([`AT\rAT+GCAP\r${QCDM}`, `${QCDM}${QCDM}AT\rAT+GCAP\r`, "AT+CFUN=1\r\nx: y"])(
      "runs each command once, and stays in step, after another program wrote %j",
      async (probe) => {
        const isOld = release === "0.1.0";
        const old = { blank: true, memory: releaseFlash(1, "wifi-mid-game") };
        const { link, status } = await linked("", "wifi", isOld ? old : {});
        expect(status.version === "0.1.0").toBe(isOld);
        for (const command of ["reset", isOld ? "solve" : `if game=${status.game + 1} solve`]) {
          link.write(Buffer.from(probe, "latin1"));
          const replies = await Promise.all([command, "at", "help"].map((line) => link.ask(line)));
          expect(replies.map(({ type }) => type)).toEqual(["ok", "error", "help"]);
        }
        expect(await link.status()).toMatchObject({ game: status.game + 1, phase: "solved" });
      },
    );
  });

  test.each(["\xff\x00rst:0x1", ">", '{"type":"sta'])("sees a boot behind %j", async (noise) => {
    const { prop, link } = await linked();
    prop.realtime.stop();
    const asked = link.ask("status").catch(String);
    const heard = once(link, "event");
    prop.bench.prop.hostCable.fromBoard(`${noise}{"type":"boot"}\n`);
    prop.realtime.start();
    expect(await heard).toEqual([{ type: "boot" }]);
    expect(await asked).toContain("restarted before it answered");
  });

  test.each(["pico", "esp32"] as const)("loses no long line to the %s", async (board) => {
    const { link } = await linked("", board);
    const lines = [30, 62, 63, 64, 65, 125, 126, 127, 256].map((size) => "status".padStart(size));
    const replies = await Promise.all(lines.map((line) => link.ask(line)));
    expect(replies.map(({ type }) => type)).toEqual(lines.map(() => "status"));
  });

  test("sends firmware 0.1.0 no line that needs pieces, and says why", async () => {
    await using desk = await openDesk({ board: "wifi", memory: releaseFlash(1, "wifi-mid-game") });
    const { link } = await connect(desk.path);
    await expect(link.ask("status".padStart(63))).rejects.toThrow("stumbles flash");
    expect(await link.ask("status".padStart(62))).toMatchObject({ version: "0.1.0" });
    expect(await link.ask("if game=1 solve")).toMatchObject({ type: "error" });
    await link.close();
  });

  test("parts a reply from the line that an ESP32's bridge cut", async () => {
    const { prop, link } = await linked("", "esp32");
    const steps = [{ fault: "host-not-reading" }, { send: "help" }, { wait: 1000 }] as const;
    for (const step of [...steps, { repair: "host-not-reading" } as const]) prop.bench.step(step);
    expect(await link.ask("hint", 2000)).toMatchObject({ type: "hint" });
  });

  test("says that a port is busy, until it is closed, and that one is missing", async () => {
    const { prop, link } = await linked();
    await expect(SerialLink.open(prop.path)).rejects.toThrow("is busy");
    await link.close();
    await (await SerialLink.open(prop.path)).close();
    await expect(SerialLink.open(`${prop.path}9`)).rejects.toThrow("No board at");
  });

  test("tells of a pulled cable", async () => {
    const { prop, link } = await linked();
    const [[lost]] = await Promise.all([once(link, "close"), prop.unplug()]);
    expect(lost.message).toContain("was unplugged");
    await expect(link.ask("status")).rejects.toBe(lost);
  });

  test("closes when the board stops answering", async () => {
    const { prop, link } = await linked();
    prop.realtime.stop();
    await expect(link.ask("status", 50)).rejects.toThrow("stopped answering");
    expect(link.isOpen).toBe(false);
  });
});
