// setWatch: src/jswrap_io.c, and jshPinWatch and jshCanWatch in targets/*/jshardware.c.
import type { Line } from "../parts/pins.ts";
import { checkCallback, type Callback } from "./emitter.ts";
import type { Gpio } from "./gpio.ts";
import type { WiredCpu } from "./machine.ts";
import { nextId } from "./timers.ts";

const TIMESTAMP_BYTES = 4;
/** Past this, a callback is setting a new watch each time, and a real board would hang. */
const MAX_CALLS_PER_EDGE = 100;

type Options = Readonly<Record<string, unknown>>;

interface Watch {
  readonly id: number;
  readonly line: Line;
  readonly callback: Callback;
  lastTime?: number;
}

export class Watches {
  readonly all = new Set<Watch>();
  private readonly pending = new Set<Line>();

  constructor(
    private readonly machine: WiredCpu,
    private readonly gpio: Gpio,
  ) {}

  readonly globals = {
    setWatch: (callback: Callback, pin: unknown, options = {}) =>
      this.add(callback, this.gpio.lineOf(pin), options),
    clearWatch: (...ids: unknown[]): void => {
      if (ids.length === 0) return this.all.forEach((watch) => this.remove(watch));
      if (ids[0] === undefined) {
        throw new Error("clearWatch(undefined) not allowed. Use clearWatch() instead");
      }
      const watch = [...this.all].find(({ id }) => id === ids[0]);
      if (!watch) throw new Error(`Unknown Watch ${String(ids[0])}`);
      this.remove(watch);
    },
  };

  private add(callback: Callback, line: Line, options: Options): number | undefined {
    const { world, cpu } = this.machine;
    const refusal = this.refusal(line, options);
    if (refusal) return void cpu.misuse(`${line.name} cannot be watched: ${refusal}`);
    checkCallback(callback);

    this.gpio.read(line);
    if (world.chip.family === "esp32") this.gpio.setMode(line, "input_pullup");
    cpu.effect(() => (line.onEdge = (level) => this.interrupt(line, level)));
    const id = nextId([...this.all]);
    this.all.add({ id, line, callback });
    return id;
  }

  private refusal(
    { name }: Line,
    { repeat, edge = "both", ...others }: Options,
  ): string | undefined {
    const { sharesInterrupts, unwatchablePins } = this.machine.world.chip;
    if (!repeat || edge !== "both" || Object.keys(others).length > 0) {
      return 'the virtual board has only the options `{ repeat: true, edge: "both" }`';
    }
    if (unwatchablePins.includes(name)) return "Espruino keeps it for the flash memory";
    const watched = [...this.all].map(({ line }) => line.name);
    if (watched.includes(name)) return "the virtual board has only one watch for each pin";
    const rival = watched.find((other) => sharesInterrupts && other.slice(1) === name.slice(1));
    return rival && `${rival} has its interrupt line`;
  }

  private remove(watch: Watch): void {
    this.all.delete(watch);
    this.machine.cpu.effect(() => (watch.line.onEdge = undefined));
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
    let calls = 0;
    for (const watch of this.all) {
      if (watch.line !== line) continue;
      if (++calls > MAX_CALLS_PER_EDGE) return this.machine.cpu.halt();
      const { callback, lastTime } = watch;
      watch.lastTime = time;
      this.machine.cpu.call(callback, { state, lastTime, time, pin: this.gpio.objectOf(line) });
    }
  }
}
