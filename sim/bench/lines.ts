import { parseLine, type PropLine } from "../../host/lines.ts";
import type { BenchEvent } from "../board/events.ts";

export * from "../../host/lines.ts";

/** One kind of line: `LineOf<"press">`. */
export type LineOf<Type> = Extract<PropLine, { type: Type }>;

export function messageOf(event: BenchEvent | { event: "step" | "lost" }): PropLine | undefined {
  return event.event === "serial" ? parseLine(event.line) : undefined;
}

/** Nothing outside a chip sees an exception, so there the firmware's own line stands for it. */
export function withCrash(event: BenchEvent): BenchEvent[] {
  const line = messageOf(event);
  if (line?.type !== "crash") return [event];
  return [{ event: "crash", t: event.t, message: line.message }, event];
}

/** The replies and events that the prop wrote during a step. */
export function messagesIn(events: readonly BenchEvent[]): PropLine[] {
  return events.flatMap((event) => messageOf(event) ?? []);
}
