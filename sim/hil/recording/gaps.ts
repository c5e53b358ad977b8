// Where a recording lacks some of the prop's lines.
import type { FaultName } from "../../board/faults.ts";
import type { Entry, Recording } from "./format.ts";
import { flawIn } from "./game-lines.ts";

/** The bench's faults under which the prop's lines are lost. */
const CABLE_FAULTS: readonly FaultName[] = ["usb-unplugged", "host-not-reading"];

export const MAY_LACK_LINES = "A line that never reached this file could cause that too.";

/** Not every loss leaves a trace, except in a bench's undamaged recording. */
export function mayLackLines({ source, warnings }: Recording): boolean {
  return source !== "bench" || warnings !== undefined;
}

/** Whether lines may be missing from here on. */
export function isGap(entry: Entry): boolean {
  if (entry.event === "step")
    return "fault" in entry.step && CABLE_FAULTS.includes(entry.step.fault);
  return entry.event === "lost" || (entry.event === "serial" && flawIn(entry.line) !== undefined);
}

/** A line that was on its way when the gap began says nothing of how things stand at its end. */
export function endsGap(entry: Entry): boolean {
  return (
    entry.event === "step" && "repair" in entry.step && CABLE_FAULTS.includes(entry.step.repair)
  );
}
