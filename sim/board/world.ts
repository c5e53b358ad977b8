import type { BoardSpec, Chip, Wiring } from "../../firmware/boards/index.ts";
import type { Alarm, Clock } from "./clock.ts";
import type { BenchEvent, ProbeEvent } from "./events.ts";
import type { FaultName, Faults } from "./faults.ts";

/** What every part is handed. */
export interface World {
  readonly board: BoardSpec;
  readonly wiring: Wiring;
  readonly chip: Chip;
  readonly seed: number;
  readonly isInstant: boolean;
  readonly clock: Clock;
  readonly faults: Faults;
  emit(event: BenchEvent): void;
  probe(event: ProbeEvent): void;
  /** Where in the firmware's source an error was thrown, as words to follow its message. */
  placeOf?(error: unknown): string | undefined;
}

export function crash(world: World, what: string, error?: unknown): void {
  const message = what + (world.placeOf?.(error) ?? "");
  world.emit({ event: "crash", t: world.clock.nowMs, message });
}

/** Calls `strike` after each gap for as long as the fault is on. */
export function during(
  world: World,
  fault: FaultName,
  gapMs: () => number,
  strike: () => void,
): void {
  let next: Alarm | undefined;
  const plan = (): void => {
    next = world.clock.after(gapMs(), () => {
      plan();
      strike();
    });
  };
  world.faults.onChange(fault, (on) => (on ? plan() : world.clock.cancel(next)));
}
