import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import type { Button } from "../../firmware/engine/terms.ts";
import { CHROMIUM } from "../../tools/programs/browsers.ts";
import { MOSQUITTO } from "../../tools/programs/mosquitto.ts";
import { openRoom, useChromium } from "./real-room.ts";
import { until } from "./support.ts";

const openPage = useChromium();

describe.skipIf(!MOSQUITTO || !CHROMIUM)("with real Mosquitto and Chromium", () => {
  test("a prop is reset, played and solved, across a killed broker", async () => {
    const { mosquitto, prop, app } = await openRoom();
    const results: string[] = [];
    let unlocked = false;
    prop.bench.onEvent((event) => {
      if (event.event === "output" && event.name === "solved") unlocked = event.on;
      const said = event.event === "serial" && JSON.parse(event.line);
      if (said.type === "press") results.push(said.result);
    });
    const press = (button: Button) => {
      prop.bench.step({ tap: button });
      prop.bench.step({ wait: 1100 });
    };

    const { page, click } = await openPage(app.link);
    const text = (selector: string) => page.locator(`article ${selector}`).first().textContent();
    const shows = (selector: string, expected: string | RegExp) =>
      until(async () => expect(await text(selector)).toMatch(expected));
    const isRight = async () => {
      const { colors, stage, strikes } = prop.ask("status") as any;
      const { button } = prop.ask("hint") as any;
      await shows(".advice strong", `Next: ${button}`);
      const shown = await Promise.all([".panel", ".stage b", ".strikes b"].map(text));
      expect(shown).toEqual([colors, `${stage}`, `${strikes}`]);
      return button as Button;
    };
    /** As a team does that has each hint read out to it. */
    const followHint = async () => press(await until(isRight));

    await shows(".pill", "Waiting");
    await click("Settings");
    await page.getByLabel("stages", { exact: true }).fill("3");
    expect(await page.getByLabel("wifi-password").isDisabled()).toBe(true);
    await click("Save");
    await page.getByText("Saved: stages.").waitFor();
    await click("Deal a new game");
    await click("Close");
    await shows(".stage", "1 of 3");
    while (!results.includes("stage")) await followHint();

    await mosquitto.kill();
    await shows(".pill", "Unknown");
    expect(await (await app.api("props/crypt/command", "solve")).text()).toContain("offline");
    results.length = 0;
    press((prop.ask("hint") as any).button === "up" ? "down" : "up");
    for (let count = 0; count < 2; count++) press((prop.ask("hint") as any).button);
    expect(results).toEqual(["strike", "started", "correct"]);

    await mosquitto.start();
    await until(isRight);
    expect(unlocked).toBe(false);
    while (!results.includes("solved")) await followHint();
    await shows(".advice", "Solved by the team");
    expect(unlocked).toBe(true);

    await click("Ready check");
    await page.getByText("Its lock is open.").waitFor();
    await click("Reset");
    await page.getByText("All ready.").waitFor();
    await click("Props");
    await click("Solve");
    await click("Cancel");
    await page.getByRole("switch", { name: "Color-blind" }).click();
    await page.getByRole("switch", { name: "Color-blind", checked: true }).waitFor();
    expect(unlocked).toBe(false);
    await click("Solve");
    await click("Yes, solve it");
    await until(() => expect(unlocked).toBe(true));

    await click("Games");
    await page.getByText("Solved by staff").waitFor();
    const [saved] = await Promise.all([page.waitForEvent("download"), click("Export as CSV")]);
    expect(readFileSync(await saved.path(), "utf8")).toMatch(
      /^ended,.*\r\n.*,crypt,\d+,Solved by the team,\d+,1,3,3,.*\r\n.*,Solved by staff,.*\r\n$/,
    );
  });
});
