// What the prop has said of itself. The page works nothing out from its own commands: it asks.
import { signal } from "@preact/signals";
import { flashNumbered, type Button, type Deal } from "../../../../firmware/engine/index.ts";
import type { Status } from "../../../../firmware/prop/messages.ts";
import { Signal } from "../../../../support/signal.ts";
import { isReply, messageOf, type PropLine } from "../../../bench/lines.ts";
import { endsGap } from "../../../hil/recording/gaps.ts";
import type { Taken } from "./live-prop.ts";

const ANSWER_MS = 500;
/** Noise on the line may cost one question. */
const TRIES = 3;
/** No event marks the end of a self-test's verdict. */
const SELF_TEST_POLL_MS = 1000;

export const QUESTIONS = ["status", "settings", "position"] as const;
export type Question = (typeof QUESTIONS)[number];

/** Test mode counts its games afresh, so a number alone does not name one. */
const keyOf = ({ game, seed }: { game: number; seed: number }): string => `${game} ${seed}`;

export class Reports {
  /** Undefined while the prop does not answer. */
  readonly status = signal<Status | undefined>(undefined);
  readonly settings = signal<Extract<PropLine, { type: "settings" }> | undefined>(undefined);
  readonly messages = new Signal<PropLine>();
  /** The last press that the prop took. */
  lastAnswer?: Button;
  private readonly deals = new Map<string, Deal>();
  private readonly questions = new Set<Question>();
  private askAgainAtMs = Infinity;
  private triesLeft = TRIES;

  /** The deal of the game in `status`. */
  get deal(): Deal | undefined {
    return this.status.value && this.deals.get(keyOf(this.status.value));
  }

  /** Each goes out when the present step is over, and once however often it is asked in it. */
  ask(...questions: Question[]): void {
    for (const question of questions) this.questions.add(question);
  }

  /** Returns the questions to send now. */
  follow({ step, t, events }: Taken, nowMs: number): Question[] {
    if ("fault" in step || "repair" in step || "power" in step) this.ask("status");
    if (endsGap({ event: "step", t, step })) {
      this.lastAnswer = undefined;
      this.ask("settings", "position");
    }
    for (const event of events) {
      const message = messageOf(event);
      if (message) this.hear(message, event.t);
    }

    if (nowMs >= this.askAgainAtMs) {
      this.askAgainAtMs = Infinity;
      if (--this.triesLeft > 0) this.ask("status");
      else this.status.value = undefined;
    }
    if (this.questions.has("status")) {
      this.askAgainAtMs = Math.min(this.askAgainAtMs, nowMs + ANSWER_MS);
    }
    const questions = [...this.questions];
    this.questions.clear();
    return questions;
  }

  private hear(message: PropLine, t: number): void {
    const status = this.status.value;
    if (message.type === "status") {
      this.triesLeft = TRIES;
      this.askAgainAtMs = message.state === "selftest" ? t + SELF_TEST_POLL_MS : Infinity;
      this.status.value = message;
    } else if (message.type === "settings") {
      this.settings.value = message;
    } else if (message.type === "game") {
      this.keepDeal(message, message.colors, message.flashes);
    } else if (message.type === "position" && message.game === status?.game) {
      this.keepDeal(status, message.initial, message.flashes);
    } else if (message.type === "press" && message.result !== "ignored") {
      this.lastAnswer = message.button;
    }

    if (["boot", "setting", "testing"].includes(message.type)) this.ask("settings");
    // A press that changes the status is followed by an event of its own, unless it starts play.
    const isPlainPress = message.type === "press" && message.result !== "started";
    if (!isReply(message) && message.type !== "trace" && !isPlainPress) this.ask("status");
    this.messages.tell(message);
  }

  private keepDeal(game: { game: number; seed: number }, initial: string, flashes: number[]): void {
    this.deals.set(keyOf(game), { initial, flashes: flashes.map(flashNumbered) });
  }
}
