// Records what passes between a bundle and the board in Node, for the real interpreter to repeat.
import { PURE_UTILITIES, SourceWriter } from "../../sim/bench/interpreter/source.ts";
import type { HostFunction } from "../../sim/bench/interpreter/source.ts";
import { hostRuntime, type Globals, type Runtime } from "../../sim/board/runtime.ts";

/** One callback, or the boot. */
export interface Turn {
  /** Source for the callback and its arguments, or for a timer's id. */
  readonly call: string;
  readonly kind: "boot" | "timer" | "event";
  /** What the board's functions returned, in order, as source. */
  readonly results: string[];
  erases: boolean;
  /** Counting is slow, so the long and uneventful stretches are only repeated. */
  readonly isCounted: boolean;
}

/** How a function is stood in for: see `variables.ts`. */
export type Role = "plain" | "listens" | "watches" | "lights";

export class Recorder extends SourceWriter implements Runtime {
  readonly turns: Turn[] = [];
  readonly roles: Role[] = [];
  /** Source that makes every part, before the boot. */
  readonly definitions: string[] = [];
  bundle = "";
  isCounted = true;
  /** Set while the program runs, and not while the board answers it. */
  private turn: Turn | undefined;
  private callbacks = 0;
  private pins = 0;
  private readonly special = new Map<unknown, string>();
  private readonly roleOf = new Map<HostFunction, number>();

  boot(bundle: string, globals: Globals): void {
    if (this.turns.length > 0) throw new Error("The board rebooted during a recording");
    this.bundle = bundle;
    const { setTimeout, setInterval, clearTimeout, clearInterval, ...others } = globals;
    const module = (name: string): Record<string, unknown> =>
      (globals.require as (name: string) => Record<string, unknown>)(name);
    this.special.set(module("neopixel").write, "lights").set(globals.setWatch, "watches");
    this.special.set(module("Storage").read, "stored").set(module("Flash").erasePage, "erases");
    this.special.set(globals.Pin, "pin");
    // The replay counts with the interpreter's own `memory`.
    const { memory, ...process } = others.process as Record<string, unknown>;
    for (const part of [others, others.E, process]) this.overhear(part as object);
    this.definitions.push(this.install({ ...others, process }));
    const timers = {
      setTimeout: this.timed(setTimeout as HostFunction),
      setInterval: this.timed(setInterval as HostFunction),
      ...{ clearTimeout, clearInterval },
    };
    const recorded = { ...others, ...timers, process: { ...process, memory } };
    this.take("boot", "null", () => hostRuntime.boot(bundle, recorded));
  }

  stop(): void {}

  protected override writeFunction(value: HostFunction): string {
    return `standIn(${this.roleOf.get(value) ?? this.roles.push("plain") - 1})`;
  }

  protected override writePart(part: object): string {
    this.overhear(part);
    this.definitions.push(super.writePart(part));
    return this.write(part);
  }

  private take(kind: Turn["kind"], call: string, run: () => unknown): unknown {
    this.turn = { kind, call, results: [], erases: false, isCounted: this.isCounted };
    this.turns.push(this.turn);
    try {
      const returned = run();
      return typeof returned === "function" ? this.listening(returned as HostFunction) : returned;
    } finally {
      this.turn = undefined;
    }
  }

  private timed(start: HostFunction): HostFunction {
    return (callback, delayMs, ...args) => {
      const run = (): unknown => void (callback as HostFunction)(...args);
      const id: unknown = start(() => this.take("timer", `${id}`, run), delayMs);
      return id;
    };
  }

  private listening(callback: HostFunction): HostFunction {
    const name = `callbacks[${this.callbacks++}]`;
    return (...args) => {
      const call = `[${[name, ...args.map((arg) => this.write(arg))].join()}]`;
      return this.take("event", call, () => callback(...args));
    };
  }

  /** Changes a part in place, as the board knows its parts by identity. */
  private overhear(part: object): void {
    for (const [key, member] of Object.entries(Object.getOwnPropertyDescriptors(part))) {
      if (member.get) Object.defineProperty(part, key, { get: this.overheard(member.get) });
      else if (typeof member.value === "function" && !PURE_UTILITIES.includes(key)) {
        Object.defineProperty(part, key, { value: this.overheard(member.value) });
      }
    }
  }

  private overheard(original: HostFunction): HostFunction {
    const special = this.special.get(original);
    const id =
      this.roles.push(special === "lights" || special === "watches" ? special : "plain") - 1;
    const call = (...args: unknown[]): unknown => {
      const { turn } = this;
      if (!turn) return original(...args);
      this.turn = undefined;
      const result = original(...args.map((arg) => this.handedOver(arg, id)));
      if (special === "pin") this.notePin(result as object);
      const source = this.write(result);
      if (special === "stored" && result) turn.results.push(`stored(${source})`);
      else if (special !== "lights") turn.results.push(source);
      turn.erases ||= special === "erases";
      this.turn = turn;
      return result;
    };
    // Not an arrow, so that `new Pin` works.
    const wrapper = function (...args: unknown[]): unknown {
      return call(...args);
    };
    this.roleOf.set(wrapper, id);
    return wrapper;
  }

  private handedOver(arg: unknown, id: number): unknown {
    if (typeof arg !== "function") return arg;
    if (this.roles[id] === "plain") this.roles[id] = "listens";
    return this.listening(arg as HostFunction);
  }

  /** A pin becomes a real `Pin`, whose methods take the interpreter longer to find. */
  private notePin(pin: object): void {
    if (this.known.has(pin)) return;
    this.overhear(pin);
    this.known.set(pin, `pins[${this.pins++}]`);
  }
}
