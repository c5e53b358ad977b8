import type { Result } from "../../../firmware/engine/rules.ts";
import type { Button, Layout } from "../../../firmware/engine/terms.ts";
import type { BenchEvent, Lights } from "../../board/events.ts";
import type { Step } from "../../bench/steps.ts";
import { describeFlash, describeLayout } from "./reasons.ts";
import { Rulebook, type Puzzle } from "./rulebook.ts";
import { Senses, type SeenFlash } from "./senses.ts";
import { ALL_RED, ALL_WHITE, isCount, type Sight } from "./sight.ts";

/** Each counts from the end of a tap, and covers the time that the rules allow. */
const AFTER_PRESS_MS = 250;
const AFTER_SHUFFLE_MS = 320;
const AFTER_STRIKE_MS = 1000;
const GLANCE_MS = 500;
const QUICK_GLANCE_MS = 20;
export const SETTLING_MS = 5000;
export const PATIENCE_PER_FLASH_MS = 15_000;

/** What a player is told before the game. */
export interface Briefing extends Pick<Puzzle, "stages" | "level" | "ruleSet"> {
  /** For a game that is waiting at a later stage. */
  readonly stage?: number;
  /** Whether to wait for colors that a busy chip shows late. */
  readonly isPatient?: boolean;
}

/** The prop did something that the rules do not allow, or nothing when they ask for something. */
export class UnexpectedBehavior extends Error {}

function layoutIn({ layout, hues }: Sight): Layout {
  if (layout) return layout;
  throw new UnexpectedBehavior(`The buttons should show four colors, and show ${hues}`);
}

export function checkLayout(book: Rulebook, sight: Sight): void {
  const shown = layoutIn(sight);
  if (shown === book.layout) return;
  throw new UnexpectedBehavior(
    `The buttons should show ${describeLayout(book.layout)}, and show ${describeLayout(shown)}`,
  );
}

/** Writes a stage's new flashes in the book. Those that it has must not have changed. */
export function noteRound(book: Rulebook, round: readonly SeenFlash[] | undefined): void {
  if (!round)
    throw new UnexpectedBehavior(`Stage ${book.stage} showed no round of flashes with their words`);
  for (const [index, { color, word }] of round.entries()) {
    const flash = `Flash ${index + 1} of stage ${book.stage}`;
    if (!word) throw new UnexpectedBehavior(`${flash} came with no word`);
    const known = (book.puzzle.flashes[index] ??= { color, word });
    if (known.color === color && known.word === word) continue;
    throw new UnexpectedBehavior(
      `${flash} should be ${describeFlash(known)}, and was ${describeFlash({ color, word })}`,
    );
  }
}

/** Plays a waiting game from the lights and the clips alone, with its own reading of the rules. */
export class CarefulTeam {
  readonly book: Rulebook;
  private readonly senses: Senses;

  constructor(
    private readonly step: (step: Step) => readonly BenchEvent[],
    lights: Lights,
    private readonly briefing: Briefing,
  ) {
    this.senses = new Senses(lights);
    const initial = layoutIn(this.senses.sight);
    this.book = new Rulebook({ ...briefing, initial, flashes: [] }, briefing.stage);
  }

  solve(): void {
    while (this.book.phase !== "solved") this.press(this.rightButton());
  }

  /** First watches the flashes, if the stage has one that is new. */
  rightButton(): Button {
    const { phase, stage, puzzle } = this.book;
    if (phase === "playing" && puzzle.flashes.length < stage) this.watchRound();
    return this.book.rightButton();
  }

  /** Presses any button, and returns what the rules make of it once the lights have agreed. */
  press(button: Button): Result {
    const { book, senses } = this;
    const verdict = book.press(button);
    const shuffles = button === "stumble" && verdict !== "strike" && verdict !== "solved";
    this.act({ tap: button });
    this.act({ wait: shuffles ? AFTER_SHUFFLE_MS : AFTER_PRESS_MS });
    const isWaiting = (): boolean => !senses.sight.layout && senses.sight.hues !== ALL_RED;
    if (this.briefing.isPatient && verdict !== "solved")
      this.until(() => !isWaiting(), SETTLING_MS, "the colors", QUICK_GLANCE_MS);
    senses.flashes = [];
    if ((senses.sight.hues === ALL_RED) !== (verdict === "strike")) {
      throw new UnexpectedBehavior(
        `${button} should be "${verdict}", and shows ${senses.sight.hues}`,
      );
    }
    if (verdict === "strike") this.act({ wait: AFTER_STRIKE_MS });
    if (verdict === "solved") {
      const hasSettled = (): boolean => senses.sight.hues === ALL_WHITE || isCount(senses.sight);
      this.until(hasSettled, SETTLING_MS, "all white after the solve");
    } else if (shuffles) {
      book.layout = layoutIn(senses.sight);
    } else {
      checkLayout(book, senses.sight);
    }
    return verdict;
  }

  /** Watches the first round of a stage that has just opened. */
  watchRound(): readonly SeenFlash[] {
    const { book, senses } = this;
    const isComplete = (): boolean => senses.flashes[book.stage - 1]?.word !== undefined;
    const patienceMs = book.stage * PATIENCE_PER_FLASH_MS;
    this.until(isComplete, patienceMs, `the flashes of stage ${book.stage}`);
    const round = senses.flashes.slice(0, book.stage);
    noteRound(book, round);
    return round;
  }

  private until(
    isDone: () => boolean,
    patienceMs: number,
    what: string,
    glanceMs = GLANCE_MS,
  ): void {
    for (let waitedMs = 0; !isDone(); waitedMs += glanceMs) {
      if (waitedMs >= patienceMs)
        throw new UnexpectedBehavior(`Waited ${patienceMs} ms for ${what}`);
      this.act({ wait: glanceMs });
    }
  }

  private act(step: Step): void {
    for (const event of this.step(step)) this.senses.take(event);
  }
}
