// The Pico bundle on the virtual board, in real time. All that the page knows of it comes from here.
import { signal, type Signal as ValueSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { DEFAULT_BOARD } from "../../../../firmware/boards/index.ts";
import type { Language } from "../../../../hardware/language/messages.ts";
import { Signal } from "../../../../support/signal.ts";
import { Bench, type Inspection } from "../../../bench/bench.ts";
import type { BenchEvent, Lights } from "../../../board/events.ts";
import { Realtime } from "../../../bench/realtime.ts";
import type { Step } from "../../../bench/steps.ts";
import { fingerprintOf } from "../../../hil/recording/fingerprint.ts";
import { Recorder } from "../../../hil/recording/recorder.ts";
import type { ServedStories, ServedStory } from "../../story-files.ts";
import { Fingers } from "./fingers.ts";
import { Reports } from "./reports.ts";

/** Run through at once, so that the player has started before anyone can press. */
const WARM_UP_MS = 2500;
const ANSWER_MS = 400;

export interface Taken {
  readonly step: Step;
  /** When the step began. */
  readonly t: number;
  readonly events: readonly BenchEvent[];
  /** Whether the page asked this for itself, to keep up with the prop. */
  readonly isQuestion?: boolean;
}

export class LiveProp {
  readonly bench: Bench;
  readonly recorder: Recorder;
  readonly fingers: Fingers = new Fingers(this);
  readonly reports = new Reports();
  readonly lights: ValueSignal<Lights>;
  readonly board: ValueSignal<Inspection>;
  /** The team's. It stays as it was while the prop does not answer. */
  readonly language: ValueSignal<Language>;
  readonly steps = new Signal<Taken>();
  /** While it is stopped, no time passes for the prop. */
  readonly realtime: Realtime;

  constructor(
    bundle: string,
    seed: number,
    readonly stories: ServedStories,
    sourceMap?: string,
  ) {
    const { card, language } = stories;
    const bench = new Bench({ board: DEFAULT_BOARD, bundle, seed, card, language, sourceMap });
    this.bench = bench;
    this.language = signal(language);
    this.reports.status.subscribe((status) => {
      if (status) this.language.value = status.language === "card" ? language : status.language;
    });
    this.recorder = new Recorder({
      source: "bench",
      board: bench.board,
      seed,
      fingerprint: fingerprintOf({ bundle, card }),
      recordedAt: new Date().toISOString(),
    });
    this.board = signal(bench.inspect());
    this.lights = signal(this.board.value.lights);
    this.realtime = new Realtime({
      get nowMs() {
        return bench.nowMs;
      },
      step: (step) => this.take(step),
    });
    bench.onProbe(() => (this.board.value = bench.inspect()));
  }

  get nowMs(): number {
    return this.bench.nowMs;
  }

  storyIn(language = this.language.value): ServedStory {
    return this.stories.all?.[language] ?? { language };
  }

  warmUp(commands: readonly string[]): void {
    this.step({ wait: WARM_UP_MS });
    this.send(...commands);
    // The answers raise questions of their own.
    for (let round = 0; round < 2; round++) this.step({ wait: ANSWER_MS });
  }

  /** However busy the computer, only the steps' own time passes from the first to the last. */
  step(...steps: Step[]): void {
    this.realtime.step(...steps);
  }

  /** Not every command is followed by an event, so this also asks what came of them. */
  send(...commands: string[]): void {
    this.step(...commands.map((send) => ({ send })));
    this.reports.ask("status");
  }

  private take(step: Step, isQuestion = false): BenchEvent[] {
    const t = this.bench.nowMs;
    const events = this.bench.step(step);
    this.recorder.add(t, step, events);
    if (!("wait" in step)) this.board.value = this.bench.inspect();
    for (const event of events) if (event.event === "leds") this.lights.value = event;
    const questions = this.reports.follow({ step, t, events }, this.nowMs);
    this.steps.tell({ step, t, events, isQuestion });
    for (const question of questions) this.take({ send: question }, true);
    return events;
  }
}

/** For what a page shows only until the next press or deal. */
export function useOnMove({ reports: { messages } }: LiveProp, act: () => void): void {
  const isMove = ({ type }: { type: string }): boolean => type === "press" || type === "game";
  useLayoutEffect(() => messages.subscribe((message) => isMove(message) && act()), [messages]);
}
