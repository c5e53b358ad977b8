import type { Rule, Scope, SourceCode } from "eslint";
import type { Node, SourceLocation } from "estree";

export type Refuse = (at: { loc?: SourceLocation | null }, reason: string) => void;
export type Check = (source: SourceCode, refuse: Refuse) => Rule.RuleListener;

/** A selector for calls of the methods that `names`, a pattern, matches. */
export const method = (names: string): string =>
  `CallExpression[callee.property.name=/^(${names})$/]`;

export function variableOf(source: SourceCode, node: Node): Scope.Variable | undefined {
  if (node.type !== "Identifier") return undefined;
  for (let scope: Scope.Scope | null = source.getScope(node); scope; scope = scope.upper) {
    const variable = scope.set.get(node.name);
    if (variable?.defs.length) return variable;
  }
  return undefined;
}

/** What a name was declared as, or else the node itself. */
export function valueOf(source: SourceCode, node: Node): Node {
  const definition = variableOf(source, node)?.defs[0];
  if (definition?.type === "FunctionName") return definition.node;
  return (definition?.type === "Variable" && definition.node.init) || node;
}
