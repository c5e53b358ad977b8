// Drives a target, and keeps what has happened since the last action for expectations to look at.
import type { OutputName } from "../../../firmware/prop/messages.ts";
import type { BenchEvent, Lights } from "../../board/events.ts";
import type { Step } from "../../bench/steps.ts";
import { commandsIn, isReply, messageOf, type PropLine } from "../../bench/lines.ts";
import { hasReached, type Target } from "../targets/target.ts";
import { DEFAULT_BRIGHTNESS, UNLIT, brightnessAfter } from "./looks.ts";
import { Onlooker } from "./onlooker.ts";

const RECENT_EVENTS = 200;
const LONGEST_SLICE_MS = 60_000;
/** A command with no reply by now was lost, as one sent during a boot is. */
const REPLY_LOST_MS = 1000;

export interface PropState {
  readonly lights: Lights;
  /** The setting that they were shown at. */
  readonly brightness: number;
  readonly outputs: Readonly<Record<OutputName, boolean>>;
}

/** An event, and the state that it left. The first moment after an action has no event. */
export interface Moment {
  readonly t: number;
  readonly event?: BenchEvent;
  readonly message?: PropLine;
  readonly state: PropState;
  /** An expectation has had this event, or it answers an earlier action. */
  taken: boolean;
}

export class Timeline {
  /** For a failure's report. */
  readonly recent: Moment[] = [];
  readonly onlooker = new Onlooker();
  moments: Moment[] = [];
  /** After a wait the first moment is the present. After an action it is what was there before. */
  startsFresh = true;
  /** By subject, the index of the last match, so that expectations match in order. */
  readonly cursors = new Map<string, number>();
  lastMatch: { index: number; t: number } | undefined;
  brightness = DEFAULT_BRIGHTNESS;

  private state: PropState = {
    lights: UNLIT,
    brightness: DEFAULT_BRIGHTNESS,
    outputs: { solved: false, strike: false },
  };
  private unanswered: number[] = [];
  private staleReplies = 0;

  /** The soak's invariants judge crashes themselves, as some are meant. */
  constructor(
    readonly target: Target,
    private readonly allowsCrashes: boolean,
  ) {
    this.startAt(target.now);
  }

  /** Does a step, and forgets all that came before it. For a wait, that is up to its end. */
  async act(step: Step): Promise<void> {
    if ("wait" in step) {
      await this.passUntil(this.target.now + step.wait, () => this.startAt(this.target.now));
      return;
    }
    this.refuseCrashes();
    const { t, events } = await this.target.step(step);
    for (const event of events) if (event.t < t) this.take(event);
    this.startAt(t);
    this.startsFresh = false;
    if ("power" in step) this.unanswered = [];
    if ("send" in step) this.noteSent(step.send, t);
    this.onlooker.noteStep(step, t);
    this.brightness = brightnessAfter(step, this.brightness);
    for (const event of events) if (event.t >= t) this.take(event);
  }

  /** Lets time pass until `look` finds something, or up to `deadline`. */
  async passUntil<T>(deadline: number, look: () => T | undefined): Promise<T | undefined> {
    const start = this.target.now;
    for (;;) {
      const found = look();
      if (found !== undefined || hasReached(this.target, deadline)) return found;
      const { now, pollMs } = this.target;
      // Slices grow, so that a long wait takes few steps and a quick match is seen quickly.
      const slice = Math.min(Math.max(pollMs, (now - start) / 20), LONGEST_SLICE_MS);
      const { events } = await this.target.step({
        wait: Math.min(Math.round(slice), deadline - now),
      });
      for (const event of events) this.take(event);
    }
  }

  /** A crash that no expectation asked for. It is the likely cause of any other failure. */
  unexpectedCrash(): string | undefined {
    if (this.allowsCrashes) return undefined;
    const { event } = this.moments.find((m) => m.event?.event === "crash" && !m.taken) ?? {};
    return event?.event === "crash" ? `The prop crashed: ${event.message}` : undefined;
  }

  refuseCrashes(): void {
    const crash = this.unexpectedCrash();
    if (crash) throw new Error(crash);
  }

  private startAt(t: number): undefined {
    this.refuseCrashes();
    this.moments = [{ t, state: this.state, taken: true }];
    this.startsFresh = true;
    this.cursors.clear();
    this.lastMatch = undefined;
  }

  private noteSent(text: string, t: number): void {
    this.unanswered = this.unanswered.filter((sentAt) => t - sentAt < REPLY_LOST_MS);
    this.staleReplies = this.unanswered.length;
    this.unanswered.push(...commandsIn(text).map(() => t));
  }

  private take(event: BenchEvent): void {
    if (event.event === "leds") {
      this.state = { ...this.state, lights: event, brightness: this.brightness };
    } else if (event.event === "output") {
      this.state = { ...this.state, outputs: { ...this.state.outputs, [event.name]: event.on } };
    }
    const message = messageOf(event);
    this.onlooker.take(event, message);
    if (message?.type === "boot") this.staleReplies = 0;
    const isStale = message !== undefined && this.staleReplies > 0;
    if (isReply(message)) {
      this.unanswered.shift();
      if (isStale) this.staleReplies--;
    }
    const moment = { t: event.t, event, message, state: this.state, taken: isStale };
    this.moments.push(moment);
    if (this.recent.push(moment) > RECENT_EVENTS) this.recent.shift();
  }
}
