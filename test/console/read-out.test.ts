import { expect, test } from "vitest";
import { helpWords } from "../../hardware/language/hints.ts";
import { LANGUAGES } from "../../hardware/language/messages.ts";
import { statusWith } from "./support.ts";

const IN_PLAY = { started: true, phase: "playing", stage: 2 };
const WAITING = { phase: "ready" };
const ONE_MINUTE = "I have given you one more minute.";
const BACK = "The colors are back where they started.";
const again = (stage = 2) => `Press stumble, and answer stage ${stage} from its first flash.`;
const restart = (stage = 2) => `${BACK} Cross out your remembered colors. ${again(stage)}`;
const words = (before: object, after: object, language: any = "en") =>
  helpWords(
    statusWith({ ...IN_PLAY, ...before } as any),
    statusWith({ ...IN_PLAY, ...after } as any),
    language,
  );

test.each([
  ["time in play", {}, { addedSeconds: 300 }, "I have given you 5 more minutes."],
  ["time before the start", {}, { ...WAITING, started: false, addedSeconds: 60 }, ONE_MINUTE],
  ["time after a failure", { result: "time" }, { addedSeconds: 60 }, `${ONE_MINUTE} ${restart()}`],
  [
    "time after an unseen failure",
    {},
    { ...WAITING, addedSeconds: 60 },
    `${ONE_MINUTE} ${restart()}`,
  ],
  ["a strike in play", { forgiven: 1 }, { forgiven: 2 }, "I have taken back one strike."],
  [
    "a last strike",
    { result: "strikes" },
    { ...WAITING, forgiven: 1 },
    `I have taken back one strike. ${restart()}`,
  ],
  ["a stage", {}, { stage: 3, skipped: 1 }, `I have moved you on to stage 3. ${restart(3)}`],
  [
    "a level with no memory",
    {},
    { ...WAITING, level: "stumbles", addedSeconds: 60 },
    `${ONE_MINUTE} ${BACK} ${again()}`,
  ],
])("the team is told all that changed: %s", (_, before, after, expected) => {
  expect(words(before, after)).toBe(expected);
});

test("each language names every figure", () => {
  const after = { forgiven: 3, skipped: 2, stage: 4, addedSeconds: 300 };
  const texts = LANGUAGES.map((language) => words({}, after, language));
  expect(texts.map((text) => text.match(/\d/g)?.join())).toEqual(texts.map(() => "3,4,5,4"));
  expect(new Set(texts).size).toBe(LANGUAGES.length);
});
