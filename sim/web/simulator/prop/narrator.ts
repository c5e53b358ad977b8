// Puts the lights and the voice into words. It tells only what a player at the prop would notice.
import { signal } from "@preact/signals";
import { COLORS, POSITIONS, type Color, type Position } from "../../../../firmware/engine/index.ts";
import type { AnyClip } from "../../../../firmware/prop/clips.ts";
import { captionOf, type Story } from "../../../../hardware/theme/story.ts";
import type { BenchEvent } from "../../../bench/events.ts";
import { messageOf } from "../../../bench/lines.ts";
import { LightWatcher, type Sight } from "./light-watcher.ts";
import type { LiveProp, Taken } from "./live-prop.ts";

/** A flash begins within 50 ms of its word, so what comes this close together is one caption. */
const TOGETHER_MS = 70;
/** No flash comes this soon after a press. What lights then is the press, a shuffle or progress. */
const AFTER_PRESS_MS = 1000;
const CAPTION_MS = 1200;
const CAPTION_MS_PER_LETTER = 50;
const MAX_ANNOUNCEMENTS = 12;

/** A listener has just heard these, and a screen reader's echo would only delay the next flash. */
const NOT_ECHOED: readonly string[] = [...POSITIONS, ...COLORS, "stumble", "stage"];
/** After these the flashes start again from the first. */
const RESTARTS: readonly string[] = ["press", "enabled", "boot", "testing"];

export interface Caption {
  readonly t: number;
  flash?: Color;
  /** Which flash of the stage it is, if that is known. */
  number?: number;
  pulse?: Position;
  /** What the voice says. */
  words?: string;
}

export class Narrator {
  readonly caption = signal<Caption | undefined>(undefined);
  /** For screen readers, oldest first. */
  readonly announcements = signal<readonly { id: number; text: string }[]>([]);
  private readonly lights = new LightWatcher((sight) => this.see(sight));
  private heard?: { readonly clip: AnyClip; readonly t: number };
  private pressedAt = -Infinity;
  private nextFlash = 0;
  private announced = 0;

  constructor(
    private readonly prop: LiveProp,
    private readonly story: Story,
  ) {
    prop.steps.subscribe((taken) => this.follow(taken));
  }

  private follow({ step, t, events }: Taken): void {
    if ("close" in step) this.pressedAt = t;
    for (const event of events) {
      this.passTime(event.t);
      this.note(event);
    }
    if ("wait" in step) this.passTime(t + step.wait);
  }

  private note(event: BenchEvent): void {
    this.lights.take(event);
    if (event.event === "sound") this.heard = { clip: event.clip, t: event.t };
    const message = messageOf(event);
    if (message?.type === "press") this.pressedAt = event.t;
    if (message?.type === "game") this.caption.value = undefined;
    if (message && RESTARTS.includes(message.type)) this.nextFlash = 0;
  }

  private passTime(t: number): void {
    this.lights.passTime(t);
    const { heard } = this;
    const mayBeFlash = heard && heard.t - this.pressedAt >= AFTER_PRESS_MS - TOGETHER_MS;
    if (heard && (!mayBeFlash || t - heard.t > TOGETHER_MS + LightWatcher.SETTLE_MS)) {
      this.heard = undefined;
      const words = captionOf(heard.clip, this.story);
      this.caption.value = { t: heard.t, words };
      if (!NOT_ECHOED.includes(heard.clip)) this.announce(words);
    }
    const shown = this.caption.value;
    if (shown && t - shown.t > CAPTION_MS + (shown.words?.length ?? 0) * CAPTION_MS_PER_LETTER) {
      this.caption.value = undefined;
    }
  }

  private see(sight: Sight): void {
    if ("colors" in sight) return this.announce(`Colors: ${sight.colors}.`);
    const { t, position, hue } = sight;
    const status = this.prop.reports.status.value;
    const isPlaying = !status || status.phase === "playing";
    if (!isPlaying || t - this.pressedAt < AFTER_PRESS_MS) return;
    if (hue === "white") {
      this.caption.value = { t, pulse: position };
      return this.announce(`White on ${position}.`);
    }
    const word = POSITIONS.find((word) => word === this.heard?.clip);
    if (word) this.heard = undefined;
    const number = this.numberOf(hue, word);
    this.caption.value = { t, flash: hue, number, words: word && captionOf(word, this.story) };
    this.announce(`${number ?? "Flash"}: ${hue}${word ? `, ${word}` : ""}.`);
  }

  /** The next of the stage's flashes that looks and sounds so. One miscount cannot last. */
  private numberOf(color: Color, word: Position | undefined): number | undefined {
    const { deal, status } = this.prop.reports;
    const flashes = deal?.flashes.slice(0, status.value?.stage) ?? [];
    const index = flashes
      .map((_, ahead) => (this.nextFlash + ahead) % flashes.length)
      .find((i) => flashes[i].color === color && flashes[i].word === (word ?? flashes[i].word));
    if (index === undefined) return undefined;
    return (this.nextFlash = index + 1);
  }

  private announce(text: string): void {
    const all = [...this.announcements.value, { id: this.announced++, text }];
    this.announcements.value = all.slice(-MAX_ANNOUNCEMENTS);
  }
}
