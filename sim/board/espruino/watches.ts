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

export interface Watch {
  readonly id: number;
  readonly line: Line;
  readonly callback: Callback;
  readonly repeat: boolean;
  readonly edge: number;
  lastTime?: number;
}

/** `setWatch` and `clearWatch`, which keep the watches in `list`. */
export function watchCalls(
  { world, cpu, flashWriter }: WiredCpu,
  gpio: Gpio,
  list: Watch[],
): object {
  const pending = new Set<Line>();
  const isWatched = (line: Line): boolean => list.some((watch) => watch.line === line);

  function setWatch(
    callback: Callback,
    pin: unknown,
    asked: Options | boolean = false,
  ): number | undefined {
    const line = gpio.lineOf(pin);
    const options: Options = typeof asked === "object" ? asked : { repeat: asked };
    const { repeat = false, edge: askedEdge = 0, debounce } = options;
    const refusal = debounce ? "the virtual board lacks `debounce`" : refusalOf(line);
    if (refusal) return void cpu.misuse(`${line.name} cannot be watched: ${refusal}`);
    const edge = typeof askedEdge === "number" ? Math.sign(askedEdge) : EDGES[askedEdge];
    if (edge === undefined) {
      throw new TypeError("'edge' in setWatch should be 1, -1, 0, 'rising', 'falling' or 'both'");
    }
    checkCallback(callback);

    gpio.read(line);
    if (!isWatched(line)) {
      if (world.chip.family === "esp32") gpio.setMode(line, "input_pullup");
      cpu.effect(() => (line.onEdge = (level) => interrupt(line, level)));
    }
    const id = nextId(list);
    list.push({ id, line, callback, repeat, edge });
    return id;
  }

  function clearWatch(...ids: unknown[]): void {
    if (ids.length === 0) return [...list].forEach(remove);
    if (ids[0] === undefined) {
      throw new Error("clearWatch(undefined) not allowed. Use clearWatch() instead");
    }
    const watch = list.find(({ id }) => id === ids[0]);
    if (!watch) throw new Error(`Unknown Watch ${String(ids[0])}`);
    remove(watch);
  }

  function refusalOf({ name }: Line): string | undefined {
    const { sharesInterrupts, unwatchablePins } = world.chip;
    if (unwatchablePins.includes(name)) return "Espruino keeps it for the flash memory";
    const rival = list.find(
      ({ line }) => sharesInterrupts && line.name !== name && line.name.slice(1) === name.slice(1),
    );
    return rival && `${rival.line.name} has its interrupt line`;
  }

  function remove(watch: Watch): void {
    if (list.includes(watch)) list.splice(list.indexOf(watch), 1);
    if (!isWatched(watch.line)) cpu.effect(() => (watch.line.onEdge = undefined));
  }

  /**
   * No handler runs while the flash is erased: RM0368 3.5, and an ESP32's is not registered as in
   * IRAM. One bit remembers a pin's edges, and the handler then reads the level and the time.
   */
  function interrupt(line: Line, state: boolean): void {
    if (pending.has(line)) return;
    if (world.clock.nowMs >= flashWriter.erasingUntilMs) return stamp(line, state);
    pending.add(line);
    cpu.at(flashWriter.erasingUntilMs, () => {
      pending.delete(line);
      stamp(line, line.level);
    });
  }

  function stamp(line: Line, state: boolean): void {
    const time = cpu.secondsAt(world.clock.nowMs);
    cpu.inputs.push(TIMESTAMP_BYTES, () => dispatch(line, state, time));
  }

  /** Like Espruino, this walks the live list, so a watch that a callback adds sees this edge. */
  function dispatch(line: Line, state: boolean, time: number): void {
    const seen = new Set<Watch>();
    const next = (): Watch | undefined =>
      list.find((watch) => watch.line === line && !seen.has(watch));
    for (let watch = next(); watch; watch = next()) {
      seen.add(watch);
      const { callback, edge, lastTime } = watch;
      watch.lastTime = time;
      if (edge !== 0 && edge > 0 !== state) continue;
      if (seen.size > MAX_CALLS_PER_EDGE) return cpu.halt();
      cpu.call(callback, { state, lastTime, time, pin: gpio.objectOf(line) });
      if (!watch.repeat) remove(watch);
    }
  }

  return { setWatch, clearWatch };
}
