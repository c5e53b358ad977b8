// A board has no room for a source map, so it ends a crash's message with a code, " @BUILD:SPOT".
// BUILD names the bundle. SPOT is the CRC of the excerpt with which Espruino marks the error.
import { crc32 } from "../../support/crc32.ts";
import { untokenise } from "../flash/plan/tokens.ts";

export const CRASH_CODE = / @([0-9a-f]{6}):(\d+)/g;

/** As firmware/drivers/system.ts has it, for the build to fill in. */
export const BLANK_BUILD = " @000000:";

const EXCERPT_LENGTH = 60;
const LEAD_LENGTH = 30;
const ELLIPSIS = "...";

/**
 * A line of `code`, and a caret under the token at `offset`, as in an Error's `stack`. From
 * jslPrintTokenLineMarker in src/jslex.c. `code` is the body of the function that was running.
 */
export function excerptOf(code: string, offset: number): [text: string, caret: string] {
  const isCut = code.length > EXCERPT_LENGTH && offset > LEAD_LENGTH;
  const skipped = isCut ? offset - LEAD_LENGTH : 0;
  const start = isCut ? skipped + ELLIPSIS.length : 0;
  const tail = code.length - skipped > EXCERPT_LENGTH ? ELLIPSIS : "";
  const stored = code.slice(start, start + EXCERPT_LENGTH);
  const text = untokenise(stored);
  return [
    (isCut ? ELLIPSIS : "") + text + tail,
    // Each token that is spelled out moves the caret, even one that comes after it.
    `${" ".repeat(offset - skipped + text.length - stored.length)}^`,
  ];
}

export const spotOf = (excerpt: readonly string[]): number => crc32(excerpt.join());

/** What a build adds to its source map. Places are offsets in the bundle, which is one line. */
export interface BundleFacts {
  /** Of the whole bundle, so that the map is used with no other. */
  readonly crc: number;
  /** What Espruino keeps of each function. */
  readonly bodies: readonly (readonly [start: number, end: number])[];
  /** From each call's closing bracket, where Espruino marks it, to the name that it calls. */
  readonly callees: Readonly<Record<number, number>>;
}
