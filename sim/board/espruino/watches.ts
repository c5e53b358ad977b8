// setWatch: src/jswrap_io.c, and jshPinWatch and jshCanWatch in targets/*/jshardware.c.
import type { Line } from "../parts/pins.ts";
import { checkCallback, type Callback } from "./emitter.ts";
import type { Gpio } from "./gpio.ts";
import type { WiredCpu } from "./machine.ts";
import { nextId } from "./timers.ts";

const TIMESTAMP_BYTES = 4;
/** Past this, a callback is setting a new watch each time, and a real board would hang. */
const MAX_CALLS_PER_EDGE = 100;
const EDGES: Readonly<Record<string, number>> = { rising: 1, falling: -1, both: 0 };

interface Options {
  readonly repeat?: boolean;
  readonly edge?: string | number;
  readonly debounce?: number;
}

interface Watch {
  readonly id: number;
  readonly line: Line;
  readonly callback: Callback;
  readonly repeat: boolean;
  readonly edge: number;
  lastTime?: number;
}

export class Watches {
  private readonly list: Watch[] = [];
  private readonly pending = new Set<Line>();

  constructor(
    private readonly machine: WiredCpu,
    private readonly gpio: Gpio,
  ) {}

  readonly globals = {
    setWatch: (callback: Callback, pin: unknown, options: Options | boolean = false) =>
      this.add(
        callback,
        this.gpio.lineOf(pin),
        typeof options === "object" ? options : { repeat: options },
      ),
    clearWatch: (...ids: unknown[]): void => {
      if (ids.length === 0) return [...this.list].forEach((watch) => this.remove(watch));
      if (ids[0] === undefined) {
        throw new Error("clearWatch(undefined) not allowed. Use clearWatch() instead");
      }
      const watch = this.list.find(({ id }) => id === ids[0]);
      if (!watch) throw new Error(`Unknown Watch ${String(ids[0])}`);
      this.remove(watch);
    },
  };

  get count(): number {
    return this.list.length;
  }

  private add(callback: Callback, line: Line, options: Options): number | undefined {
    const { world, cpu } = this.machine;
    const { repeat = false, edge: askedEdge = 0, debounce } = options;
    const refusal = debounce ? "the virtual board lacks `debounce`" : this.refusal(line);
    if (refusal) return void cpu.misuse(`${line.name} cannot be watched: ${refusal}`);
    const edge = typeof askedEdge === "number" ? Math.sign(askedEdge) : EDGES[askedEdge];
    if (edge === undefined) {
      throw new TypeError("'edge' in setWatch should be 1, -1, 0, 'rising', 'falling' or 'both'");
    }
    checkCallback(callback);

    this.gpio.read(line);
    if (!this.isWatched(line)) {
      if (world.chip.family === "esp32") this.gpio.setMode(line, "input_pullup");
      cpu.effect(() => (line.onEdge = (level) => this.interrupt(line, level)));
    }
    const id = nextId(this.list);
    this.list.push({ id, line, callback, repeat, edge });
    return id;
  }

  private refusal({ name }: Line): string | undefined {
    const { sharesInterrupts, unwatchablePins } = this.machine.world.chip;
    if (unwatchablePins.includes(name)) return "Espruino keeps it for the flash memory";
    const rival = this.list.find(
      ({ line }) => sharesInterrupts && line.name !== name && line.name.slice(1) === name.slice(1),
    );
    return rival && `${rival.line.name} has its interrupt line`;
  }

  private isWatched(line: Line): boolean {
    return this.list.some((watch) => watch.line === line);
  }

  private remove(watch: Watch): void {
    const index = this.list.indexOf(watch);
    if (index >= 0) this.list.splice(index, 1);
    if (!this.isWatched(watch.line)) this.machine.cpu.effect(() => (watch.line.onEdge = undefined));
  }

  /**
   * No handler runs while the flash is erased: RM0368 3.5, and an ESP32's is not registered as in
   * IRAM. One bit remembers a pin's edges, and the handler then reads the level and the time.
   */
  private interrupt(line: Line, state: boolean): void {
    const { world, cpu, flashWriter } = this.machine;
    if (this.pending.has(line)) return;
    if (world.clock.nowMs >= flashWriter.erasingUntilMs) return this.stamp(line, state);
    this.pending.add(line);
    cpu.at(flashWriter.erasingUntilMs, () => {
      this.pending.delete(line);
      this.stamp(line, line.level);
    });
  }

  private stamp(line: Line, state: boolean): void {
    const { world, cpu, secondsAt } = this.machine;
    const time = secondsAt(world.clock.nowMs * cpu.clockRate);
    cpu.inputs.push(TIMESTAMP_BYTES, () => this.dispatch(line, state, time));
  }

  /** Like Espruino, this walks the live list, so a watch that a callback adds sees this edge. */
  private dispatch(line: Line, state: boolean, time: number): void {
    const seen = new Set<Watch>();
    const next = (): Watch | undefined =>
      this.list.find((watch) => watch.line === line && !seen.has(watch));
    for (let watch = next(); watch; watch = next()) {
      seen.add(watch);
      const { callback, edge, lastTime } = watch;
      watch.lastTime = time;
      if (edge !== 0 && edge > 0 !== state) continue;
      if (seen.size > MAX_CALLS_PER_EDGE) return this.machine.cpu.halt();
      this.machine.cpu.call(callback, { state, lastTime, time, pin: this.gpio.objectOf(line) });
      if (!watch.repeat) this.remove(watch);
    }
  }
}
