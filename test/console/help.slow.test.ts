// What the page says of staff's help is what the real firmware did.
import { describe, expect, onTestFinished, test } from "vitest";
import { loadStories } from "../../hardware/theme/load.ts";
import CLIP_MS from "../../hardware/voice/durations.json" with { type: "json" };
import { packagePath } from "../../support/package-files.ts";
import { CHROMIUM } from "../../tools/programs/browsers.ts";
import { MOSQUITTO } from "../../tools/programs/mosquitto.ts";
import { SOCAT, openPty } from "../support/pty.ts";
import { openRoom, useChromium } from "./real-room.ts";
import { openBroker, openConsole, scriptedProp, until } from "./support.ts";

const openPage = useChromium();

const stories = loadStories({ theme: packagePath("examples/themes/lighthouse") });
const { theme } = stories.story;

type Room = Awaited<ReturnType<typeof openRoom>>;

async function begin({ prop }: Room) {
  prop.ask("press stumble");
  await until(() => expect(prop.status().state).toBe("playing"));
}

async function strike(room: Room) {
  const { prop } = room;
  await until(() => expect(prop.status().state).toMatch(/dealt|waiting/));
  await begin(room);
  prop.ask(`press ${(prop.ask("hint") as any).button === "up" ? "down" : "up"}`);
}

