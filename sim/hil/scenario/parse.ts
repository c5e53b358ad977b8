// Turns YAML into scenarios, or into an error with its file and line.
import { LineCounter, isAlias, isMap, isNode, isSeq, parseAllDocuments, type Document } from "yaml";
import type { z } from "zod";
import { STEP_NAMES, parseStep, tidy } from "../../bench/steps.ts";
import {
  MAX_FILE_BYTES,
  MAX_NESTING,
  MAX_STEPS,
  SCENARIO_STEP_VALUES,
  headSchema,
  repeatSchema,
  type PlacedStep,
  type Scenario,
  type ScenarioStep,
} from "./format.ts";

type Path = readonly PropertyKey[];

/** What is under these keys is the user's own text, or the firmware's, and keeps its case. */
const VERBATIM = ["name", "send", "command", "line", "crash", "topic", "payload"];
const ALL_STEP_NAMES = [...STEP_NAMES, ...Object.keys(SCENARIO_STEP_VALUES), "repeat"];

class Mistake extends Error {
  constructor(
    readonly path: Path,
    message: string,
  ) {
    super(message);
  }
}

const isObject = (value: unknown): value is object => typeof value === "object" && value !== null;

/** Letter case and stray spaces in keys and names do not count. */
function tidied(value: unknown, path: Path, verbatim = false): unknown {
  if (path.length > MAX_NESTING) throw new Mistake(path, `Nested more than ${MAX_NESTING} deep`);
  if (typeof value === "string" && !verbatim) {
    return path.at(-1) === "layout" ? value.trim().toUpperCase() : tidy(value);
  }
  if (!isObject(value)) return value;
  if (Array.isArray(value)) return value.map((item, i) => tidied(item, [...path, i], verbatim));
  const entries = new Map<string, unknown>();
  for (const [written, item] of Object.entries(value)) {
    const key = verbatim ? written : tidy(written);
    if (entries.has(key)) throw new Mistake([...path, key], `"${key}" is given twice`);
    entries.set(key, tidied(item, [...path, key], verbatim || VERBATIM.includes(key)));
  }
  return Object.fromEntries(entries);
}

function checked<T>(schema: z.ZodType<T>, value: unknown, path: Path): T {
  const parsed = schema.safeParse(value, { error: plainWords });
  if (parsed.success) return parsed.data;
  // A misspelt key also leaves the right one missing, and the misspelling is the better clue.
  const { issues } = parsed.error;
  const unknown = issues.find((issue) => issue.code === "unrecognized_keys");
  if (unknown) {
    const [key] = unknown.keys;
    const place = [...path, ...unknown.path];
    throw new Mistake([...place, key], `${nameAt(place)} has no key "${key}"`);
  }
  const place = [...path, ...issues[0].path];
  throw new Mistake(place, `${nameAt(place)} ${issues[0].message}`);
}

function plainWords(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === "invalid_value") return `takes one of ${issue.values.join(", ")}`;
  if (issue.code !== "invalid_type") return undefined;
  return issue.expected === "object"
    ? "takes a map, in { }"
    : `takes a value of type ${issue.expected}`;
}

function nameAt(path: Path): string {
  const key = path.findLast((part) => typeof part === "string");
  return key === undefined ? "A scenario" : `"${key}"`;
}

