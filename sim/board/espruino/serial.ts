// What every Serial object shares: src/jswrap_serial.c and src/jswrap_stream.c.
import { toByteString, type Data } from "../bytes.ts";
import type { Cpu } from "./cpu.ts";
import { Emitter, type Callback } from "./emitter.ts";

/** Kept for a listener that has not come yet. */
const STREAM_BUFFER_BYTES = 512;

export interface SetupOptions {
  readonly tx?: unknown;
  readonly rx?: unknown;
}

export interface Driver {
  readonly setup?: (baud: number, options: SetupOptions) => void;
  transmit(bytes: string): void;
  readonly isConnected?: () => boolean;
}

export class Serial {
  /** The console takes its port's input for the REPL. */
  isConsole = false;
  /** What the program sees. */
  readonly object: object;
  private readonly emitter = new Emitter();
  private unheard = "";

  constructor(
    private readonly cpu: Cpu,
    readonly name: string,
    driver: Driver,
  ) {
    this.object = {
      ...this.emitter.methods,
      on: (event: string, listener: Callback) => {
        this.emitter.methods.on(event, listener);
        if (event !== "data" || this.unheard === "") return;
        const { unheard } = this;
        this.unheard = "";
        cpu.emit(this.emitter, "data", unheard);
      },
      setup: (baud = 9600, options: SetupOptions = {}) => driver.setup?.(baud, options),
      ...(driver.isConnected && { isConnected: driver.isConnected }),
      write: (...data: Data[]) => driver.transmit(toByteString(data)),
      print: (text: unknown) => driver.transmit(String(text)),
      println: (text: unknown) => driver.transmit(`${String(text)}\r\n`),
    };
  }

  /** Takes the input that has waited its turn in the queue. */
  readonly deliver = (bytes: string): void => {
    if (this.isConsole) return;
    if (this.emitter.listeners("data").length > 0) this.cpu.emit(this.emitter, "data", bytes);
    else this.unheard = (this.unheard + bytes).slice(0, STREAM_BUFFER_BYTES);
  };
}

/** A port's transmitter, with a buffer in front of it. */
export class Transmitter {
  private freeAtMs = 0;

  constructor(
    private readonly cpu: Cpu,
    private readonly bufferBytes: number,
  ) {}

  /** Each piece arrives with its last byte. Blocks until the rest fits in the buffer. */
  send(pieces: Iterable<string>, byteMs: number, arrive: (piece: string) => void): void {
    const { cpu } = this;
    this.freeAtMs = Math.max(this.freeAtMs, cpu.nowMs);
    for (const piece of pieces) {
      cpu.effectAt((this.freeAtMs += piece.length * byteMs), () => arrive(piece));
    }
    cpu.block(Math.max(0, this.freeAtMs - cpu.nowMs - this.bufferBytes * byteMs));
  }
}