describe.skipIf(!CHROMIUM || !MOSQUITTO)("in Chromium", () => {
  test("a failed game names its cause, offers what restarts it, and is not reset unasked", async () => {
    const room = await openRoom({ "strike-limit": 2, "time-limit": 60 });
    const { page, button, click, sees } = await openPage(room.app.link);
    const offered = () => page.locator(".offers button:enabled").allTextContents();
    await strike(room);
    room.prop.bench.step({ wait: 60_000 });
    await until(() => expect(room.app.view().status.result).toBe("time"));
    await page.locator(".pill", { hasText: "Failed" }).waitFor();
    await click("Reset");
    await sees("can still restart this game");
    await click("Cancel");

    await click("Help the team");
    await sees("has run out of time");
    expect(await offered()).toEqual(["Add 1 min", "Add 5 min"]);
    await click("Add 5 min");
    await sees(/Done: Add 5 min.*5 more minutes.*Cross out your remembered colors. Press stumble/);

    await strike(room);
    await sees("has failed on strikes");
    expect(await offered()).toEqual(["Forgive a strike"]);
    expect(await page.getByText("Done").count()).toBe(0);
    await click("Forgive a strike");
    await sees(/Done: Forgive.*one strike.*Cross out/);

    await begin(room);
    await button("Add 1 min").click();
    await sees("Done: Add 1 min");
    expect(await page.locator("q").textContent()).toBe("I have given you one more minute.");
  });

  test("two game masters who press at once help once", async () => {
    const room = await openRoom({ "time-limit": 600 });
    await strike(room);
    await strike(room);
    const masters = [await openPage(room.app.link), await openPage(room.app.link, 390)];
    // Neither request leaves until both have been made.
    let held: (() => void)[] = [];
    for (const { page, click } of masters) {
      await click("Help the team");
      await page.route("**/command", (route) => {
        if (route.request().postData()!.endsWith("status")) return route.continue();
        if (held.push(() => void route.continue()) < 2) return;
        for (const release of held) release();
        held = [];
      });
    }
    for (const [label, seen] of [
      ["Skip this stage", "Stage 1 of 5. Strikes: 2."],
      ["Forgive a strike", "Stage 2 of 5. Strikes: 2."],
      ["Add 1 min", "Strikes: 1."],
    ]) {
      for (const { sees } of masters) await sees(seen);
      for (const { click } of masters) await click(label);
      await until(async () => {
        const told = masters.map(({ page }) => page.locator("dialog footer").innerText());
        expect((await Promise.all(told)).sort()).toEqual([
          expect.stringContaining(`Done: ${label}`),
          expect.stringContaining("Someone else may have just helped"),
        ]);
      });
    }
    expect(room.prop.status()).toMatchObject({ stage: 2, strikes: 1, timeLimit: 660 });
  });

  test("settings follow another browser and a restart, and keep what is being typed", async () => {
    const { app, prop, mosquitto } = await openRoom();
    const [mine, theirs] = [await openPage(app.link), await openPage(app.link)];
    const box = (name: string, { page } = mine) => page.getByLabel(name, { exact: true });
    const shows = (name: string, value: string) =>
      until(async () => expect(await box(name).inputValue()).toBe(value));
    for (const { click } of [mine, theirs]) await click("Settings");
    await box("time-limit").fill("10:");
    await box("stages").fill("4");
    await box("stages").fill("5");
    await box("stages", theirs).fill("3");
    await theirs.click("Save");
    await shows("stages", "3");
    await theirs.click("Deal a new game");
    await until(() => expect(app.view().status.stages).toBe(3));
    await mine.page
      .getByRole("dialog")
      .getByText("dealt with other rules")
      .waitFor({ state: "detached" });

    // The second form is opened just as the prop stops answering.
    await theirs.click("Close");
    await theirs.page.route("**/settings", (route) => route.abort(), { times: 1 });
    await theirs.click("Settings");
    await mosquitto.kill();
    await mine.sees("Waiting for the prop");
    prop.ask("set volume 7");
    prop.ask("reboot");
    await mosquitto.start();
    await shows("volume", "7");
    await until(async () => expect(await box("volume", theirs).inputValue()).toBe("7"));
    await shows("time-limit", "10:");
  });

  test("one team gets its own difficulty and language, and the sheet follows", async () => {
    const room = await openRoom({ "rule-set": 7 }, { stories });
    const [mine, theirs] = [await openPage(room.app.link), await openPage(room.app.link, 390)];
    const choose = (label: string, value: string) =>
      mine.page.getByLabel(label, { exact: true }).selectOption(value);
    await choose("Difficulty", "easy");
    await theirs.sees("Staff chose easy for one team. The setting is hard.");
    await choose("Language", "de");
    await theirs.click("Ready check");
    await theirs.sees(/Put out the sheet: .* 7 · Deutsch/);

    await begin(room);
    await choose("Difficulty", "medium");
    await mine.sees("The difficulty was not changed: the game has begun");
    expect(await mine.page.getByLabel("Difficulty").inputValue()).toBe("easy");
    await mine.click("Help the team");
    await mine.sees("Das Blatt des Wärters");
    expect(await mine.page.getByText("Plays in English").count()).toBe(0);
    await mine.click("Close");

    await mine.click("Settings");
    await choose("difficulty", "medium");
    await mine.click("Save");
    await mine.sees("Saved: level, stages.");
    await mine.click("Close");
    room.prop.ask("reset");
    await theirs.sees(/Put out the sheet: MEDIUM · .* 7 · English/);
    await theirs.sees("All ready.");
  });

  test("an error goes when its cause has", async () => {
    const { app, prop } = await openRoom({ wordlights: "on" });
    const { page, sees } = await openPage(app.link);
    await page.getByRole("switch", { name: "Word lights" }).click();
    await sees("is on for every team");
    prop.ask("set wordlights off");
    await page.getByText("is on for every team").waitFor({ state: "detached" });
  });

  test.skipIf(!SOCAT)("a nudge says whether it played, and only then is logged", async () => {
    const pty = await openPty({ board: "pico", card: { ...CLIP_MS, nudge1: 600, clue: 600 } });
    onTestFinished(pty.close);
    const app = await openConsole({ usb: [pty.path], stories });
    const { page, click, sees } = await openPage(app.link);
    const { nudge1, nudge2 } = theme!.captions;
    await click("Help the team");
    await click(nudge2!);
    await sees("Nothing played: the clip is not on the card");
    await click(nudge1!);
    await sees(`Played: ${nudge1}`);
    await page.getByRole("button", { name: "The closing clue" }).click();
    await sees("has not earned it yet");
    await click("Yes, play it");
    await sees("Played: The closing clue");

    const [{ key }] = app.venue.props;
    await app.api(`props/@${key}/settings`, '{"volume":0}');
    await click(nudge1!);
    await sees("Nothing played: the volume is 0.");
    await app.api(`props/@${key}/command`, "solve");
    await click("Close");
    await click("Games");
    await sees(/said nudge1, clue$/);
  });

  test("a lock test says when it ends, and ends then or on request, in the same game", async () => {
    const { app, prop } = await openRoom();
    const { page, click, sees } = await openPage(app.link);
    prop.ask("assist colorblind on");
    const { game } = prop.status();
    for (const end of [() => click("Lock again"), () => prop.bench.step({ wait: 300_000 })]) {
      await click("Test lock");
      await sees("locks it again after 5 minutes");
      await click("Yes, open it");
      await sees("The lock is open. The prop ends the test by itself.");
      expect(await page.locator("article .pill").textContent()).toBe("Lock test");
      await page.locator(".dome.next").waitFor({ state: "detached" });
      await end();
      await sees("Next: stumble");
      expect(prop.status()).toMatchObject({ game, unlocked: false, colorblind: true });
    }
  });

  test("a 0.2.0 prop needs an update for a lock test, and cannot tell of a nudge", async () => {
    const broker = await openBroker();
    const prop = await scriptedProp(broker.url, { version: "0.2.0" });
    const { page, click, sees } = await openPage((await openConsole({ broker, stories })).link);
    await click("Test lock");
    await sees("Update this prop under Set up");
    await page.getByLabel("Language").selectOption("de");
    await sees("The language was not changed: Update this prop");
    await click("Help the team");
    await click(theme!.captions.nudge1!);
    await sees("whether it played is unknown");
    expect(prop.orders()).toEqual(["say nudge1"]);
  });
});
