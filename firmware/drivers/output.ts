import type { OutputLine } from "../runtime/devices.ts";
import { pinTimer } from "./pin-timer.ts";

/** By pin, the `getTime` at which the hardware timer last was to change it. */
export const pinTimerDueAtS: Record<string, number> = {};

/** Drops the end of an earlier pulse. True if that was still to come. */
function forgetPulse(pin: Pin, timer: PinTimer): boolean {
  return timer.list().some((task) => {
    if (!task.pins || task.pins[0] !== pin) return false;
    // Espruino 2v29 frees a task's slot, of which there are 16, only at the second removal.
    timer.remove(task.id);
    timer.remove(task.id);
    return true;
  });
}

/** The output starts inactive, with no glitch. */
export function openOutput(pin: Pin, activeHigh: boolean): OutputLine {
  // Writing to a pin with no set mode makes it an output first, at whatever level it had.
  pinMode(pin, "input");
  pin.write(!activeHigh);
  pinMode(pin, "output");
  return (on, forMs) => {
    // A removed task's interrupt would still come, so a pulse that is cut short has it at once.
    const time = pinTimer && forgetPulse(pin, pinTimer) && !on ? 1 : forMs;
    if (time && pinTimer) pinTimer.add({ type: "SET", pin, value: activeHigh ? 0 : 1, time });
    pin.write(on === activeHigh);
    if (time) pinTimerDueAtS[String(pin)] = getTime() + time / 1000;
  };
}
