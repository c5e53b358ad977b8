import type { BenchEvent } from "../board/events.ts";

export type { BenchEvent, Lights, ProbeEvent } from "../board/events.ts";

/** One kind of event: `EventOf<"leds">`. */
export type EventOf<Kind extends BenchEvent["event"]> = Extract<BenchEvent, { event: Kind }>;

/** The last line that `stumbles bench` writes for each step. */
export type StepEnd = { event: "done"; t: number } | { event: "error"; message: string };
