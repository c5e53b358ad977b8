import type { AST } from "eslint";
import type { Check } from "./check.ts";

const LACKED: Record<string, string> = {
  "ArrayPattern, ObjectPattern": "destructuring",
  SpreadElement: "spread",
  RestElement: "rest parameters",
  AssignmentPattern: "default parameters",
  ":matches(Property, MethodDefinition, PropertyDefinition)[computed=true]": "computed keys",
  ChainExpression: "?.",
  "AssignmentExpression[operator=/^(\\?\\?|\\|\\||&&)=$/]": "logical assignment",
  "[operator=/^\\*\\*/]": "**",
  ":function[async=true]": "async",
  ":function[generator=true]": "generators",
  LabeledStatement: "labels",
  WithStatement: "with",
  ImportExpression: "import()",
  MetaProperty: "new.target",
  TaggedTemplateExpression: "tagged templates",
  "Literal[bigint]": "BigInt",
  PrivateIdentifier: "private names",
  StaticBlock: "static blocks",
  "PropertyDefinition[value=null]": "fields with no value",
  ":matches(MethodDefinition, PropertyDefinition, Property[kind!='init']) > Literal.key":
    "quoted names for class members and accessors",
  "MemberExpression > SequenceExpression.property": "commas inside an index",
  "SwitchCase[test=null] ~ SwitchCase": "a case after default",
};

const KEYWORDS =
  `break case catch class const continue debugger default delete do else extends finally for
  function if in instanceof let new of return static super switch this throw try typeof var void
  while`.split(/\s+/);

/** Selectors, each with the reason to refuse what it matches. */
export const WRONG_SYNTAX: Record<string, string> = {
  ...Object.fromEntries(Object.entries(LACKED).map(([it, name]) => [it, `it lacks ${name}`])),
  "PropertyDefinition[static=false] > .value:not(Literal:not([regex]), UnaryExpression[argument.type='Literal'])":
    "a field is computed once and shared by every instance: assign it in the constructor",
  "SwitchCase > VariableDeclaration[kind!='var']":
    "a let or const straight under a case outlives the switch: put braces around it",
  ":not(Program, :function > BlockStatement) > FunctionDeclaration":
    "a function declared inside a block is not hoisted: assign it to a const",
  ":matches(AssignmentExpression > .left, UpdateExpression > .argument)[property.name='length']":
    "assigning to length throws",
  "Identifier[name='arguments']:not(.property, .key)":
    "arguments counts parameters that were not passed, and an arrow has its own",
  ":matches(Literal[value=/[^\\0-\\xff]/], TemplateElement[value.cooked=/[^\\0-\\xff]/])":
    "a board's strings hold bytes, not Unicode",
  "TemplateElement[value.cooked=/\\$\\{/]": "an escaped ${ in a template is still evaluated",
  "TemplateLiteral Literal[raw=/[{}]/]": "a quoted brace ends a template's expression",
  [`:matches(MethodDefinition, PropertyDefinition) > Identifier.key[name=/^(${KEYWORDS.join("|")})$/]`]:
    "a class member cannot be named after a keyword",
  "Identifier[name='of']:not(.property, .key)": "of is a keyword",
};

/** Espruino's lexer guesses from the token before a slash: see JSLJT_FORWARDSLASH in jslex.c. */
function expectsRegex(previous: AST.Token | null): boolean {
  if (!previous) return true;
  if (previous.type === "Punctuator") return !/^[)\]|^~]$/.test(previous.value);
  return KEYWORDS.includes(previous.value) || previous.value.endsWith("${");
}

export const tokens: Check = (source, refuse) => ({
  Program() {
    for (const token of source.ast.tokens) {
      if (/[^\0-\x7f]/.test(token.value)) refuse(token, "the bundle must be ASCII");
      if (!token.value.startsWith("/")) continue;
      const isRegex = token.type === "RegularExpression";
      if (isRegex !== expectsRegex(source.getTokenBefore(token))) {
        refuse(token, `this slash is read as ${isRegex ? "a division" : "a regular expression"}`);
      }
    }
  },
  // The lexer is one token ahead, and keeps no text while the parser is skipping.
  ExpressionStatement(statement) {
    const first = source.getFirstToken(statement);
    const previous = source.getTokenBefore(statement)?.value;
    if (first && /^["'`]/.test(first.value) && (previous === ":" || previous === "}")) {
      refuse(first, "a string straight after a case or a skipped block reads as empty");
    }
  },
});
