// Where script time goes. Espruino runs a function by reading its text from flash, so its lexer
// (`lex` in src/jslex.c) points at the body of the function that is running. This samples that.
import { parseAst } from "rollup/parseAst";
import { BOARDS, type BoardName } from "../../../firmware/boards/index.ts";
import { storedProgram } from "../../../host/flash/plan/program.ts";
import { untokenise } from "../../../host/flash/plan/tokens.ts";
import type { Circuit } from "../../../sim/board/espruino/machine.ts";
import type { Core } from "../../../sim/chip/cpu/core.ts";
import { FLASH_START, RAM_START } from "../../../sim/chip/cpu/memory.ts";
import { REGISTERS } from "../../../sim/chip/cpu/unicorn.ts";
import { ChipEmulator } from "../../../sim/chip/emulator.ts";

const SAMPLE_MS = 0.1;
/** What lies just under the stack is left over from it. */
const STACK_SLACK_WORDS = 1024;
const LEXER_WORDS = 40;
const SHOWN_CHARACTERS = 150;

interface Span {
  readonly start: number;
  readonly end: number;
}

/** Each function, before those inside it. */
function* functionsIn(node: unknown): Generator<Span> {
  if (typeof node !== "object" || node === null) return;
  if ("type" in node && String(node.type).includes("Function")) yield node as unknown as Span;
  for (const child of Object.values(node)) yield* functionsIn(child);
}

export class ProfiledChip extends ChipEmulator {
  /** By the place in the stored program where a body starts, and -1 for script that is not there. */
  private readonly samples = new Map<number, number>();
  /** Which word of memory points at the lexer, and which word of that at the text. */
  private lexer: { pointer: number; field: number } | undefined;
  /** The program as the board holds it, and where in flash each part is. */
  private readonly parts: string[];
  private addresses: number[] = [];

  constructor(board: BoardName, bundle: string) {
    super(board);
    const { inBackupArea, inStorage } = storedProgram(BOARDS[board], bundle);
    this.parts = [inBackupArea, inStorage].filter(Boolean);
  }

  override boot(circuit: Circuit, cause: "power" | "reset"): void {
    super.boot(circuit, cause);
    const core = this.core as Core;
    const flash = Buffer.from(core.memory.flash.buffer);
    this.addresses = this.parts.map((part) => FLASH_START + flash.indexOf(part, 0, "latin1"));
    if (this.addresses.some((it) => it < FLASH_START))
      throw new Error("The program is not in flash");
    const sample = (): void => {
      const place = core.waitsIn ? undefined : this.placeIn(core);
      if (place !== undefined) this.samples.set(place, (this.samples.get(place) ?? 0) + 1);
      core.at(core.nowMs + SAMPLE_MS, sample);
    };
    sample();
  }

  /** Forgets the time so far. */
  clear(): void {
    this.samples.clear();
  }

  /** Each function's own time, with the built-ins that it calls, longest first. */
  costs(): { start: string; ms: number }[] {
    const stored = this.parts.join("");
    const bundle = untokenise(stored);
    const spans = [...functionsIn(parseAst(bundle))];
    const costs = [...this.samples].map(([storedPlace, count]) => {
      const place = storedPlace < 0 ? -1 : untokenise(stored.slice(0, storedPlace + 1)).length - 1;
      const span = spans.findLast(({ start, end }) => start < place && place < end);
      const text = span && bundle.slice(span.start, span.end).slice(0, SHOWN_CHARACTERS);
      const other = place < 0 ? '"ram" functions and built-in modules' : "the top level";
      return { start: text ?? other, ms: count * SAMPLE_MS };
    });
    return costs.sort((a, b) => b.ms - a.ms);
  }

  private placeOf(address: number): number {
    const { parts, addresses } = this;
    const part = addresses.findIndex((it, at) => address >= it && address < it + parts[at].length);
    return part < 0 ? -1 : parts.slice(0, part).join("").length + address - addresses[part];
  }

  private placeIn({ memory, unicorn }: Core): number | undefined {
    const words = new Uint32Array(memory.ram.buffer);
    const indexOf = (address: number): number => (address - RAM_START) / 4;
    const isText = (word: number): boolean => this.placeOf(word) >= 0;
    // An image has no symbols. The lexer is on the stack, and one global points there.
    const stack = indexOf(unicorn.get(REGISTERS.sp));
    for (let pointer = 0; !this.lexer && pointer < stack - STACK_SLACK_WORDS; pointer++) {
      const at = indexOf(words[pointer]);
      const field = at >= stack ? words.subarray(at, at + LEXER_WORDS).findIndex(isText) : -1;
      if (field >= 0) this.lexer = { pointer, field };
    }
    if (!this.lexer || words[this.lexer.pointer] === 0) return undefined;
    const text = words[indexOf(words[this.lexer.pointer]) + this.lexer.field];
    return this.placeOf(text);
  }
}
