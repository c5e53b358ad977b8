// A blank virtual board behind a pseudo-terminal, with a view of what is typed at its prompt.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { BOARDS } from "../../../firmware/boards/index.ts";
import type { BenchEvent } from "../../../sim/board/events.ts";
import { writeLocally } from "../../../sim/bench/local-port.ts";
import { PtyCable } from "../../../sim/bench/pty.ts";
import { Realtime } from "../../../sim/bench/realtime.ts";
import { savedProgram } from "../../../sim/board/espruino/saved-program.ts";
import { storageModule } from "../../../sim/board/espruino/storage-module.ts";
import { createBench, type NewBenchOptions } from "../../../sim/hil/targets/rig.ts";
import { openRealPrompt } from "./real-prompt.ts";

export interface DeskOptions extends NewBenchOptions {
  /** Whether the prompt is the real interpreter's. */
  real?: boolean;
}

/** What the Linux build cannot do for a board. */
const CHIP_CALLS = /ESP32\.|process\.memory|(load|E\.reboot)\(\)/;

export async function openDesk({ real, ...options }: DeskOptions = {}) {
  const folder = mkdtempSync(join(tmpdir(), "stumbles-desk-"));
  const bench = createBench({ ...options, blank: true });
  const board = bench.prop;
  const spec = BOARDS[bench.board];
  const events: BenchEvent[] = [];
  bench.onEvent((event) => events.push(event));
  bench.step({ wait: 0 });
  const print = (text: string) => board.hostCable.fromBoard(text);
  const linux = real ? await openRealPrompt(spec, board.flash, print, folder) : undefined;

  function type(text: string) {
    if (linux && !CHIP_CALLS.test(text)) return linux.type(text);
    // That restarts the board, which the Linux build has to follow.
    if (text.includes("enableBLE(")) linux?.type("\x10reset()\n");
    linux?.returnFlash();
    writeLocally(bench, Buffer.from(text, "latin1"));
  }

  let partLine = "";
  function receive(bytes: Buffer) {
    if (bench.inspect().console !== spec.hostPort) return bench.writeSerial(bytes);
    // eslint-disable-next-line no-control-regex
    const lines = `${partLine}${bytes.toString("latin1")}`.split(/(?<=[\n\x03])/);
    partLine = ["\n", "\x03"].includes(lines.at(-1)!.at(-1)!) ? "" : lines.pop()!;
    for (const line of lines) {
      desk.starts.push(...(/(?:load|E\.reboot)\(\)/.exec(line) ?? []));
      type(desk.tamper(line));
    }
  }

  const pace = { speed: 10 };
  const realtime = new Realtime(bench, pace).start();
  const cable = new PtyCable(bench, realtime, join(folder, "tty"), receive);
  const desk = {
    path: cable.path,
    folder,
    bench,
    events,
    /** The calls that have started the saved program. */
    starts: [] as string[],
    /** How many times faster than the wall clock it runs. It may be changed at any time. */
    pace,
    /** The program that a power-on would start. */
    program() {
      linux?.returnFlash();
      return savedProgram(bench.board, board.flash);
    },
    /** Its writes are done at once. The board's own wait their turn, and a power cut undoes them. */
    storage() {
      linux?.returnFlash();
      const flashWriter: any = { write: (_cpu, address, bytes) => board.flash.set(address, bytes) };
      return storageModule({ ...board.espruino!.machine, flashWriter });
    },
    type,
    /** Sees, and may change, each line on its way to the prompt. */
    tamper: (line: string) => line,
    plug: () => cable.plug(),
    unplug: () => cable.unplug(),
    async close() {
      await cable.unplug();
      realtime.stop();
      bench.close();
      linux?.close();
      rmSync(folder, { recursive: true, maxRetries: 3 });
    },
    [Symbol.asyncDispose]: (): Promise<void> => desk.close(),
  };
  await desk.plug();
  return desk;
}

export type Desk = Awaited<ReturnType<typeof openDesk>>;
