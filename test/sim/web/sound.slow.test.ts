// Chromium's sound device is a pipe here, so the test hears what a loudspeaker would.
import { execFileSync } from "node:child_process";
import { openSync, writeFileSync } from "node:fs";
import { Socket } from "node:net";
import { chromium } from "playwright-core";
import { describe, expect, it, onTestFinished } from "vitest";
import { CHROMIUM } from "../../../tools/programs/browsers.ts";
import { PATIENTLY, scratch } from "../../support/stumbles.ts";
import { useServer } from "./page.ts";

const at = scratch();
/** 48 kHz, two channels, 16 bits. */
const BYTES_PER_MS = 192;

/** Drains the pipe at a loudspeaker's pace, and gives the loudest sample so far. */
function listenAt(path: string) {
  execFileSync("mkfifo", [path]);
  const pipe = new Socket({ fd: openSync(path, "r+"), writable: false });
  onTestFinished(() => void pipe.destroy());
  let most = 0;
  pipe.on("data", (bytes: Buffer) => {
    for (let i = 0; i + 1 < bytes.length; i += 2) most = Math.max(most, bytes.readInt16LE(i));
    pipe.pause();
    setTimeout(() => pipe.resume(), bytes.length / BYTES_PER_MS);
  });
  return () => most / 32768;
}

describe.skipIf(!CHROMIUM || process.platform !== "linux")("the page's sound", () => {
  const urlOf = useServer();

  it("reaches the sound device, and only while it is switched on", async () => {
    const heard = at("heard.raw");
    const peak = listenAt(heard);
    writeFileSync(
      at("alsa.conf"),
      `pcm.default { type file; file "${heard}"; slave.pcm { type null } }`,
    );
    const browser = await chromium.launch({
      executablePath: CHROMIUM,
      args: [
        "--disable-gpu",
        "--alsa-output-device=default",
        "--disable-features=AudioServiceSandbox",
      ],
      ignoreDefaultArgs: ["--mute-audio"],
      env: {
        ...process.env,
        ALSA_CONFIG_PATH: at("alsa.conf"),
        PULSE_SERVER: `unix:${at("none")}`,
      },
    });
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    await page.goto(urlOf("?seed=139"));

    const sound = page.getByRole("switch", { name: "Sound" });
    await sound.click();
    await page.keyboard.press("Space");
    await page.getByText("1: red, right.").first().waitFor({ state: "attached", timeout: 60_000 });
    expect(peak()).toBe(0);
    await sound.click();
    await expect.poll(peak, { ...PATIENTLY, interval: 500 }).toBeGreaterThan(0.1);
  });
});
