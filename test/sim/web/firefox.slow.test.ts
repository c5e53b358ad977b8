import type { KeyInput } from "puppeteer-core";
import { describe, expect, it, onTestFinished } from "vitest";
import {
  dealFrom,
  newGame,
  press,
  rightMove,
  shuffleFrom,
} from "../../../firmware/engine/index.ts";
import { KEYS } from "../../../sim/web/simulator/prop/keyboard.ts";
import { FIREFOX, launchFirefox } from "../../../tools/programs/browsers.ts";
import { useServer } from "./page.ts";

const SEED = 139;

describe.skipIf(!FIREFOX)("Firefox", () => {
  const urlOf = useServer();

  it("plays a game in real time, by keys and by mouse", async () => {
    const browser = await launchFirefox();
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    page.setDefaultTimeout(100_000);
    const errors: unknown[] = [];
    page.on("pageerror", (error) => void errors.push(error));
    await page.goto(urlOf(`?seed=${SEED}&stages=2`));
    const shows = (selector: string, pattern: string) =>
      page.waitForFunction(
        (selector, pattern) =>
          new RegExp(pattern).test(document.querySelector(selector)?.textContent ?? ""),
        { polling: 100 },
        selector,
        pattern,
      );

    await shows(".caption", "Press stumble to start");
    let game = newGame(dealFrom(SEED, 2), "full");
    for (let shuffles = 0; game.phase !== "solved";) {
      const { button } = rightMove(game);
      const { color, word } = game.flashes[game.stage - 1];
      if (button !== "stumble" && game.answered === 0) {
        await shows("[role=log]", `${game.stage}: ${color}, ${word}`);
      }
      if (game.stage === 1)
        await page.keyboard.press(button === "stumble" ? " " : (KEYS[button] as KeyInput));
      else await page.click(`[data-button=${button}]`);
      game = press(game, button, () => shuffleFrom(SEED, shuffles++)).game;
    }
    await shows("p.unseen", "Solved in");
    expect(await page.$eval(".score", (score) => score.textContent)).toContain("Strikes 0");
    // This is where a clip that Firefox could not decode would be named.
    expect(await page.$eval(".aids .problem", (alert) => alert.textContent)).toBe("");
    expect(errors).toEqual([]);
  });
});
