// Clips that are not part of the puzzle: warnings, and what staff have the prop say. They wait
// for the end of a round of flashes, so that they never cut off a word or split a round.
import type { AnyClip } from "../clips.ts";
import type { Scene } from "./scene.ts";

const MAX_WAITING = 4;

/** False if it will not be heard. */
export function announce(scene: Scene, clip: AnyClip): boolean {
  const player = scene.player;
  const waiting = scene.afterRound ?? [];
  if (!player.isWorking() || waiting.length + player.queued() >= MAX_WAITING) return false;
  if (scene.afterRound) waiting.push(clip);
  else scene.say(clip);
  return true;
}

export function startRound(scene: Scene): void {
  scene.afterRound = scene.afterRound ?? [];
}

export function endRound(scene: Scene): void {
  const waiting = scene.afterRound;
  scene.afterRound = null;
  while (waiting && waiting.length) scene.say(waiting.shift() as AnyClip);
}
