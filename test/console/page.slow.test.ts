import { readFileSync } from "node:fs";
import { describe, expect, onTestFinished, test } from "vitest";
import { translate } from "../../hardware/language/messages.ts";
import { loadStories } from "../../hardware/theme/load.ts";
import { formatSettingsFile } from "../../host/settings/file.ts";
import { packagePath } from "../../support/package-files.ts";
import { CHROMIUM } from "../../tools/programs/browsers.ts";
import { MOSQUITTO } from "../../tools/programs/mosquitto.ts";
import { SOCAT, openPty } from "../support/pty.ts";
import { handsOn, openCable, openRoom, useChromium } from "./real-room.ts";
import { OLD_FIRMWARE, openBroker, openConsole, scriptedProp, until } from "./support.ts";

const openPage = useChromium();

describe.skipIf(!CHROMIUM || !MOSQUITTO)("in Chromium", () => {
  test("a prop's trouble is marked, and its text stays text", async () => {
    const broker = await openBroker();
    const trouble = { mode: "tabletop", faults: ["stuck-up"], crash: "<b>Oops</b>" };
    const prop = await scriptedProp(broker.url, trouble as any);
    const app = await openConsole({ broker });
    const { page, sees, click } = await openPage(app.origin, 320);

    await sees("needs its secret link");
    await page.evaluate(`location.hash = "token=${app.token}"`);
    await sees("Still in tabletop mode");
    await sees("The up button is stuck");
    await sees("Next: stumble");
    const box = async (role: any, name: string) =>
      (await page.getByRole(role, { name }).boundingBox())!;
    const [up, left, right, down] = await Promise.all(
      ["up: red", "left: yellow", "right: green", "down: blue"].map((name) => box("img", name)),
    );
    expect([up.y < left.y, left.y < down.y, left.x < up.x, up.x < right.x]).not.toContain(false);
    const [card, aid] = [await box("article", "crypt"), await box("switch", "Word lights")];
    expect(aid.x + aid.width).toBeLessThan(card.x + card.width - 10);
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(320);
    await click("Details");
    await sees("<b>Oops</b>");
    await sees("stumbles/crypt/command");
    await page.keyboard.press("Escape");

    await click("Solve");
    await click("Yes, solve it");
    await until(() => expect(prop.orders()).toEqual(["solve"]));

    // It dies with the ready check open, and the broker has yet to notice.
    await click("Ready check");
    await sees("Change the mode in Settings");
    prop.client.removeAllListeners("message");
    await sees("Not answering");
    expect(app.view()?.online).toBe(true);
  });

  test("a prop with firmware 0.1.0 asks for an update, and offers nothing else", async () => {
    const broker = await openBroker();
    const prop = await scriptedProp(broker.url, OLD_FIRMWARE);
    const { page, sees, click } = await openPage((await openConsole({ broker })).link);
    await sees("Update this prop");
    expect(await page.locator("main button").count()).toBe(0);
    await click("Ready check");
    await sees("1 of 1 not ready");
    await click("Props");
    await prop.die();
    await click("Forget");
    await sees("No props yet");
  });

  test("Solve works with seven tabs open, and never on the next team's game", async () => {
    const { app, prop } = await openRoom();
    const { page, click, sees } = await openPage(app.link);
    let last = handsOn(page);
    for (let tabs = 1; tabs < 7; tabs++) {
      const tab = await page.context().newPage();
      await tab.goto(app.link);
      last = handsOn(tab);
      await last.sees("1 of 1 online");
    }
    await click("Solve");
    await last.click("Solve");
    await last.click("Yes, solve it");
    await until(() => expect(prop.status().opened).toBe(true));
    await last.sees("Solved by staff");
    await last.click("Reset");
    await sees("changed while you were being asked");
    expect(await page.getByRole("dialog").count()).toBe(0);
  });

  test("a page whose connection is cut solves nothing that it has not seen, and recovers", async () => {
    const { app, prop } = await openRoom();
    const cable = await openCable(Number(new URL(app.origin).port));
    const { page, click, sees } = await openPage(app.link.replace(/:\d+/, `:${cable.port}`), 390);
    await click("Solve");
    // Only its feed is left hanging, so it still shows the old game.
    const hanging = cable.cut();
    cable.mend();
    await page.route("**/command", async (route) => {
      const url = route
        .request()
        .url()
        .replace(/:\d+/, `:${new URL(app.origin).port}`);
      await route.fulfill({ response: await route.fetch({ url }) });
    });
    prop.ask("reset");
    await click("Yes, solve it");
    await sees(/another game|too late/);
    expect(prop.status().opened).toBe(false);

    cable.cut();
    for (const { near } of hanging) near.destroy();
    await sees("has lost the console's computer");
    expect(await page.locator("article").textContent()).not.toContain("Check its power");
    await click("Games");
    await sees("Waiting for the console's computer");
    prop.ask("solve");
    cable.mend();
    await sees("Solved by staff");
    await page.reload();
    for (const cell of ["Solved by staff", "0:00"]) {
      const { x, width } = (await page.getByRole("cell", { name: cell }).boundingBox())!;
      expect(x + width).toBeLessThan(390);
    }
  });

  test("with the broker down, a prop is unknown, its clock stands, and the cause shows", async () => {
    const { app, prop, mosquitto } = await openRoom();
    const { page, click, sees } = await openPage(app.link, 320);
    prop.ask("press stumble");
    await sees(/^0:(0[2-9]|[1-5]\d)$/);
    const clock = () => page.locator(".time b").textContent();
    const before = (await clock())!;
    await mosquitto.kill();
    await sees("1 of 1 unknown");
    expect((await clock())! >= before).toBe(true);
    expect(await page.locator("article").textContent()).not.toContain("Check its power");
    await click("Details");
    expect(await page.getByRole("dialog").textContent()).not.toContain("On the broker");
    await click("Close");
    await page.evaluate("scrollTo(0, 9999)");
    const banner = await page.getByText("No connection to the broker").boundingBox();
    expect(banner!.y).toBeGreaterThan(0);
  });

  test("settings are stored as meant, and the ready check goes by them", async () => {
    const { app, prop } = await openRoom({ wordlights: "on" });
    const { page, click, sees } = await openPage(app.link);
    const focused = () => page.evaluate("document.activeElement.textContent");
    await page.getByRole("switch", { name: "Word lights" }).click();
    await sees("Word lights is on for every team");
    await page.getByRole("switch", { name: "Color-blind" }).dblclick({ delay: 150 });
    await page.getByRole("switch", { name: "Color-blind", checked: true }).waitFor();

    await click("Settings");
    await page.getByLabel("time-limit").clear();
    await page.keyboard.type("10:00");
    await page.getByLabel("auto-reset").fill("30");
    await click("Export to a file");
    await sees("Save first");
    await click("Save");
    await sees("time-limit off, not 600");
    expect(prop.ask("settings")).toMatchObject({ "time-limit": 600, "auto-reset": 30 });
    expect(prop.status().colorblind).toBe(true);
    await click("Deal a new game");
    await until(() => expect(prop.status().timeLimit).toBe(600));
    await click("Close");
    await until(async () => expect(await focused()).toBe("Settings"));
    await click("Solve");
    await click("Cancel");
    await until(async () => expect(await focused()).toBe("Solve"));

    await click("Ready check");
    await sees("Ready, if the notes");
    prop.ask("set stages 3");
    await sees("stages 5, not 3");
    await click("Reset");
    await sees("Ready, if the notes");
  });

  test.skipIf(!SOCAT)(
    "another prop's settings file asks about its name, and tells of other wiring",
    async () => {
      const pty = await openPty({ board: "pico" });
      onTestFinished(pty.close);
      const { page, click, sees } = await openPage((await openConsole({ usb: [pty.path] })).link);
      const buffer = Buffer.from(formatSettingsFile({ name: "crypt", stages: 3 }));
      const file = { name: "crypt.json", mimeType: "application/json", buffer };
      await click("Settings");
      await sees("How many stages");
      await page.getByLabel("Load a file").setInputFiles(file);
      await page.getByRole("button", { name: "Load, and stay simon-" }).click();
      await sees("Saved: stages.");
      await sees("stages 5, not 3");
      await page.getByLabel("Load a file").setInputFiles(file);
      await click("Rename it crypt");
      await sees("Settings of crypt");

      const [saved] = await Promise.all([page.waitForEvent("download"), click("Export to a file")]);
      const exported = JSON.parse(readFileSync(await saved.path(), "utf8"));
      const load = () =>
        page
          .getByLabel("Load a file")
          .setInputFiles({ ...file, buffer: Buffer.from(JSON.stringify(exported)) });
      await load();
      await sees("Nothing had to change.");
      exported.wiring.outputs.solved.activeHigh = false;
      await load();
      await sees(/wiring differs.*activeHigh: false \(now true\)\. No wiring was changed/);
    },
  );

  test("the lock is tested, and a failed team is helped in its own language", async () => {
    const theme = packagePath("examples/themes/lighthouse");
    const limits = { "strike-limit": 1, "time-limit": 600 };
    const { app, prop } = await openRoom(limits, {
      stories: loadStories({ language: "fr", theme }),
    });
    const { page, click, sees } = await openPage(app.link);
    await sees("The Light at Gull Rock");
    await click("Test lock");
    await click("Yes, open it");
    await sees("The lock is open");
    await click("Lock again");
    await click("3 Answer");
    await page.locator(".advice p[lang=fr]", { hasText: "Bell" }).waitFor();

    prop.ask("press stumble");
    await until(() => expect(prop.status().state).toBe("playing"));
    prop.ask(`press ${(prop.ask("hint") as any).button === "up" ? "down" : "up"}`);
    await sees("Failed on strikes");
    await click("Help the team");
    // The intro, three nudges and the clue have no French recording.
    await until(async () => expect(await page.getByText("Plays in English").count()).toBe(5));
    for (const [label, readOut] of [
      ["Forgive a strike", translate("fr", "staff.forgive", { count: 1 })],
      ["Skip this stage", translate("fr", "staff.skip", { count: 1, stage: 2 })],
      ["Add 1 min", translate("fr", "staff.addtime", { count: 1 })],
    ]) {
      await click(label);
      await sees(`Done: ${label}. ${readOut}`);
    }
    expect(prop.status()).toMatchObject({ result: null, strikes: 0, stage: 2, timeLimit: 660 });
    prop.ask("reset");
    await page.getByRole("dialog").waitFor({ state: "detached" });

    await click("Games");
    await sees("1 forgiven, 1 skipped, 1:00 added");
    expect(await page.getByText("Lock test").count()).toBe(0);
    await sees("solved by the team: 0 of 1");
    await sees("Strikes by rule");
  });
});
