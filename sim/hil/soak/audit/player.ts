import { sayableClips, type AnyClip } from "../../../../firmware/prop/clips.ts";
import type { Card, CardClip } from "../../../../hardware/voice/card.ts";
import type { ProbeEvent } from "../../../board/events.ts";
import { timingOf, type PlayerTiming } from "../../../board/parts/dfplayer-timing.ts";
import { REPLY } from "../../../board/parts/dfplayer-frames.ts";
import { ALLOWANCES } from "./allowances.ts";
import { Violation, type Check } from "./check.ts";
import { PLAYER_MODELS, type Conditions } from "./conditions.ts";

const OUTAGES = ["player-missing", "player-resetting", "card-missing", "player-wedged"] as const;
const ON_OLD_CARD: readonly string[] = sayableClips();
const { frameMs: FRAME_MS } = ALLOWANCES.noBusy;
/** The silent clip that the prop tries a player with, and the frames on either side of it. */
const PROBE_MS = 650;

/** What the speaker is doing, and whether the prop can be expected to use it. */
export class Player implements Check {
  /** The last clip to start. After a stall, it may be over before its flash begins. */
  clip: AnyClip | null = null;
  clipMs = 0;
  /** Until a clip has played in a language that has no gaps, the prop may think that it has. */
  lackedUntilMs = -Infinity;
  startedAtMs = -Infinity;
  /** Infinity while it sounds. */
  endedAtMs = -Infinity;
  /** When it last ended a clip, or said that it was ready. */
  aliveAtMs = -Infinity;
  private readyAtMs = -Infinity;
  private askedAtMs = -Infinity;
  /** When it last said, through noise, that it was ready for a prop that had asked too soon. */
  private garbledAtMs = -Infinity;
  private lastWhole = { startedAtMs: -Infinity, endedAtMs: -Infinity };

  constructor(
    private readonly conditions: Conditions,
    private readonly card: Card,
  ) {}

  /** Whether the card has the clip in a language's folder, or with `card` in its first. */
  has(voice: string, clip: string): boolean {
    const name = (voice === "card" ? clip : `${voice}/${clip}`) as CardClip;
    const isTooNew = this.conditions.faults.has("card-old") && !ON_OLD_CARD.includes(name);
    return name in this.card && !isTooNew;
  }

  get timing(): PlayerTiming {
    return timingOf(this.conditions.faults);
  }

  /** From a command to its sound. */
  get slowestMs(): number {
    const { sound, interrupt = sound, afterEnd = sound } = this.timing;
    return Math.max(sound[1], interrupt[1], afterEnd[1]);
  }

  get hasBusy(): boolean {
    const { faults } = this.conditions;
    return !faults.has("clone-busy-high") && !faults.has("clone-busy-low");
  }

  /** Whether the prop has heard it play since its last trouble, or has had the time to. */
  get isWell(): boolean {
    const { conditions, outageEndMs, timing } = this;
    const { bootedAtMs } = conditions;
    // The prop learns a player's ways only once.
    if (conditions.lastChangeMs(PLAYER_MODELS) > bootedAtMs) return false;
    const { startedAtMs, endedAtMs } = this.lastWhole;
    // A prop tries a player afresh when it says that it is ready, whatever it was playing.
    const sinceMs = Math.max(bootedAtMs, outageEndMs, this.readyAtMs + 2 * FRAME_MS);
    const wasAskedSince = startedAtMs - timing.sound[1] > sinceMs;
    return (wasAskedSince && this.hasReported(endedAtMs)) || this.hasHadTime;
  }

  /** Whether the prop must know by now of a clip that ended then. */
  hasReported(endedAtMs: number): boolean {
    return this.conditions.isOver(endedAtMs, this.hasBusy ? 0 : this.timing.reply[1] + FRAME_MS);
  }

  /** Whether a clip that was asked for then would have begun by now. */
  mustHaveSounded(askedAtMs: number): boolean {
    return this.conditions.isOver(askedAtMs, ALLOWANCES.straggler.stopMs + this.slowestMs);
  }

  /** Whether the last clip, which has ended, was heard to its end. */
  get wasWhole(): boolean {
    return this.endedAtMs - this.startedAtMs >= this.clipMs - 1;
  }

  private get hasHadTime(): boolean {
    const { conditions, timing } = this;
    const { afterBootMs, afterOutageMs, secondTryMs } = ALLOWANCES.player;
    // The first try goes unheard by a player that takes other frames, or that is still starting.
    const needsTwo =
      conditions.faults.has("clone-no-checksum") ||
      conditions.faults.has("clone-no-ready") ||
      this.garbledAtMs > conditions.bootedAtMs;
    const triesMs = needsTwo ? secondTryMs : 0;
    return (
      conditions.isOver(conditions.bootedAtMs, afterBootMs + triesMs + this.slowestMs + PROBE_MS) &&
      conditions.loop.isOver(this.outageEndMs, timing.start[1] + afterOutageMs)
    );
  }

  private get outageEndMs(): number {
    // With no BUSY, its replies are the only sign that a clip has ended.
    const outages = this.hasBusy ? OUTAGES : ([...OUTAGES, "player-noise"] as const);
    return Math.max(this.conditions.lastOnMs(outages), this.conditions.upsetUntilMs);
  }

  onTime(): void {
    if (this.startedAtMs > this.conditions.bootedAtMs || !this.isWell) return;
    throw new Violation("flashes", "the prop has not found its player");
  }

  onProbe(probe: ProbeEvent): void {
    const code = probe.probe === "frame" && probe.to === "board" && probe.bytes[3];
    if (code === REPLY.ready || code === REPLY.cardIn) this.aliveAtMs = this.readyAtMs = probe.t;
    if (probe.probe === "frame" && probe.to === "player") this.askedAtMs = probe.t;
    const { faults, bootedAtMs } = this.conditions;
    if (code === REPLY.ready && faults.has("player-noise") && this.askedAtMs > bootedAtMs)
      this.garbledAtMs = probe.t;
    if (probe.probe !== "speaker") return;
    if (probe.clip) {
      const { clip, language, t } = probe;
      const clipMs = this.card[`${language}/${clip}`] ?? this.card[clip];
      Object.assign(this, { clip, clipMs, startedAtMs: t, endedAtMs: Infinity });
    } else {
      this.aliveAtMs = this.endedAtMs = probe.t;
      this.lastWhole = { startedAtMs: this.startedAtMs, endedAtMs: probe.t };
    }
  }
}
