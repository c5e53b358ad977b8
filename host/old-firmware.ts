// Older firmware. 0.1.0 is recognised so that it can be updated, and for nothing else.
import type { Status } from "../firmware/prop/messages.ts";

/** Its status has no `id`, nor any other field that came later. */
export function needsUpdate(status: Status): boolean {
  return !status.id;
}

/** Whether the prop's firmware came before `version`, such as "0.3.0". */
export function lacksFeaturesOf(version: string, status: { version: string }): boolean {
  return status.version.localeCompare(version, "en", { numeric: true }) < 0;
}
