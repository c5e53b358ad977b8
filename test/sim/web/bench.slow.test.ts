import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { MAX_LOG_LINES } from "../../../sim/web/simulator/bench/instruments.ts";
import { CHROMIUM } from "../../../tools/programs/browsers.ts";
import { stumbles } from "../../support/stumbles.ts";
import { useSimulator } from "./page.ts";

describe.skipIf(!CHROMIUM)("the bench on the page", () => {
  const visit = useSimulator();

  it("shows pins, bytes and frames, takes commands, and switches faults and power", async () => {
    const visitor = await visit("?seed=139");
    const { page } = visitor;
    await visitor.click("Bench");
    expect(await visitor.text(".pins")).toContain("B4 1left");
    await page.keyboard.down("ArrowLeft");
    await visitor.wait(0);
    expect(await visitor.text(".pins")).toContain("B4 0left");
    // Green, bright, and first in its three bytes.
    expect(await visitor.text(".led-bytes")).toContain("82 00 00left");
    await visitor.wait(200);
    expect(await visitor.text(".log")).toContain("7E FF 06 0F 00 01 02 FE E9 EF  play /01/002.mp3");
    await page.keyboard.up("ArrowLeft");

    await visitor.type("<img src=x>");
    expect(await visitor.text(".log")).toMatch(/→<img src=x>[^→]*"type":"error"[^→]*$/);
    expect(await visitor.text(".exchange")).toMatch(/^<img src=x> .*there is no command/);
    await page.keyboard.press("Space");
    expect(await page.getByLabel("Command").inputValue()).toBe(" ");

    await visitor.click("Disable input", "switch");
    await visitor.wait(400);
    expect(await visitor.colors()).toEqual(["off", "off", "off", "off"]);
    await visitor.click("Disable input", "switch");

    await page.getByText("Wiring, player, host and chip").click();
    await visitor.click("serial-flood", "switch");
    await visitor.wait(3000);
    await visitor.click("serial-flood", "switch");
    expect(await page.getByLabel("Serial port").locator("div").count()).toBe(MAX_LOG_LINES);

    await visitor.click("Power", "switch");
    expect(await visitor.colors()).toEqual(["off", "off", "off", "off"]);
    expect(await visitor.text("[role=status]")).toContain("The power is off");
    await visitor.click("Power", "switch");
    await visitor.wait(500);
    expect((await visitor.colors()).sort()).toEqual(["blue", "green", "red", "yellow"]);
  });

  it("saves a recording that replays exactly, and steps through it", async () => {
    const visitor = await visit("?seed=139");
    const { page } = visitor;
    for (const button of ["stumble", "left", "left", "right"]) await visitor.press(button);
    await visitor.click("Bench");
    await visitor.type("set wifi-password pässwörd");
    await visitor.click("Replay");
    const download = async (name: string) =>
      (await Promise.all([page.waitForEvent("download"), visitor.click(name)]))[0].path();
    const open = (text: string, encoding?: BufferEncoding) =>
      page.getByLabel("Open a recording").setInputFiles({
        name: "team.jsonl",
        mimeType: "text/plain",
        buffer: Buffer.from(text, encoding),
      });

    const saved = await download("Save");
    expect((await stumbles("replay", saved)).out).toMatch(/^The same on virtual pico: \d+ events/);
    expect(readFileSync(await download("Export VCD"), "utf8")).toMatch(
      /\$var wire 1 \S+ pin_B4_left/,
    );

    await open(`\ufeff${readFileSync(saved, "utf8").replaceAll("\n", " \r\n\r\n")}`);
    await page.getByText("Press 1 of 4").waitFor();
    await visitor.click("Next");
    expect(await visitor.text(".opened h2")).toBe("Left: stage cleared");
    await visitor.click("Next strike");
    expect(await visitor.text(".opened .reason")).toMatch(
      /^Pressed right, but the rules give \w+\. Flash 2/,
    );

    await open("not a recording");
    await page.getByRole("alert").getByText("team.jsonl: Not a recording").waitFor();
    expect(await visitor.text(".opened h2")).toBe("Right: strike");

    await open(`\ufeff${readFileSync(saved, "utf8")}`, "utf16le");
    await page.getByRole("alert").getByText("team.jsonl: is UTF-16").waitFor();
    await open(readFileSync(saved, "utf8").replace('press\\"', "press"));
    await page
      .getByRole("alert")
      .getByText(/team.jsonl:\d+: The prop's line is garbled/)
      .waitFor();
    expect(await visitor.text(".opened .note")).toMatch(/^A gap at/);
  });

  it("keeps a review's place, and keeps the live prop out of it", async () => {
    const visitor = await visit("?seed=139", { hasTouch: true });
    const { page } = visitor;
    const place = async () => /Press \d+ of \d+/.exec(await visitor.text(".opened"))?.[0];
    for (const button of ["stumble", "left", "left"]) await visitor.press(button);
    await visitor.click("Replay");
    await visitor.click("Review my play");
    for (const key of ["Right", "Right", "Right", "Left", "Up", "Down"]) {
      await page.keyboard.press(`Arrow${key}`);
    }
    await visitor.dome("up").click({ force: true });
    await visitor.dome("up").tap({ force: true });
    await visitor.dome("up").dispatchEvent("click");
    for (const key of ["Enter", "Space"]) await visitor.dome("up").press(key);
    await visitor.wait(500);
    await visitor.click("Review my play");
    expect(await place()).toBe("Press 2 of 3");

    await visitor.click("Play");
    await visitor.press("down");
    await visitor.click("Replay");
    expect(await place()).toBe("Press 2 of 3");
    await visitor.click("Review my play");
    expect(await place()).toBe("Press 2 of 4");
    await page.reload();
    await page.getByText("Press 2 of 4").waitFor();

    await visitor.click("Close the review");
    await page.keyboard.press("Space");
    await visitor.wait(100);
    await visitor.click("Review my play");
    expect(await place()).toBe("Press 1 of 1");
  });
});
