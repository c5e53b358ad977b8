// A bench's USB cable as a pseudo-terminal, which any program can open as a serial port. Node
// cannot make one, so socat does.
import { spawn, type ChildProcessWithoutNullStreams } from "node:child_process";
import { once } from "node:events";
import { existsSync, lstatSync, rmSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import type { Bench } from "./bench.ts";
import { writeLocally } from "./local-port.ts";
import type { Realtime } from "./realtime.ts";

const LOOK_EVERY_MS = 5;

export class PtyCable {
  private socat: ChildProcessWithoutNullStreams | undefined;

  /** `path` becomes a link to the terminal. `write` takes what is written to it. */
  constructor(
    bench: Bench,
    private readonly realtime: Realtime,
    readonly path: string,
    private readonly write = (bytes: Buffer): void => writeLocally(bench, bytes),
  ) {
    bench.onSerial((bytes) => this.socat?.stdin.write(bytes));
  }

  async plug(): Promise<void> {
    const { path, realtime } = this;
    // socat would replace a file, and reads these characters as more options.
    if (lstatSync(path, { throwIfNoEntry: false })) throw new Error(`${path} is already there`);
    const link = path.replace(/[^\w/.-]/g, "\\$&");
    // Whoever can write to the terminal can run code at the prompt, so only its owner may.
    const socat = spawn("socat", [`PTY,link=${link},raw,echo=0,mode=600`, "STDIO"]);
    await once(socat, "spawn").catch((cause: unknown) => {
      const cure = "`apt install socat` or `brew install socat`";
      throw new Error(`A pseudo-terminal needs socat: ${cure}`, { cause });
    });
    let complaint = "";
    socat.stderr.on("data", (text) => (complaint += text));
    // Bytes on their way when the cable is pulled are lost, as on a real one.
    socat.stdin.on("error", () => {});
    socat.stdout.on("data", (bytes: Buffer) => {
      realtime.catchUp();
      if (this.socat === socat) this.write(bytes);
    });
    this.socat = socat;
    realtime.step({ repair: "usb-unplugged" });
    while (!existsSync(path)) {
      if (socat.exitCode !== null) throw new Error(`Cannot make ${path}: ${complaint.trim()}`);
      await sleep(LOOK_EVERY_MS);
    }
  }

  /** The port vanishes, and the board keeps its power. */
  async unplug(): Promise<void> {
    const { socat } = this;
    if (!socat) return;
    this.socat = undefined;
    this.realtime.step({ fault: "usb-unplugged" });
    const isEnding = socat.kill("SIGKILL");
    // At once, since the other end may notice, and plug in again, before socat's exit is told.
    rmSync(this.path, { force: true });
    if (isEnding) await once(socat, "exit");
  }
}
