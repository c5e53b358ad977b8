// Espruino's AT module (libs/js/AT.min.js in its source), from one start of the ESP8266 to its stop.
import type { Callback } from "../espruino/emitter.ts";
import type { WiredCpu } from "../espruino/machine.ts";
import { Transmitter } from "../espruino/serial.ts";
import { byteMs } from "../line-speeds.ts";
import { AtFirmware, DEFAULT_BAUD } from "./at-firmware.ts";

/** Gets each line of the answer, or nothing at the timeout. Returns a function to hear more. */
export type LineListener = (line?: string) => unknown;

/** What the Wifi module has registered. */
export interface Handlers {
  /** True for a line that is news, and so no answer to a command. */
  line(line: string): boolean;
  data(link: number, bytes: string): void;
  idle(): void;
}

/** The time to take in a byte, with the script that does so. It is fitted to the emulated chip. */
const READ_BYTE_MS = 0.26;
/** An assumption: just before the Wifi module would stop waiting. */
const CONNECT_TIMEOUT_MS = 9900;
const DATA_HEAD = /^\r?\n?\+IPD,(\d),[^:]*:/;

/** One command at a time. The rest wait. */
export class AtModule {
  /** `Wifi.at`. The Wifi module sends through it too, so a program can change how that waits. */
  readonly exports = {
    cmd: (command: string, timeoutMs: number, callback: Callback): void =>
      this.cmd(command, timeoutMs, this.asListener(callback)),
    isBusy: (): boolean => this.listener !== undefined,
  };
  hasPower = true;
  private readonly firmware: AtFirmware;
  private readonly transmitter: Transmitter;
  private readonly waiting: (() => void)[] = [];
  private listener: LineListener | undefined;
  private readAtMs = 0;
  /** How much of the last +IPD never came. The next bytes are taken for it, whatever they are. */
  private missing = { link: 0, bytes: 0 };

  constructor(
    private readonly machine: WiredCpu,
    private readonly handlers: Handlers,
  ) {
    const { cpu, world, lan } = machine;
    const at = (atMs: number, act: () => void): void =>
      void cpu.at(atMs, () => this.hasPower && act());
    // All that the chip says comes down one wire, so an answer waits behind a socket's data.
    const say = (text: string): void => {
      this.readAtMs = Math.max(this.readAtMs, world.clock.nowMs) + text.length * READ_BYTE_MS;
      at(this.readAtMs, () => cpu.queue(() => this.read(text)));
    };
    const lacks = (name: string): void => cpu.misuse(`the virtual radio lacks ${name}`);
    const after = (delayMs: number, act: () => void): void => at(world.clock.nowMs + delayMs, act);
    const hardware = { say, after, lacks, restart: () => lacks("AT+RST"), configureUart() {} };
    this.firmware = new AtFirmware({ ...hardware, connectTimeoutMs: CONNECT_TIMEOUT_MS }, lan);
    this.transmitter = new Transmitter(cpu, Infinity);
  }

  cmd(command: string, timeoutMs: number, firstListener: LineListener): void {
    const { cpu } = this.machine;
    if (this.listener) {
      return void this.waiting.push(() => this.cmd(command, timeoutMs, firstListener));
    }
    let isOver = false;
    const listen =
      (listener: LineListener): LineListener =>
      (line) => {
        this.listener = undefined;
        const next = listener(line);
        isOver = line === undefined || typeof next !== "function";
        if (!isOver) this.listener = listen(next as LineListener);
        if (!this.listener) (this.waiting.shift() ?? this.handlers.idle)();
      };
    this.listener = listen(firstListener);
    this.write(command);
    cpu.effectAt(
      cpu.nowMs + timeoutMs,
      () => isOver || cpu.queue(() => isOver || this.listener?.()),
    );
  }

  write(bytes: string): void {
    this.transmitter.send([bytes], byteMs(DEFAULT_BAUD), () => {
      if (this.hasPower) for (const character of bytes) this.firmware.receive(character);
    });
  }

  private read(said: string): void {
    const { missing, handlers } = this;
    const filler = said.slice(0, missing.bytes);
    const text = said.slice(filler.length);
    missing.bytes -= filler.length;
    if (filler) handlers.data(missing.link, filler);
    const [head, link] = DATA_HEAD.exec(text) ?? [];
    if (head) return this.readData(Number(link), text.slice(head.length));
    for (const line of text.split(/[\r\n]/))
      if (line && !handlers.line(line)) this.listener?.(line);
  }

  private readData(link: number, bytes: string): void {
    if (bytes.length > 2 && this.machine.world.faults.spend("radio-cut")) {
      // Small losses are the hardest to tell, so they come most often.
      const { random } = this.machine.lan;
      this.missing = { link, bytes: 1 + random.below(random.below(2) ? 2 : bytes.length - 1) };
    }
    this.handlers.data(link, bytes.slice(0, bytes.length - this.missing.bytes));
  }

  private asListener(callback: Callback): LineListener {
    return (line) => {
      const next = this.machine.cpu.call(callback, line);
      return typeof next === "function" && this.asListener(next as Callback);
    };
  }
}
