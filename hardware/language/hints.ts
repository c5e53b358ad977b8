// What staff read out to a team.
import { LEVELS, colorAt, positionOf, rightMove, type Game } from "../../firmware/engine/index.ts";
import type { Status } from "../../firmware/prop/messages.ts";
import { translate, type Language, type MessageId, type MessageValues } from "./messages.ts";

export type HintSteps = readonly [rule: string, whereToLook: string, answer: string];

/** The words that a message about the right press may use. The game must not be solved. */
export function moveValues(game: Game, language: Language, stumble?: string): MessageValues {
  const { button, rule, thenStumble } = rightMove(game);
  const index = rule === "owed" ? game.answered - 1 : game.answered;
  const flash = game.flashes[index];
  const say = (id: MessageId): string => translate(language, id);
  return {
    number: index + 1,
    color: say(`color.${flash.color}`),
    word: say(`button.${flash.word}`),
    position: say(`button.${positionOf(game.layout, flash.color)}`),
    button: say(`button.${button}`),
    buttonColor: button === "stumble" ? "" : say(`color.${colorAt(game.layout, button)}`),
    thenStumble,
    ruleSet: game.ruleSet,
    stumble: stumble ?? say("button.stumble"),
    course: say("manual.course"),
    afterwards: say("manual.afterwards"),
    however: say("manual.however"),
  };
}

/** Three hints, each giving away more than the last. The game must not be solved. */
export function hintSteps(game: Game, language: Language, stumble?: string): HintSteps {
  const { button, rule } = rightMove(game);
  // Under However a stumble is owed for a reason that only its box gives.
  const isHowever = game.level === "full" && game.layout === game.initial;
  const section = rule === "owed" && isHowever ? "however" : rule;
  const values = moveValues(game, language, stumble);
  return [
    translate(language, `hint.${rule}.rule`, values),
    translate(language, `hint.${section}.look`, values),
    translate(language, button === "stumble" ? "hint.stumble" : "hint.press", values),
  ];
}

/** What a team must do whenever its game waits again: after a strike, a skip or a failure. */
export function restartWords(
  { level, stage }: Status,
  language: Language,
  stumble = translate(language, "button.stumble"),
): string {
  const hasMemory = LEVELS.indexOf(level) >= LEVELS.indexOf("memory");
  return translate(language, "staff.restart", { hasMemory, stage, stumble });
}

/** All that staff's help has changed between two statuses of one game, which now goes on. */
export function helpWords(
  before: Status,
  after: Status,
  language: Language,
  stumble?: string,
): string {
  const given = {
    forgive: after.forgiven - before.forgiven,
    skip: after.skipped - before.skipped,
    addtime: Math.floor((after.addedSeconds - before.addedSeconds) / 60),
  };
  const sentences = (Object.keys(given) as (keyof typeof given)[])
    .filter((how) => given[how] > 0)
    .map((how) => translate(language, `staff.${how}`, { count: given[how], stage: after.stage }));
  // It may have failed a moment before the help came, and then only its waiting shows that.
  const hasRestarted = before.result || given.skip || after.phase === "ready";
  if (after.started && hasRestarted) sentences.push(restartWords(after, language, stumble));
  return sentences.join(" ");
}
