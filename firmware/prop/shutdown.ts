// The ways in which the firmware stops: by command, or by a crash.
import type { BootParts, Parts } from "./parts.ts";
import type { Reporter } from "./reporter.ts";
import { isHeldOpen, lockAndSave, type Session } from "./session.ts";
import { saveCrash, saveProgress, type Store } from "./store.ts";

/** Time for a last line to leave, by serial or by radio. */
const REBOOT_DELAY_MS = 200;
/** Between the boots of a loop, Espruino has the port for this long, so an upload can get in. */
const RESCUE_MS = 10000;

/** What there is to stop. */
export interface Shutdown {
  readonly core: BootParts;
  readonly reporter: Reporter;
  // Each is set as soon as the boot has got that far, since a crash can come at any step.
  devices: Pick<Parts, "outputs" | "player"> | null;
  store: Store | null;
  owner: Session | null;
  isBooting: boolean;
}

/** Stops the firmware, and then gives the port to Espruino or reboots. */
export function stopByCommand(shutdown: Shutdown, owner: Session, forUpload: boolean): void {
  if (forUpload) lockAndSave(owner);
  else saveProgress(owner.store, owner.match);
  sayGoodbye(shutdown);
  halt(shutdown);
  if (forUpload) shutdown.core.host.handBack();
  else shutdown.core.system.reboot(REBOOT_DELAY_MS);
}

export function stopByCrash(shutdown: Shutdown, message: string): void {
  const store = shutdown.store;
  // The same crash again at boot is a loop, and is not left to wear out the flash.
  const isLoop = shutdown.isBooting && (!store || message === store.lastCrash);
  let isStored = false;

  function save(): void {
    if (!store || isLoop) return;
    isStored = saveCrash(store, message);
  }

  shutdown.reporter.emit(true, { type: "crash", message });
  // Nothing may stand in the way of the reboot, so each of these is only tried.
  [save, sayGoodbye, halt].forEach((step) => {
    try {
      step(shutdown);
    } catch (secondError) {
      // The first error is the one to report.
    }
  });
  // A crash at boot that could not be stored could not be known for a loop either.
  const needsRescue = shutdown.isBooting && !isStored;
  shutdown.core.system.reboot(needsRescue ? RESCUE_MS : REBOOT_DELAY_MS);
  if (needsRescue) shutdown.core.host.handBack();
}

function sayGoodbye(shutdown: Shutdown): void {
  const reporter = shutdown.reporter;
  reporter.flush();
  if (reporter.link) reporter.link.stop();
}

/** No more of the firmware runs. A pulse is ended now, because its timer never will. */
function halt(shutdown: Shutdown): void {
  shutdown.core.host.close();
  shutdown.core.system.halt();
  const devices = shutdown.devices;
  if (!devices) return;
  devices.outputs.strike(false);
  devices.outputs.solved(shutdown.owner !== null && isHeldOpen(shutdown.owner));
  devices.player.close();
}
