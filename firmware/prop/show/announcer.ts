// Clips that are not part of the puzzle: warnings, and what staff have the prop say. They wait
// for the end of a round of flashes, so that they never cut off a word or split a round.
import type { Heard } from "../../runtime/devices.ts";
import type { AnyClip } from "../clips.ts";
import type { Announcement, Scene } from "./scene.ts";

const MAX_WAITING = 4;

/** False if it will not be heard. Otherwise `onSaid` is told once, whatever becomes of it. */
export function announce(scene: Scene, clip: AnyClip, onSaid?: (heard: Heard) => void): boolean {
  const player = scene.player;
  const waiting = scene.afterRound ?? [];
  if (!player.isWorking() || waiting.length + player.queued() >= MAX_WAITING) return false;
  if (scene.afterRound) waiting.push({ clip, onSaid });
  else scene.say(clip, onSaid, true);
  return true;
}

export function startRound(scene: Scene): void {
  scene.afterRound = scene.afterRound ?? [];
}

/** With `isDropped`, what was waiting is never said. */
export function endRound(scene: Scene, isDropped?: boolean): void {
  const waiting = scene.afterRound;
  scene.afterRound = null;
  while (waiting && waiting.length) {
    const next = waiting.shift() as Announcement;
    if (!isDropped) scene.say(next.clip, next.onSaid, true);
    else if (next.onSaid) next.onSaid(false);
  }
}