function readStep(value: unknown, path: Path, lineAt: (path: Path) => number): PlacedStep {
  const entries = isObject(value) && !Array.isArray(value) ? Object.entries(value) : [];
  if (entries.length === 0) throw new Mistake(path, "A step is a key and a value, as in `tap: up`");
  const [name, argument] = entries[0];
  const place = [...path, name];
  if (!ALL_STEP_NAMES.includes(name)) {
    throw new Mistake(place, `Unknown step "${name}". The steps are ${ALL_STEP_NAMES.join(", ")}`);
  }
  if (entries.length > 1) {
    const [extra] = entries[1];
    const cure = `Put a dash before a new step, or indent a key that belongs to "${name}"`;
    throw new Mistake([...path, extra], `"${extra}" is a second key in one step. ${cure}`);
  }
  const line = lineAt(path);
  if (name === "repeat") {
    const { times, steps } = checked(repeatSchema, argument, place);
    return { line, times, steps: steps.map((s, i) => readStep(s, [...place, "steps", i], lineAt)) };
  }
  const schema = (SCENARIO_STEP_VALUES as Record<string, z.ZodType | undefined>)[name];
  if (schema) return { line, step: { [name]: checked(schema, argument, place) } as ScenarioStep };
  try {
    return { line, step: parseStep(value) };
  } catch (error) {
    throw new Mistake(place, (error as Error).message);
  }
}

/** How many steps pass `test`, with each `repeat` written out. */
export function countSteps(
  steps: readonly PlacedStep[],
  test: (step: ScenarioStep) => boolean = () => true,
): number {
  const counts = steps.map((placed) =>
    "step" in placed ? Number(test(placed.step)) : placed.times * countSteps(placed.steps, test),
  );
  return counts.reduce((sum, count) => sum + count, 0);
}

/** Where the deepest node that exists on `path` starts. */
function offsetAt(document: Document, path: Path): number {
  let node: unknown = document.contents;
  let offset = document.contents?.range?.[0] ?? 0;
  for (const key of path) {
    if (isAlias(node)) node = node.resolve(document);
    const pair = isMap(node) ? node.items.find((item) => tidy(item.key) === tidy(key)) : undefined;
    node = isSeq(node) ? node.items[key as number] : pair?.value;
    const start = pair ? pair.key : node;
    if (isNode(start)) offset = start.range?.[0] ?? offset;
  }
  return offset;
}

function readScenario(document: Document, file: string, lines: LineCounter): Scenario {
  const lineAt = (path: Path): number => lines.linePos(offsetAt(document, path)).line;
  try {
    const head = checked(headSchema, tidied(document.toJS(), []), []);
    const steps = head.steps.map((step, i) => readStep(step, ["steps", i], lineAt));
    if (countSteps(steps) > MAX_STEPS) {
      throw new Mistake(["steps"], `More than ${MAX_STEPS} steps, with each repeat written out`);
    }
    const { name, seed, invariants, soak } = head;
    if (!invariants && countSteps(steps, (step) => "expect" in step || "never" in step) === 0) {
      throw new Mistake([], "This scenario has no `expect` or `never`, so it would show nothing");
    }
    const boards = head.board === undefined ? undefined : [head.board].flat();
    return { name, file, line: lineAt([]), boards, seed, invariants, soak, steps };
  } catch (cause) {
    const line = lineAt(cause instanceof Mistake ? cause.path : []);
    throw new Error(`${file}:${line}: ${(cause as Error).message}`, { cause });
  }
}

/** A file holds one scenario, or several with `---` between them. */
export function parseScenarios(text: string, file = "scenario"): Scenario[] {
  if (text.length > MAX_FILE_BYTES) throw new Error(`${file}: Over ${MAX_FILE_BYTES} bytes`);
  const lines = new LineCounter();
  // YAML lets a lone CR end a line, and this parser does not.
  const source = text.replace(/\r(?!\n)/g, "\n");
  const documents = parseAllDocuments(source, { lineCounter: lines, prettyErrors: false });
  for (const document of documents) {
    const [flaw] = [...document.errors, ...document.warnings];
    if (flaw) throw new Error(`${file}:${lines.linePos(flaw.pos[0]).line}: ${flaw.message}`);
  }
  const scenarios = documents
    .filter((document) => String(document.contents) !== "null")
    .map((document) => readScenario(document, file, lines));
  if (scenarios.length === 0) throw new Error(`${file}:1: There is no scenario in this file`);
  return scenarios;
}
