import { excerptOf } from "../../host/crash/code.ts";
import { stringify } from "./espruino/json.ts";

/** Espruino's globals that have to do with the board: plain objects, functions and values. */
export type Globals = Readonly<Record<string, unknown>>;

/** What runs the bundle's JavaScript. The board calls callbacks as plain functions. */
export interface Runtime {
  /** Runs the top level. What this or a callback throws is an uncaught exception. */
  boot(bundle: string, globals: Globals): void;
  /** The board has lost power or been reset. Never called from within a callback. */
  stop(): void;
}

/** The host's globals that would let a program work here and not on a board, or not repeat. */
const HIDDEN = [
  ...["globalThis", "window", "self", "document", "console", "Buffer", "Date", "performance"],
  ...["queueMicrotask", "setImmediate", "Promise", "fetch", "Map", "Set", "Symbol"],
];

declare const btoa: (bytes: string) => string;
declare const atob: (base64: string) => string;

type Program = (...globals: unknown[]) => void;

/** Compiled programs are shared, so that thousands of boots warm up the same code. */
const compiled = new Map<string, Map<string, Program>>();
const MAX_COMPILED = 8;

/** The bundle's name in the host's stack traces, where it starts on the fourth line. */
const SCRIPT_NAME = "stumbles-bundle";
const FIRST_LINE = "4";
const FRAME = new RegExp(`${SCRIPT_NAME}:(\\d+):(\\d+)`);

function compile(bundle: string, names: string): Program {
  if (!compiled.has(bundle) && compiled.size >= MAX_COMPILED) compiled.clear();
  const byNames = compiled.get(bundle) ?? new Map<string, Program>();
  const program =
    byNames.get(names) ??
    new Function(names, `"use strict";{\n${bundle}\n}\n//# sourceURL=${SCRIPT_NAME}`);
  compiled.set(bundle, byNames.set(names, program as Program));
  return program as Program;
}

/** Where the host's engine was in a bundle of one line, when this error was made. */
export function offsetOf(error: unknown): number | undefined {
  const [, line, column] = (error instanceof Error && FRAME.exec(error.stack ?? "")) || [];
  return line === FIRST_LINE ? Number(column) - 1 : undefined;
}

/** The host's own `stack` names its files, so it would differ from one computer to the next. */
export function asOnEspruino(error: unknown, bundle: string): unknown {
  // One with no name stands for an error that the real interpreter holds.
  if (!(error instanceof Error) || !error.name) return error;
  const offset = offsetOf(error);
  const stack =
    offset === undefined
      ? ""
      : [`    at :1:${offset + 1}`, ...excerptOf(bundle.trimEnd(), offset), ""].join("\n");
  return { message: error.message, stack, toString: () => String(error) };
}

/** Runs the bundle on the JavaScript engine that runs the board. */
export const hostRuntime: Runtime = {
  boot(bundle, boardGlobals) {
    const E = boardGlobals.E as { hwRand(): number; toString(data: unknown): string };
    const global: Record<string, unknown> = {
      ...Object.fromEntries(HIDDEN.map((name) => [name, undefined])),
      ...boardGlobals,
      JSON: { parse: JSON.parse, stringify },
      Math: Object.create(Math, { random: { value: () => (E.hwRand() & 0x7fffffff) / 2 ** 31 } }),
      btoa: (data: unknown) => btoa(E.toString(data)),
      atob: (base64: string) => atob(base64),
    };
    global.global = global;
    compile(bundle, Object.keys(global).join())(...Object.values(global));
  },
  stop: () => undefined,
};
