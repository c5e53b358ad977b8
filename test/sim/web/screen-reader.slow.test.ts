import { describe, expect, it } from "vitest";
import { rightMove } from "../../../firmware/engine/index.ts";
import { KEYS } from "../../../sim/web/simulator/prop/keyboard.ts";
import {
  afterFlash,
  afterPress,
  needOf,
  startSolver,
} from "../../../sim/web/simulator/solver/solver-state.ts";
import { CHROMIUM } from "../../../tools/programs/browsers.ts";
import { useSimulator } from "./page.ts";

describe.skipIf(!CHROMIUM)("a whole game", () => {
  const visit = useSimulator();

  it("is solved by keyboard, from only what a screen reader is told", async () => {
    const visitor = await visit("?seed=501");
    const latest = async (pattern: RegExp) =>
      (await visitor.announcements()).map((text) => pattern.exec(text)).findLast(Boolean);
    const layoutTold = async () => {
      const told = await latest(/^Colors: up (.)\w+, left (.)\w+, right (.)\w+, down (.)\w+\.$/);
      return told?.slice(1).join("").toUpperCase() as string;
    };

    await visitor.until(layoutTold);
    let solver = startSolver(await layoutTold(), {
      level: "full",
      stages: 5,
      ruleSet: 1,
      stage: 1,
    });
    while (needOf(solver) !== "nothing") {
      if (needOf(solver) === "flash") {
        const next = new RegExp(`^${solver.known + 1}: (\\w+), (\\w+)\\.$`);
        await visitor.until(() => latest(next));
        const [, color, word] = (await latest(next))!;
        solver = afterFlash(solver, { color, word } as any);
      } else {
        await visitor.page.keyboard.press(KEYS[rightMove(solver.game).button]);
        await visitor.wait(1200);
        solver = afterPress(solver, await layoutTold());
      }
    }
    await visitor.wait(5000);
    expect(await visitor.text("[role=status]")).toMatch(/Stage 5 of 5\nStrikes 0\nSolved in \d+ s/);
    expect(await visitor.colors()).toEqual(["white", "white", "white", "white"]);

    await visitor.page.keyboard.down("Space");
    await visitor.wait(3200);
    expect(await visitor.text(".score")).toContain("Stage 1 of 5");
    expect(visitor.page.url()).not.toMatch(/seed=501$/);
  });
});
