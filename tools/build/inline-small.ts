// On Espruino a function holds five or so variables for as long as it has a name. This has the
// minifier copy each small one into its callers, where it takes them only while it runs.
import MagicString from "magic-string";
import type { Plugin } from "rollup";
import ts from "typescript";
import { withMap } from "./free-boot-code.ts";
import { nodesIn, parse } from "./syntax-tree.ts";

/** Before minifying. Longer ones would slow their callers, whose text Espruino has to scan. */
const MAX_BODY_LETTERS = 120;

/** Not its own name. */
function namesDeclaredIn(root: ts.Node): string[] {
  const isBinding = (node: ts.Node): boolean =>
    ts.isParameter(node) ||
    ts.isVariableDeclaration(node) ||
    ts.isFunctionDeclaration(node) ||
    ts.isFunctionExpression(node);
  return nodesIn(root)
    .filter((node) => node !== root && isBinding(node))
    .map((node) => (node as ts.NamedDeclaration).name?.getText() ?? "");
}

/** The places of the calls. A copy must not land where a name that it uses means something else. */
export function smallCallsIn(code: string, maxCalls: number): number[] {
  const file = parse(code);
  const functions = nodesIn(file).filter(ts.isFunctionLike);
  const locals = new Set(functions.flatMap(namesDeclaredIn));

  function isSmall(declaration: ts.FunctionDeclaration): boolean {
    const { body, name } = declaration;
    if (!body || body.getText().length > MAX_BODY_LETTERS) return false;
    if (locals.has(name?.text ?? "")) return false;
    const own = namesDeclaredIn(declaration);
    const isProperty = (node: ts.Node): boolean =>
      ts.isPropertyAccessExpression(node.parent) && node.parent.name === node;
    return nodesIn(body)
      .filter((node) => ts.isIdentifier(node) && !isProperty(node))
      .map((node) => node.getText())
      .every((used) => used !== name?.text && (own.includes(used) || !locals.has(used)));
  }

  const small = file.statements.filter(ts.isFunctionDeclaration).filter(isSmall);
  const calls = nodesIn(file).filter(ts.isCallExpression);
  return small
    .map(({ name }) => calls.filter((call) => call.expression.getText() === name?.text))
    .filter((own) => own.length <= maxCalls)
    .flatMap((own) => own.map((call) => call.getStart()));
}

/** Goes before the minifier. */
export function inlineSmall(maxCalls: number): Plugin {
  return {
    name: "inline-small",
    renderChunk(code) {
      const text = new MagicString(code);
      for (const at of smallCallsIn(code, maxCalls)) text.appendLeft(at, "/*@__INLINE__*/");
      return withMap(text);
    },
  };
}
