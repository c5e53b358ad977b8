import { describe, expect, it } from "vitest";
import { COLORS, POSITIONS, tableButton } from "../../../firmware/engine/index.ts";
import { translate } from "../../../hardware/language/messages.ts";
import { packCaption } from "../../../hardware/language/scripts.ts";
import { CHROMIUM } from "../../../tools/programs/browsers.ts";
import { useSimulator } from "./page.ts";

describe.skipIf(!CHROMIUM)("an evening on the page", () => {
  const visit = useSimulator();

  it("shows only the game in play in its bar, and draws that game's table", async () => {
    const visitor = await visit("?seed=7");
    const bar = () => visitor.chosen("Seed", "Level", "Stages", "Rule set");
    await visitor.click("Easy");
    await visitor.wait(100);
    await visitor.choose("Rule set", "5");
    const inPlay = ["7", "table", "4", "5"];
    expect(await bar()).toEqual(inPlay);
    expect(await visitor.text(".difficulties [aria-pressed=true]")).toBe("Easy");
    const cells = COLORS.flatMap((color) => POSITIONS.map((lit) => tableButton(5, color, lit)));
    expect(await visitor.text(".rule-table td")).toBe(cells.join("\n"));

    await visitor.click("Bench");
    await visitor.type("set level memory");
    await visitor.page.getByLabel("Seed").fill("8");
    await visitor.press("stumble");
    expect(await bar()).toEqual(inPlay);
    await visitor.page.getByLabel("Seed").fill("9");
    await visitor.choose("Stages", "2");
    await visitor.click("Keep playing");
    expect(await bar()).toEqual(inPlay);
  });

  it("keeps the aids, the sound switch, the language and the game through a reload", async () => {
    const visitor = await visit("?seed=7&difficulty=medium&rule-set=random");
    for (const name of ["Sound", "Color-blind mode", "Word lights"])
      await visitor.click(name, "switch");
    await visitor.click("Bench");
    await visitor.type("assist language de");
    for (const language of ["fr", "es"]) await visitor.choose("Language", language);
    await visitor.click("Play");
    await visitor.reload();
    expect(await visitor.text(".aids [aria-checked=true]")).toBe("Color-blind mode\nWord lights");
    expect(await visitor.chosen("Language", "Seed", "Level", "Rule set")).toEqual([
      "es",
      "7",
      "stumbles",
      "random",
    ]);
  });

  it("opens the menu by mouse and by keys, follows its language, and gives up", async () => {
    const visitor = await visit("?seed=7");
    const { keyboard } = visitor.page;
    const hold = async (ms: number, ...keys: string[]) => {
      for (const key of keys) await keyboard.down(key);
      await visitor.wait(ms);
      for (const key of keys) await keyboard.up(key);
    };
    await visitor.click("Menu");
    await visitor.wait(12_000);
    expect(await visitor.text(".caption .prompt")).toBe(packCaption("menu", "en"));
    for (const button of ["down", "down", "down", "stumble"]) await visitor.press(button);
    expect(await visitor.chosen("Language")).toEqual(["de"]);
    await hold(2500, "ArrowUp", "ArrowLeft");
    expect(await visitor.text(".caption[lang=de]")).toContain(packCaption("menu", "de"));
    await visitor.press("stumble");

    await visitor.press("stumble");
    const url = visitor.page.url();
    await hold(5400, "Space");
    expect(await visitor.text(".caption")).toContain(packCaption("newgame", "de"));
    expect(visitor.page.url()).not.toBe(url);
  });

  it("says that the prop sleeps, and wakes it", async () => {
    const visitor = await visit("?seed=7");
    await visitor.click("Bench");
    await visitor.type("set sleep 1");
    await visitor.wait(62_000);
    expect(await visitor.text(".caption")).toBe(translate("en", "caption.asleep"));
    await visitor.press("stumble");
    expect(await visitor.text(".caption")).toBe("Press stumble to start");
  });

  it("loads a game's words at the start, and the rest of one language once it may sound", async () => {
    const visitor = await visit();
    await visitor.page.addInitScript(`{
      window.fetched = [];
      const real = fetch;
      window.fetch = (url) => (fetched.push(url), real(url));
    }`);
    const clips = () =>
      visitor.page.evaluate<string[]>("fetched.filter((url) => /mp3$/.test(url))");
    await visitor.reload();
    expect(await clips()).toContain("clips/en/up.mp3");
    expect((await clips()).length).toBeLessThanOrEqual(30);
    await visitor.press("up");
    expect(await clips()).toContain("clips/en/n59.mp3");
    expect((await clips()).filter((url) => url.includes("/de/"))).toEqual(["clips/de/tongue.mp3"]);
  });
});
