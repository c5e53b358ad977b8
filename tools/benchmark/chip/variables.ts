// Counts Espruino's variables from outside, in the chip's memory: src/jsvar.h has their layout.
import type { BoardName } from "../../../firmware/boards/index.ts";
import type { Circuit } from "../../../sim/board/espruino/machine.ts";
import { RAM_START } from "../../../sim/chip/cpu/memory.ts";
import { ChipEmulator } from "../../../sim/chip/emulator.ts";
import { createBench } from "../../../sim/hil/targets/rig.ts";

/** Goes before a program. Espruino leaves cycles alone until memory is short, and they would count. */
export const COLLECT_GARBAGE = "setInterval(process.memory,100);";

const SAMPLE_MS = 0.5;
const SURVEY_MS = 1000;
/** A variable ends with 16 bits of flags, of which these are its type. It is 0 in a free one. */
const TYPE_MASK = 63;

interface VariableLayout {
  readonly address: number;
  readonly total: number;
  readonly blocksize: number;
  /** Such a variable starts with its length, and its text fills the blocks after it. */
  readonly flatStringType: number;
}

const SURVEY = `setTimeout(()=>{
  var layout=process.memory(),flat=E.toFlatString("x".repeat(99));
  layout.address=E.getAddressOf(global,false);
  layout.flatStringType=peek8(E.getAddressOf(flat,false)+layout.blocksize-2)&${TYPE_MASK};
  USB.println(JSON.stringify(layout))},400)`;

/** Asks the image itself. */
function layoutOf(board: BoardName): VariableLayout {
  const bench = createBench({ board, target: "chip", bundle: SURVEY });
  const answer = bench.step({ wait: SURVEY_MS }).find((it) => it.event === "serial");
  bench.close();
  if (!answer) throw new Error("Espruino did not say where its variables are");
  return JSON.parse(answer.line) as VariableLayout;
}

export class CountedChip extends ChipEmulator {
  peak = 0;
  readonly layout = layoutOf(this.board);

  override boot(circuit: Circuit, cause: "power" | "reset"): void {
    super.boot(circuit, cause);
    const sample = (): void => {
      if (!this.core?.waitsIn) this.peak = Math.max(this.peak, this.count());
      this.core?.at(this.core.nowMs + SAMPLE_MS, sample);
    };
    sample();
  }

  count(): number {
    const { address, total, blocksize, flatStringType } = this.layout;
    const ram = new DataView((this.core?.memory.ram as Uint8Array).buffer, address - RAM_START);
    let used = 0;
    for (let index = 0; index < total; index++) {
      const type = ram.getUint8((index + 1) * blocksize - 2) & TYPE_MASK;
      if (type === 0) continue;
      const bytes = type === flatStringType ? ram.getUint32(index * blocksize, true) : 0;
      const blocks = Math.ceil(bytes / blocksize);
      // A sample can fall in the middle of making a variable, whose length is then anything.
      if (index + blocks >= total) return 0;
      used += 1 + blocks;
      index += blocks;
    }
    return used;
  }
}
