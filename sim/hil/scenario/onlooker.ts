// Watches a scenario from its start, so that `play` can join the game at any point.
import { flashNumbered } from "../../../firmware/engine/chance.ts";
import type { Rule } from "../../../firmware/engine/rules.ts";
import type { Button } from "../../../firmware/engine/terms.ts";
import type { GameSnapshot } from "../../../firmware/prop/messages.ts";
import type { BenchEvent } from "../../board/events.ts";
import type { LineOf, PropLine } from "../../bench/lines.ts";
import type { Step } from "../../bench/steps.ts";
import { describeDisagreement } from "../soak/reasons.ts";
import { Rulebook, letterOf } from "../soak/rulebook.ts";
import { Senses, type SeenFlash } from "../soak/senses.ts";
import { AFTER_SHUFFLE_MS, AFTER_STRIKE_MS } from "../targets/pauses.ts";
import { UNLIT } from "./looks.ts";

const NOISE_FAULTS = /^(spikes|chatter-)/;
const LINE_FAULTS = ["host-not-reading", "usb-unplugged", "serial-flood"];
const SHORTEST_PRESS_MS = 1;

/** Throws unless the prop has judged the press as the book does. */
export function enterPress(book: Rulebook, press: LineOf<"press">, propsRule?: Rule): void {
  if (press.result !== book.verdictOn(press.button)) {
    throw new Error(describeDisagreement(book, press, propsRule));
  }
  book.press(press.button);
  if (press.button === "stumble") book.layout = press.colors;
}

export class Onlooker {
  readonly senses = new Senses(UNLIT);
  /** Until then the prop may ignore presses, for a shuffle or a strike. */
  deafUntil = 0;
  /** How many of this game's flashes have been seen and heard. */
  flashesWatched = 0;
  /** A prop that was running before the scenario shows its lights only once they change. */
  hasSeenLights = false;

  /** Those that counted, from the stumble that last started play. */
  private presses: LineOf<"press">[] = [];
  private flashesFrom = 0;
  /** By button: when it last cleared a stage, and when it was pressed, until that is judged. */
  private readonly clearedAt = new Map<string, number>();
  private readonly unjudgedAt = new Map<string, number>();
  private hasHadNoise = false;
  private mayHaveLostLines = false;

  /** Noise lights a button as a flash does, and only the press's line says when a round begins. */
  get canCountFlashes(): boolean {
    return !this.hasHadNoise && !this.mayHaveLostLines;
  }

  /** Until then a tap of this button may be ignored as a double. For stumble, that is a shuffle. */
  doubleUntil(button: Button): number {
    const times = [this.clearedAt, this.unjudgedAt].map((at) => at.get(button) ?? -Infinity);
    return button === "stumble" ? 0 : Math.max(...times) + AFTER_SHUFFLE_MS;
  }

  noteStep(step: Step, t: number): void {
    const sent = "send" in step ? /\bpress\s+(\w+)\s*$/.exec(step.send.toLowerCase()) : null;
    const pressed = "tap" in step ? step.tap : sent?.[1];
    if (pressed) this.unjudgedAt.set(pressed, t);
    // A prop that starts on a charger has a repair with no fault before it.
    const fault = "fault" in step ? step.fault : "repair" in step ? step.repair : "";
    this.mayHaveLostLines ||= LINE_FAULTS.includes(fault);
    this.hasHadNoise ||=
      NOISE_FAULTS.test(fault) || ("hold" in step && step.hold.for < SHORTEST_PRESS_MS);
  }

  take(event: BenchEvent, line: PropLine | undefined): void {
    const { t } = event;
    this.senses.take(event);
    this.hasSeenLights ||= event.event === "leds";
    if (line?.type === "press") this.takePress(line, t);
    if (line?.type === "enabled") this.expectNewRound(t);
    if (line?.type === "game" || line?.type === "boot" || line?.type === "testing") {
      this.deafUntil = t + AFTER_SHUFFLE_MS;
      this.flashesWatched = 0;
      this.presses = [];
    }
  }

  /** The stage's first round that had all its words. */
  round(stage: number): SeenFlash[] | undefined {
    const flashes = this.senses.flashes.filter(({ t }) => t > this.flashesFrom);
    for (let start = 0; start + stage <= flashes.length; start += stage) {
      const round = flashes.slice(start, start + stage);
      if (round.every(({ word }) => word)) return round;
    }
    return undefined;
  }

  /** The game as it stands. The deal is the prop's, and what is remembered or owed is worked out. */
  bookAt(position: GameSnapshot): Rulebook {
    const { initial, level, ruleSet, stage, answered, colors } = position;
    const flashes = position.flashes.map(flashNumbered);
    const puzzle = { initial, level, ruleSet, flashes, stages: flashes.length };
    if (position.waiting) return new Rulebook(puzzle, stage);

    const [first] = this.presses;
    if (first?.result === "started" && !this.mayHaveLostLines) {
      const book = new Rulebook(puzzle, first.stage);
      for (const press of this.presses) enterPress(book, press);
      return book;
    }

    // Some presses went unseen, so only the prop knows what they left, and when the round began.
    const joined = new Rulebook(puzzle, stage);
    Object.assign(joined, { phase: "playing", layout: colors, answered, owed: position.owed });
    position.memory.forEach((color, index) => color && joined.memory.set(index, letterOf(color)));
    this.flashesWatched = stage;
    return joined;
  }

  private takePress(press: LineOf<"press">, t: number): void {
    const { button, result } = press;
    const isStrikeQuiet = result === "strike" || result === "ignored";
    const deafMs = isStrikeQuiet ? AFTER_STRIKE_MS : button === "stumble" ? AFTER_SHUFFLE_MS : 0;
    this.deafUntil = Math.max(this.deafUntil, t + deafMs);
    this.unjudgedAt.delete(button);
    if (result === "stage") this.clearedAt.set(button, t);
    if (result === "ignored") return;
    if (result === "started") this.presses = [];
    this.presses.push(press);
    this.expectNewRound(t);
  }

  /** The press's own light is over by then, and no flash comes so soon. */
  private expectNewRound(t: number): void {
    this.senses.flashes = [];
    this.flashesFrom = t + AFTER_SHUFFLE_MS;
  }
}
