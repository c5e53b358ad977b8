// Plays a short game on the real bundle, and notes what its lights and captions show.
import { DEFAULT_BOARD } from "../../firmware/boards/index.ts";
import type { Button } from "../../firmware/engine/index.ts";
import { playPerfectly } from "../../hardware/manual/example-game.ts";
import type { Lights } from "../../sim/bench/events.ts";
import { commandsFor } from "../../sim/web/simulator/game-choice.ts";
import { LiveProp } from "../../sim/web/simulator/prop/live-prop.ts";
import { Narrator, type Caption } from "../../sim/web/simulator/prop/narrator.ts";
import { readBundle } from "../../support/package-files.ts";

/** Its three stages have a stumble in them. */
const GAME = { seed: 139, stages: 3 };
export const TICK_MS = 20;
const INVITATION_MS = 2800;
const FLASH_MS = 900;
const FINGER_DOWN_MS = 200;
const BETWEEN_PRESSES_MS = 500;
const VICTORY_MS = 6000;

export interface Frame {
  readonly lights: Lights;
  readonly held?: Button;
  readonly caption?: Caption;
}

/** One frame for each tick. */
export function filmGame(): Frame[] {
  const prop = new LiveProp(readBundle(DEFAULT_BOARD), 1);
  prop.warmUp(commandsFor(GAME));
  const narrator = new Narrator(prop, { language: "en" });
  const frames: Frame[] = [];
  const wait = (ms: number, held?: Button): void => {
    for (let passed = 0; passed < ms; passed += TICK_MS) {
      prop.step({ wait: TICK_MS });
      frames.push({ lights: prop.lights.value, held, caption: narrator.caption.value });
    }
  };
  wait(INVITATION_MS);
  for (const { before: game, move } of playPerfectly(GAME.seed, { ...GAME, level: "full" })) {
    if (game.phase === "playing" && game.answered === 0) {
      while (narrator.caption.value?.number !== game.stage) {
        if (prop.nowMs > 60_000) throw new Error(`Stage ${game.stage} did not show its flashes`);
        wait(TICK_MS);
      }
      wait(FLASH_MS);
    }
    prop.fingers.press("finger", move.button);
    wait(FINGER_DOWN_MS, move.button);
    prop.fingers.lift("finger");
    wait(BETWEEN_PRESSES_MS);
  }
  wait(VICTORY_MS);
  if (prop.reports.status.value?.phase !== "solved") throw new Error("The prop was not solved");
  return frames;
}
