// Picks out of the LEDs' frames what an eye would: one button lighting up, or a new layout.
import { COLORS, POSITIONS, type Color, type Position } from "../../../../firmware/engine/index.ts";
import type { BenchEvent, Lights } from "../../../board/events.ts";
import { messageOf } from "../../../bench/lines.ts";
import { DEFAULT_BRIGHTNESS, lookOf } from "../../../hil/scenario/looks.ts";

export type Sight =
  | { readonly t: number; readonly position: Position; readonly hue: Color | "white" }
  /** In the order of the positions. */
  | { readonly colors: readonly Color[] };

export class LightWatcher {
  /** A look that is gone sooner is a step of an animation. */
  static readonly SETTLE_MS = 100;

  /** Undefined between the news that it has changed and the answer to what. */
  private brightness?: number = DEFAULT_BRIGHTNESS;
  private frame?: Lights;
  /** The four directions' looks, since when they have been so, and the last that settled. */
  private looks = "";
  private sinceMs = 0;
  private settled = "";
  private colorsTold = "";

  constructor(private readonly tell: (sight: Sight) => void) {}

  take(event: BenchEvent): void {
    const message = messageOf(event);
    if (message?.type === "setting" && message.name === "brightness") this.brightness = undefined;
    if (message?.type === "settings") this.brightness = Number(message.brightness);
    // A shuffle or a strike may leave the colors as they were, which is worth telling too.
    const shuffles = message?.type === "press" && message.button === "stumble";
    if ((shuffles && message.result !== "ignored") || message?.type === "strike") {
      this.colorsTold = "";
    }
    if (event.event === "leds") this.frame = event;
    const { frame, brightness } = this;
    if (!frame) return;
    const looks = brightness
      ? POSITIONS.map((at) => lookOf(frame[at], brightness)).join()
      : this.settled;
    if (looks !== this.looks) [this.looks, this.sinceMs] = [looks, event.t];
  }

  /** Has it tell the colors once more. */
  forget(): void {
    this.settled = this.colorsTold = "";
  }

  passTime(t: number): void {
    if (this.looks === this.settled || t - this.sinceMs < LightWatcher.SETTLE_MS) return;
    this.settled = this.looks;
    const looks = this.looks.split(",");
    const hues = looks.map((look) => look.split(" ")[0] as Color | "white" | "off");
    const [lit, alsoLit] = POSITIONS.filter((_, index) => looks[index].endsWith("bright"));
    const hue = [...COLORS, "white" as const].find((hue) => hue === hues[POSITIONS.indexOf(lit)]);
    // The menu and the score count in white blinks too, but with the other buttons dark.
    if (hue && !alsoLit && !hues.includes("off"))
      this.tell({ t: this.sinceMs, position: lit, hue });

    if (lit || !COLORS.every((color) => hues.includes(color))) return;
    if (hues.join() !== this.colorsTold) this.tell({ colors: hues as Color[] });
    this.colorsTold = hues.join();
  }
}
