import { describe, expect, it } from "vitest";
import type { Step } from "../../../sim/bench/steps.ts";
import { CLONE_FAULTS, type FaultName } from "../../../sim/board/faults.ts";
import { liveProp } from "./live.ts";

/** What a screen reader is told, late in a stage 2 whose flashes have the same color. */
function stageTwoAfter(setUp: Step[]) {
  const { prop, told, wait, press } = liveProp("deal RYGB red:up,red:down GYBR");
  for (const step of [...setUp, { wait: 30_000 }]) prop.step(step);
  press("stumble", "left");
  wait(1000);
  prop.step({ wait: 30_000 });
  const lastRound = told.slice(0, -3).findLastIndex((text) => text.startsWith("1:"));
  return told.slice(lastRound, lastRound + 4);
}

const HEARD = ["1: red, up.", "2: red, down.", "1: red, up.", "2: red, down."];

describe("the captions", () => {
  it.each([
    "brightness 10",
    'brightness "20"',
    "brightness 100",
    "tempo 50",
    "tempo 150",
    "colorblind on",
  ])("number each flash and pair it with its word, with %s", (setting) =>
    expect(stageTwoAfter([{ send: `set ${setting}` }])).toEqual(HEARD),
  );

  it.each(["player-slow", ...Object.keys(CLONE_FAULTS)] as FaultName[])("hold with %s", (fault) =>
    expect(stageTwoAfter([{ fault }])).toEqual(HEARD),
  );

  it.each(["colorblind on", "brightness 10", "brightness 100"])(
    "count a flash once when `set %s` redraws it",
    (setting) => {
      const { told, wait, send, press } = liveProp("deal RYGB red:up,red:up GYBR");
      press("stumble", "left");
      while (told.at(-1) !== "1: red, up.") wait(50);
      told.length = 0;
      send(`set ${setting}`);
      wait(9000);
      expect(told.slice(0, 3)).toEqual(["2: red, up.", "1: red, up.", "2: red, up."]);
    },
  );

  it("tell each layout and flash of a game, and nothing of its animations", () => {
    const { told, wait, press } = liveProp("deal RYGB red:up,green:right GYBR,GYBR");
    wait(4000);
    press("stumble");
    wait(2000);
    press("left");
    wait(3200);
    press("left", "up", "stumble");
    wait(8000);
    expect(told).toEqual([
      "Colors: up red, left yellow, right green, down blue.",
      "Colors: up green, left yellow, right blue, down red.",
      "1: red, up.",
      "1: red, up.",
      "2: green, right.",
      "[fanfare] Solved",
    ]);
  });

  it("tell of the white pulses when there is no player", () => {
    const told = stageTwoAfter([{ fault: "player-missing" }]);
    expect(told).toEqual(["1: red.", "White on up.", "2: red.", "White on down."]);
  });
});
