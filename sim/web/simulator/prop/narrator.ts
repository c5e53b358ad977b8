// Puts the lights and the voice into words. It tells only what a player at the prop would notice.
import { signal } from "@preact/signals";
import { COLORS, POSITIONS, type Color, type Position } from "../../../../firmware/engine/index.ts";
import { sayableClips, type AnyClip } from "../../../../firmware/prop/clips.ts";
import { translate, type Language } from "../../../../hardware/language/messages.ts";
import { captionOf } from "../../../../hardware/theme/story.ts";
import type { BenchEvent, EventOf } from "../../../board/events.ts";
import { messageOf } from "../../../bench/lines.ts";
import { LightWatcher, type Sight } from "./light-watcher.ts";
import type { LiveProp, Taken } from "./live-prop.ts";

/** A flash begins within 50 ms of its word, so what comes this close together is one caption. */
const TOGETHER_MS = 70;
/** No flash comes this soon after a press. What lights then is the press, a shuffle or progress. */
const AFTER_PRESS_MS = 1000;
const CAPTION_MS = 1200;
const CAPTION_MS_PER_LETTER = 50;
/** A silence this long ends a phrase, even on a slow player. */
const PHRASE_GAP_MS = 800;
const MAX_ANNOUNCEMENTS = 12;

/** A listener has just heard these, and a screen reader's echo would only delay the next flash. */
const NOT_ECHOED: readonly string[] = [...POSITIONS, ...COLORS, "stumble", "stage", "menu"];
/** All other clips are parts of a phrase, such as a score or a choice in the menu. */
const SAID_ALONE: readonly string[] = [...sayableClips(), "menu"];
/** After these the flashes start again from the first. */
const RESTARTS: readonly string[] = ["press", "enabled", "boot", "testing"];

/** All of a caption, or of an announcement, is in one language. */
export interface Speech {
  readonly words: string;
  readonly language: Language;
}

/** Its words are what the voice says, if anything. */
export interface Caption extends Speech {
  readonly t: number;
  flash?: Color;
  /** Which flash of the stage it is, if that is known. */
  number?: number;
  pulse?: string;
}

/** A clip that a language lacks plays from the card's own, where it may be as the theme had it. */
export function speechOf(prop: LiveProp, clip: AnyClip, voice?: Language): Speech {
  const asked = prop.storyIn(voice);
  const story = asked.theme?.borrowed.includes(clip) ? prop.stories : asked;
  const borrowedFrom = story.theme?.borrowed.includes(clip) ? story.theme.language : undefined;
  return { words: captionOf(clip, story), language: borrowedFrom ?? story.language };
}

export class Narrator {
  readonly caption = signal<Caption | undefined>(undefined);
  /** For screen readers, oldest first. */
  readonly announcements = signal<readonly (Speech & { id: number })[]>([]);
  readonly lights = new LightWatcher((sight) => this.see(sight));
  private heard?: EventOf<"sound">;
  /** It grows clip by clip, and is announced whole. */
  private phrase?: Caption & { clip: AnyClip };
  private quietFromMs = 0;
  private pressedAt = -Infinity;
  private nextFlash = 0;
  private announced = 0;

  constructor(private readonly prop: LiveProp) {
    prop.steps.subscribe((taken) => this.follow(taken));
    prop.bench.onProbe((probe) => {
      if (probe.probe === "speaker") this.quietFromMs = probe.clip ? Infinity : probe.t;
    });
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
    if (event.event === "sound") this.heard = event;
    const message = messageOf(event);
    if (message?.type === "press") this.pressedAt = event.t;
    if (message?.type === "game") this.caption.value = this.phrase = undefined;
    if (message && RESTARTS.includes(message.type)) this.nextFlash = 0;
  }

  private passTime(t: number): void {
    this.lights.passTime(t);
    const { heard } = this;
    const mayBeFlash = heard && heard.t - this.pressedAt >= AFTER_PRESS_MS - TOGETHER_MS;
    if (heard && (!mayBeFlash || t - heard.t > TOGETHER_MS + LightWatcher.SETTLE_MS)) {
      this.heard = undefined;
      this.say(heard);
    }
    if (t - this.quietFromMs > PHRASE_GAP_MS) this.endPhrase();
    const shown = this.caption.value;
    const readMs = CAPTION_MS + (shown?.words.length ?? 0) * CAPTION_MS_PER_LETTER;
    if (shown && t > Math.max(shown.t + readMs, this.quietFromMs)) this.caption.value = undefined;
  }

  private say({ t, clip, language: voice }: EventOf<"sound">): void {
    const { words, language } = speechOf(this.prop, clip, voice);
    const isAlone = SAID_ALONE.includes(clip);
    const goesOn = this.phrase?.language === language && this.phrase.t > this.pressedAt;
    if (isAlone || !goesOn) this.endPhrase();
    // A number runs on from "Rule set" or "More than", and into its unit.
    const runsOn = /^(ruleset|over|n\d+)$/.test(this.phrase?.clip ?? "");
    const soFar = this.phrase ? `${this.phrase.words}${runsOn ? " " : ". "}` : "";
    const caption = (this.caption.value = { t, language, words: soFar + words });
    if (!isAlone) this.phrase = { ...caption, clip };
    else if (!NOT_ECHOED.includes(clip)) this.announce(words, language);
  }

  private endPhrase(): void {
    if (this.phrase) this.announce(this.phrase.words, this.phrase.language);
    this.phrase = undefined;
  }

  private see(sight: Sight): void {
    const word = POSITIONS.find((word) => word === this.heard?.clip);
    // An older card answers in its own language, and then the whole caption does.
    const language = (word && this.heard?.language) ?? this.prop.language.value;
    const place = (it: Position): string => translate(language, `button.${it}`);
    const color = (it: Color): string => translate(language, `color.${it}`);
    if ("colors" in sight) {
      const each = sight.colors.map((hue, i) => `${place(POSITIONS[i])} ${color(hue)}`);
      const colors = each.join(", ");
      return this.announce(translate(language, "caption.colors", { colors }), language);
    }
    const { t, position, hue } = sight;
    const status = this.prop.reports.status.value;
    const isPlaying = !status || status.phase === "playing";
    if (!isPlaying || t - this.pressedAt < AFTER_PRESS_MS) return;
    if (hue === "white") {
      const pulse = translate(language, "caption.pulse", { position: place(position) });
      this.caption.value = { t, language, pulse, words: "" };
      return this.announce(`${pulse}.`, language);
    }
    if (word) this.heard = undefined;
    const number = this.numberOf(hue, word);
    const words = word ? speechOf(this.prop, word, language).words : "";
    this.caption.value = { t, language, flash: hue, number, words };
    const told = `${color(hue)}${word ? `, ${place(word)}` : ""}.`;
    this.announce(number ? `${number}: ${told}` : told, language);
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

  private announce(words: string, language: Language): void {
    const all = [...this.announcements.value, { id: this.announced++, words, language }];
    this.announcements.value = all.slice(-MAX_ANNOUNCEMENTS);
  }
}
