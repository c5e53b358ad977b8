import { describe, expect, it } from "vitest";
import { capitalized } from "../../../hardware/language/messages.ts";
import { CHROMIUM } from "../../../tools/programs/browsers.ts";
import { PHONE, useSimulator } from "./page.ts";

describe.skipIf(!CHROMIUM)("learning on the page", () => {
  const visit = useSimulator();

  it("guides a first game through every rule, and on to practice", async () => {
    const visitor = await visit("?level=table&stages=2", PHONE);
    await visitor.click("Guide");
    await visitor.click("Start the guided game");
    await visitor.until(() => visitor.page.locator(".pointer").count());
    const reasons: string[] = [];
    const lessons = new Set<string>();
    while ((await visitor.text(".paper h2")) !== "Solved") {
      lessons.add(await visitor.text(".paper h2"));
      reasons.push(await visitor.text(".reason"));
      const bottoms = await visitor.page
        .locator(".reason")
        .evaluateAll((all) => all.map((reason) => reason.getBoundingClientRect().bottom + scrollY));
      expect(Math.max(...bottoms), reasons.at(-1)).toBeLessThan(PHONE.viewport.height);
      const ringed = visitor.page.locator(".arcade:has(.pointer)");
      await visitor.press((await ringed.getAttribute("data-button"))!);
      expect(await visitor.text(".score")).toContain("Strikes 0");
    }
    expect([...lessons]).toEqual([
      "Note the colors",
      "Use the table",
      "Use your memory",
      "Stumble",
      "However…",
      "Finish with a stumble",
    ]);
    expect(reasons[1]).toMatch(/yellow, left\. Remember yellow for flash 1\.$/);
    expect(reasons.join()).toMatch(/The answer to flash \d, \w+, was .*, so a stumble is owed/);
    await visitor.click("Practice on a new game");
    expect(await visitor.text("nav [aria-current=true]")).toBe("Practice");
    expect(await visitor.page.locator(".pointer").count()).toBe(0);
  });

  it("guides a game whose last press is a color", async () => {
    const visitor = await visit("?seed=139&stages=1");
    await visitor.click("Guide");
    for (const button of ["stumble", "left"]) await visitor.press(button);
    expect(await visitor.text(".paper h2")).toBe("Solved");
  });

  it("gives the solver the page's rules, and starts over at stage 1", async () => {
    const visitor = await visit("?difficulty=medium&rule-set=5");
    const setup = () => visitor.chosen("Its rules", "Its stages", "Its rule set", "Now at stage");
    await visitor.click("Solver");
    expect(await setup()).toEqual(["stumbles", "4", "5", "1"]);
    await visitor.choose("Its rule set", "6");
    await visitor.choose("Now at stage", "3");
    for (const name of ["Red", "Yellow", "Blue", "Start over"]) await visitor.click(name);
    expect(await setup()).toEqual(["stumbles", "4", "6", "1"]);
    await visitor.click("Easy");
    await visitor.wait(100);
    expect(await setup()).toEqual(["table", "4", "5", "1"]);
  });

  it("opens a solver's game that was kept before there were rule sets", async () => {
    const visitor = await visit();
    const flashes = [{ color: "red", word: "up" }];
    const game = {
      initial: "RYGB",
      flashes,
      level: "full",
      phase: "playing",
      stage: 1,
      strikes: 0,
      layout: "GYBR",
      answered: 0,
      stumbleOwed: false,
      memory: [null],
    };
    await visitor.page.evaluate(
      (answers) => sessionStorage.setItem("solver answers", answers),
      JSON.stringify([{ solver: { game, known: 1 } }]),
    );
    await visitor.reload();
    await visitor.click("Solver");
    expect(await visitor.text(".solver-step h3")).toBe("Press left");
  });

  it("explains each strike in practice, and hints one press only when asked", async () => {
    const visitor = await visit("?seed=139");
    await visitor.click("Practice");
    await visitor.press("stumble");
    expect(await visitor.text(".reason")).toBe("");
    await visitor.press("up");
    expect(await visitor.text(".reason")).toMatch(/^Pressed up, but the rules give left\. Flash 1/);
    expect(await visitor.text(".rule-table [aria-current=true]")).toBe("left");

    await visitor.wait(1000);
    await visitor.press("stumble");
    expect(await visitor.text(".reason")).toBe("");
    await visitor.click("Hint");
    expect(await visitor.text(".reason")).toMatch(/^Flash 1 is red/);
    await visitor.press("stumble");
    expect(await visitor.text(".paper h2, .reason")).toMatch(/^Strike 2\nPressed stumble, but/);
  });

  it("solves the prop with the solver, through a strike and an undo", async () => {
    const visitor = await visit("?seed=2313&stages=3&rule-set=random");
    await visitor.click("Solver");
    const tellColors = async () => {
      // After a stage, the progress dial hides them for a moment.
      await visitor.until(async () => new Set(await visitor.colors()).size === 4);
      for (const color of (await visitor.colors()).slice(0, 3))
        await visitor.click(capitalized(color));
    };

    await tellColors();
    let slipped = false;
    for (let step; (step = await visitor.text(".solver-step h3")) !== "Solved";) {
      const asked = /flash (\d)/.exec(step);
      const button = step.replace("Press ", "");
      if (asked) {
        const { color, word } = await visitor.flash(Number(asked[1]));
        await visitor.click("blue, down");
        await visitor.click("Undo");
        await visitor.click(`${color}, ${word}`);
      } else if (!slipped && (await visitor.text(".reason")).startsWith("Flash 2")) {
        slipped = true;
        await visitor.press("stumble");
        await visitor.click("I got a strike");
        await visitor.wait(1000);
      } else {
        await visitor.press(button);
        if ((await visitor.text(".reason")).includes("new colors")) await tellColors();
        else await visitor.click("Pressed it");
      }
    }
    expect(await visitor.text("[role=status]")).toMatch(/Strikes 1\nSolved in/);
  });

  it("takes one answer from a double click, undoes one, outlasts a reload, and places a strike", async () => {
    const visitor = await visit();
    const { page } = visitor;
    const clicks = async (...names: string[]) => {
      for (const name of names)
        await page.getByRole("button", { name, exact: true }).click({ force: true });
    };
    await clicks("Solver", "Red", "Yellow", "Blue", "Undo");
    await page.reload();
    await page.getByText("Which color is right?").waitFor();
    await clicks("Green", "Green", "Yellow", "Blue", "red, up");
    await page.getByRole("button", { name: "Pressed it" }).dblclick({ force: true });
    expect(await visitor.text(".solver-step h3")).toBe("What is flash 2?");
    await clicks("I got a strike", "The last of stage 1");
    expect(await visitor.text(".toolbar .eyebrow")).toBe("Stage 1 of 5");
  });
});
