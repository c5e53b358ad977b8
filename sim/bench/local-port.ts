// The one way to a virtual board's prompt, which runs any JavaScript with this process's rights.
// Steps never get there, since they also come from pages, scenarios and recordings.
import { toByteString } from "../board/bytes.ts";
import type { Espruino } from "../board/espruino/espruino.ts";
import { promptGlobals } from "../board/espruino/prompt-globals.ts";
import type { Bench } from "./bench.ts";
import { openPrompt } from "./prompt.ts";

/** Each lasts until its Espruino restarts. */
const prompts = new WeakMap<Espruino, (text: string) => void>();

/** Bytes from a program on this computer: for the prompt if it has the port, or else the cable. */
export function writeLocally(bench: Bench, bytes: Uint8Array): void {
  const board = bench.prop;
  const espruino = board?.espruino;
  const port = espruino?.ports.console;
  if (!espruino || port?.name !== board.world.board.hostPort) return bench.writeSerial(bytes);
  if (!board.hostCable.pluggedIn) return;

  const { print } = port.object as { print(text: string): void };
  const type = prompts.get(espruino) ?? openPrompt(promptGlobals(espruino), print);
  prompts.set(espruino, type);
  board.mayBeBlank = true;
  const { cpu } = espruino.machine;
  cpu.queue(() => cpu.call(() => type(toByteString(bytes))));
}
