// The lights do one thing at a time. Starting a look cancels whatever the last one was waiting
// for, so no timer outlives the state that started it.
import type { Heard, Player } from "../../runtime/devices.ts";
import { cancelTimer, newTimer, nowMs, startTimer } from "../../runtime/time.ts";
import { trackOf, type AnyClip } from "../clips.ts";
import type { Lights } from "./lights.ts";

/** Looks that change with time. */
export interface Animation {
  readonly durationMs: number;
  readonly frameMs: number;
  lookAt(elapsedMs: number): string;
}

export interface Announcement {
  readonly clip: AnyClip;
  readonly onSaid?: (heard: Heard) => void;
}

export interface Scene {
  readonly lights: Lights;
  readonly player: Player;
  /** During a round of flashes, the clips that wait for its end: see announcer.ts. */
  afterRound: Announcement[] | null;
  /** Stops the lights where they are, and the sound. */
  cut(): void;
  /** Shows a look, and goes on after a while, or with no `then` stays. */
  hold(look: string, durationMs: number, then?: () => void): void;
  /** Frames go by the clock, so a slow chip or a stall drops some and takes no longer. */
  animate(animation: Animation, then: () => void): void;
  say(clip: AnyClip, onStart?: (heard: Heard) => void, mustAnswer?: boolean): void;
}

export function createScene(lights: Lights, player: Player): Scene {
  const timer = newTimer();
  return {
    lights,
    player,
    afterRound: null,
    cut() {
      cancelTimer(timer);
      lights.endReflex();
      player.hush();
    },
    hold(look, durationMs, then) {
      lights.show(look);
      if (then) startTimer(timer, durationMs, then);
      else cancelTimer(timer);
    },
    animate(animation, then) {
      const startMs = nowMs();
      function frame(): void {
        const elapsedMs = Math.round(nowMs() - startMs);
        if (elapsedMs >= animation.durationMs) return then();
        startTimer(timer, animation.frameMs - (elapsedMs % animation.frameMs), frame);
        lights.show(animation.lookAt(elapsedMs));
      }
      frame();
    },
    say: (clip, onStart, mustAnswer) => player.play(trackOf(clip), onStart, mustAnswer),
  };
}
