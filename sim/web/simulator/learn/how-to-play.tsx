import type { JSX } from "preact";
import { LEVELS, type Level } from "../../../../firmware/engine/index.ts";
import { DEFAULT_RULES, type Rules } from "../game-choice.ts";
import { RuleTable } from "./diagrams.tsx";

/** The rule that each level adds, in reading order: However overrides the rest. */
const ADDED: Readonly<Record<Level, readonly [name: string, text: string]>> = {
  full: [
    "However",
    "While the colors are as they started, skip the next three rules. Press the flash's own color, and remember it. Stumble only after the stage's last flash.",
  ],
  table: [
    "Table",
    "Find the flash's color and where that color is now. Press the button in that cell.",
  ],
  stumbles: [
    "Stumble",
    "If you pressed the button that has the flash's color, or the one its word names, press stumble next. The colors shuffle.",
  ],
  memory: [
    "Memory",
    "Remember the color you pressed for each flash, and next time press that color in place of the table's. Forget it when the press makes you stumble.",
  ],
};

/** The rules, and nothing about how the game in play stands. */
export function HowToPlay({ rules = DEFAULT_RULES }: { rules?: Rules }): JSX.Element {
  const highest = LEVELS.indexOf(rules.level);
  const levels = (Object.keys(ADDED) as Level[]).filter((it) => LEVELS.indexOf(it) <= highest);
  const forget = levels.includes("memory") ? "Forget every color. " : "";
  const strike = ["Strike", `Any other press. ${forget}Press stumble to try the stage again.`];
  return (
    <div class="how-to-play">
      <p>
        {rules.level === "full" ? "Note the starting colors, then press" : "Press"} <b>stumble</b>,
        the middle button. Each stage adds a flash: a color and a spoken word. Watch them all, then
        answer each in order.
      </p>
      <RuleTable ruleSet={rules.ruleSet} />
      <dl class="rules">
        {[...levels.map((level) => ADDED[level]), strike].map(([name, text]) => [
          <dt>{name}</dt>,
          <dd>{text}</dd>,
        ])}
      </dl>
    </div>
  );
}
