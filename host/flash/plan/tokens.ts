// Espruino's short form of a program, with one byte for each keyword and each longer operator. It
// reads such a byte as it would the word, only faster: src/jslex.c.
import { tokenizer } from "acorn";

/** In the order of LEX_TYPES in src/jslex.h, which Espruino promises to keep. */
const OPERATORS =
  "== === != !== <= << <<= >= >> >>> >>= >>>= += -= ++ -- *= /= %= &= && |= || ^= =>";
const KEYWORDS =
  "if else do while for break continue function return var let const this throw try catch " +
  "finally true false null undefined new in instanceof switch case default delete typeof void " +
  "debugger class extends super static of";
const WORDS = `${OPERATORS} ${KEYWORDS}`.split(" ");
const FIRST_TOKEN = 0x8a;
const TOKEN_OF = new Map(WORDS.map((word, at) => [word, String.fromCharCode(FIRST_TOKEN + at)]));
const TOKEN = /[\x8a-\xc6]/g;

/** Where Espruino prints a space: between a keyword and another word (jslNeedSpaceBetween). */
const IMPLIED_SPACE = /[\xa3-\xc6](?=[\w\xa3-\xc6])|\w(?=[\xa3-\xc6])/g;
const NEEDLESS_SPACE = /(?<=[\xa3-\xc6]) (?=[\w\xa3-\xc6])|(?<=\w) (?=[\xa3-\xc6])/g;

/** So that every byte over 127 is a token. */
const escaped = (code: string): string =>
  code.replace(/[\x80-\xff]/g, (byte) => `\\x${byte.charCodeAt(0).toString(16)}`);

const startsStatement = (previous: string, word: string): boolean =>
  (previous === ";" && word !== "else" && word !== "while") ||
  (previous === "}" && ["function", "class", "const", "let"].includes(word));

/** The code in its short form, cut between statements at its top level. */
export function tokenisedStatements(source: string): string[] {
  const code = escaped(source);
  const statements = [""];
  const brackets: string[] = [];
  let previous = { word: "", end: 0 };
  for (const { start, end, type } of tokenizer(code, { ecmaVersion: "latest" })) {
    const word = code.slice(start, end);
    // A template's text is a string, and Espruino reads what is inside its braces afresh.
    const isText = type.label === "template" || brackets.includes("${");
    if (!isText && brackets.length === 0 && startsStatement(previous.word, word))
      statements.push("");
    statements[statements.length - 1] +=
      code.slice(previous.end, start) + (isText ? word : (TOKEN_OF.get(word) ?? word));
    if (["(", "[", "{", "${"].includes(type.label)) brackets.push(word);
    if ([")", "]", "}"].includes(type.label)) brackets.pop();
    previous = { word: type.label, end };
  }
  statements[statements.length - 1] += code.slice(previous.end);
  return statements.map((statement) => statement.replace(NEEDLESS_SPACE, ""));
}

export const tokenise = (code: string): string => tokenisedStatements(code).join("");

/** The text as Espruino prints it, which is the text that was tokenised. */
export const untokenise = (code: string): string =>
  code
    .replace(IMPLIED_SPACE, "$& ")
    .replace(TOKEN, (token) => WORDS[token.charCodeAt(0) - FIRST_TOKEN]);
