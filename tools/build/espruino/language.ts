// Where Espruino 2v29 is not JavaScript. The tests run each rule's example on the interpreter.
import { Linter, type Rule } from "eslint";
import { WRONG_CALLS, builtIns } from "./built-ins.ts";
import type { Check } from "./check.ts";
import { regularExpressions } from "./regular-expressions.ts";
import { scopes } from "./scopes.ts";
import { searches } from "./searches.ts";
import { WRONG_SYNTAX, tokens } from "./syntax.ts";

const CHECKS = Object.entries({ tokens, builtIns, searches, regularExpressions, scopes });
const REFUSED = Object.entries({ ...WRONG_SYNTAX, ...WRONG_CALLS });
const EXCERPT_BEFORE = 30;
const EXCERPT_AFTER = 50;

const asRule = (check: Check): Rule.RuleModule => ({
  create: (context) =>
    check(context.sourceCode, (at, message) => {
      context.report({ loc: at.loc ?? { line: 1, column: 0 }, message });
    }),
});

/** ESLint lends its parser, its selectors and its scope analysis. */
const CONFIG: Linter.Config = {
  languageOptions: { sourceType: "script" },
  linterOptions: { noInlineConfig: true },
  plugins: {
    espruino: { rules: Object.fromEntries(CHECKS.map(([name, it]) => [name, asRule(it)])) },
  },
  rules: {
    "no-restricted-syntax": [
      "error",
      ...REFUSED.map(([selector, message]) => ({ selector, message })),
    ],
    ...Object.fromEntries(CHECKS.map(([name]) => [`espruino/${name}`, "error"])),
  },
};

/** One line for each place where Espruino would refuse this code, or run it wrongly. */
export function languageProblems(code: string): string[] {
  const lines = code.split("\n");
  return new Linter().verify(code, CONFIG).map(({ message, line, column }) => {
    const text = lines[line - 1];
    const before = text.slice(Math.max(0, column - 1 - EXCERPT_BEFORE), column - 1);
    return `${message} (${line}:${column}): ${before}»${text.substr(column - 1, EXCERPT_AFTER)}`;
  });
}
