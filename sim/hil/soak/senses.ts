import { POSITIONS, type Color, type Position } from "../../../firmware/engine/terms.ts";
import type { BenchEvent, Lights } from "../../board/events.ts";
import { colorOf } from "./rulebook.ts";
import { sightOf, type Sight } from "./sight.ts";

/** A listener takes a word and a flash that begin this close for one. */
export const WORD_NEAR_FLASH_MS = 200;

/** A color sensor can take the end of an animation for a bright button, for a sample or two. */
const SHORTEST_FLASH_MS = 100;

export interface SeenFlash {
  readonly t: number;
  readonly color: Color;
  word?: Position;
  /** How the word came. */
  by?: "voice" | "light";
}

/** Eyes and ears: they take the lights and the clips, and nothing else that the bench tells. */
export class Senses {
  sight: Sight;
  /** Each time that a button has brightened. Whoever presses one knows to discount that. */
  flashes: SeenFlash[] = [];
  private lastWord: { t: number; word: Position } | undefined;

  constructor(lights: Lights) {
    this.sight = sightOf(lights);
  }

  take(event: BenchEvent): void {
    if (event.event === "leds") this.see(sightOf(event), event.t);
    if (event.event !== "sound") return;
    const word = POSITIONS.find((position) => position === event.clip);
    this.lastWord = word && { t: event.t, word };
    const last = this.flashes.at(-1);
    if (word && last && !last.word && event.t - last.t <= WORD_NEAR_FLASH_MS)
      Object.assign(last, { word, by: "voice" });
  }

  private see(sight: Sight, t: number): void {
    const { bright, white, hues } = sight;
    const hasDimmed = this.sight.bright && this.sight.bright !== bright;
    if (hasDimmed && t - (this.flashes.at(-1)?.t ?? 0) < SHORTEST_FLASH_MS) this.flashes.pop();
    if (bright && bright !== this.sight.bright) {
      const color = colorOf(hues[POSITIONS.indexOf(bright)]);
      const heard = this.lastWord && t - this.lastWord.t <= WORD_NEAR_FLASH_MS && this.lastWord;
      this.flashes.push(heard ? { t, color, word: heard.word, by: "voice" } : { t, color });
    }
    const last = this.flashes.at(-1);
    if (white && last && !last.word) Object.assign(last, { word: white, by: "light" });
    this.sight = sight;
  }
}
