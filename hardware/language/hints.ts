// What staff read out to a team.
import { colorAt, positionOf, rightMove, type Game } from "../../firmware/engine/index.ts";
import { translate, type Language, type MessageId, type MessageValues } from "./messages.ts";

export type HintSteps = readonly [rule: string, whereToLook: string, answer: string];

/** The words that a message about the right press may use. The game must not be solved. */
export function moveValues(game: Game, language: Language): MessageValues {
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
    course: say("manual.course"),
    afterwards: say("manual.afterwards"),
    however: say("manual.however"),
  };
}

/** Three hints, each giving away more than the last. The game must not be solved. */
export function hintSteps(game: Game, language: Language): HintSteps {
  const { button, rule } = rightMove(game);
  // Under However a stumble is owed for a reason that only its box gives.
  const isHowever = game.level === "full" && game.layout === game.initial;
  const section = rule === "owed" && isHowever ? "however" : rule;
  const values = moveValues(game, language);
  return [
    translate(language, `hint.${rule}.rule`, values),
    translate(language, `hint.${section}.look`, values),
    translate(language, button === "stumble" ? "hint.stumble" : "hint.press", values),
  ];
}

/** When to say it: the flashing has stopped, a strike, after each kind of help, and so on. */
const OCCASIONS = ["stopped", "strike", "forgive", "skip", "addtime", "failed", "silent"] as const;
export type StaffSentences = Record<(typeof OCCASIONS)[number], string>;

export function staffSentences(language: Language): StaffSentences {
  const sentences = OCCASIONS.map((when) => [when, translate(language, `staff.${when}`)]);
  return Object.fromEntries(sentences);
}
