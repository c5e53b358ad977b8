// The arguments that take more reading than one word.
import { MAX_SEED } from "../engine/chance.ts";
import { COLORS, layouts, MAX_STAGES, POSITIONS } from "../engine/terms.ts";
import type { Flash, Layout } from "../engine/terms.ts";
import { lastIndexIn } from "../runtime/text.ts";
import { wordsOf, type Command } from "./command-line.ts";
import type { DealRequest } from "./referee.ts";
import { numberIn, oneOf, quoted, refuse } from "./words.ts";

function readLayout(word: string): Layout {
  const layout = word.toUpperCase();
  if (!layouts().includes(layout)) refuse(`${quoted(word)} is not a layout, such as GYBR`);
  return layout;
}

export function readShuffles(word: string): string {
  return word.split(",").map(readLayout).join("");
}

function readFlashes(word: string): Flash[] {
  const items = word.split(",");
  if (items.length > MAX_STAGES) refuse(`a game has at most ${MAX_STAGES} flashes`);
  return items.map((item) => {
    const halves = item.split(":");
    if (halves.length !== 2) refuse(`${quoted(item)} is not a flash, such as red:up`);
    return { color: oneOf(COLORS, halves[0]), word: oneOf(POSITIONS, halves[1]) };
  });
}

/** For `reset` and `deal`. */
export function readDeal(command: Command): DealRequest {
  const words = command.words;
  if (!words.length) return {};
  if (command.name === "reset") return { seed: numberIn(0, MAX_SEED, "a seed", words[0]) };
  const initial = readLayout(words[0]);
  const flashes = readFlashes(words[1]);
  return { deal: { initial, flashes }, script: words[2] && readShuffles(words[2]) };
}

/** All after `set NAME`, as typed. `trim` will not do: it takes byte A0, half of "à", for a space. */
export function readValue(line: string): string {
  const words = wordsOf(line);
  const last = words[words.length - 1];
  const afterSet = line.indexOf(words[0]) + words[0].length;
  const afterName = line.indexOf(words[1], afterSet) + words[1].length;
  const text = line.slice(line.indexOf(words[2], afterName), lastIndexIn(line, last) + last.length);
  const isQuoted = text.length > 1 && text[0] === '"' && text.endsWith('"');
  return isQuoted ? text.slice(1, -1) : text;
}
