// What passes between the prop and a way to reach it other than its serial port.
import type { NetworkStep, StampedEvent, Status } from "./messages.ts";
import type { Prop } from "./prop.ts";
import { statusHalvesOf, type StatusHalves } from "./status.ts";

/** The owner's game, even in test mode. Any event that led to it is published first. */
export function statusForLink(prop: Prop): StatusHalves {
  prop.reporter.flush();
  return statusHalvesOf(prop, prop.sessions.owner);
}

/** No call may block or throw. */
export interface NetworkLink {
  /** Called for each event of the owner's game. */
  publish(event: StampedEvent): void;
  step(): NetworkStep;
  refusal(): Status["refusal"];
  rssi(): number | null;
  /** The firmware is about to give the board back to Espruino, or to reboot. */
  stop(): void;
}
