import { Bench, type BenchOptions } from "../../../sim/bench/bench.ts";
import type { BenchEvent, EventOf, ProbeEvent } from "../../../sim/board/events.ts";
import type { Step } from "../../../sim/bench/steps.ts";
import { hostRuntime } from "../../../sim/board/runtime.ts";

/** A board that runs a few lines of JavaScript, in no time, which report with `note(value)`. */
export function rig(program: string, options: Partial<BenchOptions> = {}) {
  const notes: any[] = [];
  const note = (value: unknown) => void notes.push(value);
  const bench = new Bench({
    board: "pico",
    bundle: program || ";",
    instant: true,
    runtime: {
      boot: (bundle, globals) => hostRuntime.boot(bundle, { ...globals, note }),
      stop: hostRuntime.stop,
    },
    ...options,
  });
  const events: BenchEvent[] = [];
  const probes: ProbeEvent[] = [];
  bench.onEvent((event) => events.push(event));
  bench.onProbe((probe) => probes.push(probe));

  const self = {
    bench,
    notes,
    events,
    /** A number is a wait. */
    run(...steps: (Step | number)[]) {
      for (const step of steps) bench.step(typeof step === "number" ? { wait: step } : step);
      return self;
    },
    all: <Kind extends BenchEvent["event"]>(kind: Kind) =>
      events.filter((event): event is EventOf<Kind> => event.event === kind),
    probed: <Kind extends ProbeEvent["probe"]>(kind: Kind) =>
      probes.filter((probe): probe is Extract<ProbeEvent, { probe: Kind }> => probe.probe === kind),
    crashes: () => self.all("crash").map(({ message }) => message),
    lines: () => self.all("serial").map(({ line }) => line),
  };
  return self.run(0);
}

/** Defines `ms()`, the time since this boot, and `msOf(seconds)`. */
export const STOPWATCH = `
  const zero = getTime();
  const msOf = (seconds) => Math.round((seconds - zero) * 1e6) / 1e3;
  const ms = () => msOf(getTime());`;

export const OWN_USB = "E.setConsole(null, { force: true });";
