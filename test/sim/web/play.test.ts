import { describe, expect, it } from "vitest";
import { TABLE, dealFrom } from "../../../firmware/engine/index.ts";
import CLIP_MS from "../../../hardware/voice/durations.json" with { type: "json" };
import { CHROMIUM } from "../../../tools/programs/browsers.ts";
import { PHONE, useSimulator } from "./page.ts";

describe.skipIf(!CHROMIUM)("playing on the page", () => {
  const visit = useSimulator();

  it("gives However before the rules that it overrides", async () => {
    const visitor = await visit("?level=full");
    expect(await visitor.text(".rules dt")).toBe("However\nTable\nStumble\nMemory\nStrike");
  });

  it("keeps the game in its address, and names a bad seed", async () => {
    const visitor = await visit("?Seed=%20042&LEVEL=Table&stages=2");
    const { page } = visitor;
    expect(page.url()).toMatch(/\?seed=42&level=table&stages=2$/);
    expect(await visitor.layout()).toBe(dealFrom(42, 2).initial);
    expect(await visitor.text(".rules dt")).toBe("Table\nStrike");
    expect(await visitor.text(".rule-table td")).toBe(Object.values(TABLE).flat().join("\n"));

    await page.getByLabel("Seed").fill("4294967296");
    await visitor.click("Play seed");
    expect(await visitor.text("[role=alert]")).toContain('0 to 4294967295, not "4294967296"');
    await page.getByLabel("Seed").fill("7");
    await visitor.click("Play seed");
    expect(page.url()).toContain("?seed=7&");
    expect(await visitor.layout()).toBe(dealFrom(7, 2).initial);

    await visitor.click("New game");
    const dealt = page.url();
    expect(dealt).toContain(`?seed=${await page.getByLabel("Seed").inputValue()}&`);
    expect(dealt).not.toContain("?seed=7&");
    // After a click on another control, the space bar is still stumble.
    await visitor.click("Sound", "switch");
    await page.keyboard.press("Space");
    await visitor.flash(1);
    await page.getByLabel("Level").focus();
    await page.keyboard.press("ArrowDown");
    await visitor.wait(50);
    expect(page.url()).toBe(dealt);
    await page.keyboard.press("Tab");
    await page.getByLabel("Seed").fill("8");
    await page.getByLabel("Stages").focus();
    await page.keyboard.press("ArrowDown");
    await visitor.click("Discard it");
    expect(page.url()).toContain("?seed=8&level=table&stages=3");

    await page.goto(dealt.replace(/\?.*/, "?seed=<b>x"));
    expect(await page.locator("[role=alert]", { hasText: "link" }).textContent()).toContain("<b>x");
    await page.keyboard.press("Tab");
    await page.keyboard.press("Space");
    await visitor.wait(500);
    expect(await visitor.text(".caption")).toBe(" “Stumble”");
  });

  it("looks the same whether or not a stumble is owed", async () => {
    const visitor = await visit("?level=stumbles");
    const pageAfter = async (word: string, presses: string[]) => {
      await visitor.click("Bench");
      await visitor.type(`deal RYGB red:${word},blue:up GYBR,GYBR`);
      await visitor.click("Play");
      for (const button of presses) await visitor.press(button);
      await visitor.wait(2000);
      return (await visitor.page.innerHTML("main")).replace(/role="log".*?<\/div>/, "");
    };
    const owed = await pageAfter("left", ["stumble", "left", "stumble", "left"]);
    const notOwed = await pageAfter("up", ["stumble", "left", "left"]);
    expect(await visitor.text(".score")).toContain("Stage 2 of 2Strikes 0");
    expect(owed).toBe(notOwed);
    await visitor.click("Bench");
    expect(await visitor.text(".log .sent")).not.toMatch(/hint|position/);
  });

  it("fits a phone, takes several fingers and holds, and takes no swipe or stray tap", async () => {
    const visitor = await visit("?seed=x", PHONE);
    const { page } = visitor;
    const bottomOf = (part: string) =>
      page.locator(part).evaluate((element) => element.getBoundingClientRect().bottom);
    expect(await visitor.text(".link-problem")).toContain("the link is bad");
    expect(await bottomOf(".link-problem")).toBeLessThan(await bottomOf(".cabinet"));
    await page.locator(".score button").tap();
    await visitor.wait(200);
    for (const part of [".difficulties", ".aids", ".rule-table"]) {
      expect(await bottomOf(part), part).toBeLessThan(PHONE.viewport.height);
    }

    const touchPoints = [];
    for (const [id, button] of ["up", "left"].entries()) {
      const { x, y, width } = (await visitor.dome(button).boundingBox())!;
      touchPoints.push({ id, x: x + width / 2, y: y + width / 2 });
    }
    const screen = await page.context().newCDPSession(page);
    await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
    await visitor.wait(150);
    expect(await page.locator(".held").count()).toBe(2);
    await visitor.wait(2200);
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    expect(await page.locator(".held").count()).toBe(0);
    await visitor.wait(300);
    expect(await visitor.text(".caption")).toContain("Menu. Up, difficulty");
    await visitor.press("stumble");

    await page.touchscreen.tap(touchPoints[0].x, touchPoints[0].y);
    await visitor.wait(100);
    const [{ x, y }] = touchPoints;
    for (const [type, at] of [["touchStart", x], ["touchMove", x + 40], ["touchEnd"]] as const) {
      await screen.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: at ? [{ x: at, y }] : [],
      });
    }
    await visitor.wait(300);

    await visitor.press("stumble");
    await visitor.flash(1);
    const url = page.url();
    // Not a tap, which Chromium drops if the swipe is still gliding.
    await page.locator(".score button").click({ force: true });
    await visitor.click("Keep playing");
    expect(page.url()).toBe(url);

    for (const name of ["Play", "Guide", "Practice", "Solver", "Replay", "Bench"]) {
      await visitor.click(name);
      const overflow = await page
        .locator(".paper")
        .evaluate((paper) => paper.scrollWidth - paper.clientWidth);
      expect(overflow, name).toBe(0);
    }
    const pressed = (await visitor.text(".log")).match(/(?<="press","button":")\w+/g);
    expect(pressed).toEqual(["up", "left", "up", "stumble"]);
  });

  it("captions the color-blind palette and word lights, and takes a click with no pointer", async () => {
    const visitor = await visit("?seed=139");
    const before = await visitor.dome("left").getAttribute("data-led");
    const swatch = () =>
      visitor.page.locator(".swatch.green").evaluate((i) => getComputedStyle(i).backgroundColor);
    await visitor.click("Bench");
    await visitor.type("assist colorblind on");
    await visitor.click("Play");
    expect(await swatch()).toBe("rgb(0, 167, 132)");
    await visitor.click("Color-blind mode", "switch");
    expect(await swatch()).toBe("rgb(47, 191, 85)");
    await visitor.click("Color-blind mode", "switch");
    await visitor.click("Word lights", "switch");
    expect(await visitor.dome("left").getAttribute("data-led")).not.toBe(before);
    expect(await visitor.layout()).toBe("YGBR");

    await visitor.dome("stumble").dispatchEvent("click");
    expect(await visitor.flash(1)).toEqual({ color: "red", word: "right" });
    await visitor.until(async () => (await visitor.text(".caption")) === "White pulse: right");
    expect((await visitor.announcements()).slice(-2)).toEqual([
      "1: red, right.",
      "White pulse: right.",
    ]);
  });

  it("plays the card's clips unless muted, and stands still while hidden", async () => {
    const visitor = await visit("?seed=139");
    const { page } = visitor;
    await page.evaluate(`{
      window.heard = [];
      const { start } = AudioBufferSourceNode.prototype;
      AudioBufferSourceNode.prototype.start = function () { heard.push(this); start.call(this); };
    }`);
    const heardMs = () => page.evaluate<number[]>("heard.map((s) => s.buffer?.duration * 1000)");
    const setHidden = (hidden: boolean) =>
      page.evaluate(`Object.defineProperty(document, "hidden", { value: ${hidden}, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"))`);

    // The clips load in real time.
    await expect
      .poll(() => visitor.press("up").then(async () => (await heardMs()).at(-1)), {
        timeout: 60_000,
      })
      .toSatisfy((ms: number) => Math.abs(ms - CLIP_MS.up) < 80);
    await expect
      .poll(() => page.evaluate("heard[0].context.state"), { timeout: 60_000 })
      .toBe("running");
    const count = (await heardMs()).length;
    await visitor.click("Sound", "switch");
    await visitor.press("stumble");

    await setHidden(true);
    await visitor.wait(10_000);
    expect(await visitor.announcements()).not.toContain("1: red, right.");
    await setHidden(false);
    await visitor.flash(1);
    expect(await heardMs()).toHaveLength(count);
  });
});
