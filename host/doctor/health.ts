// What a prop's status says about it, before any test.
import type { Wiring } from "../../firmware/boards/index.ts";
import type { Status } from "../../firmware/prop/messages.ts";
import { VERSION } from "../../firmware/prop/version.ts";
import { nameOwnPlacesIn } from "../crash/own-places.ts";
import { lacksFeaturesOf } from "../old-firmware.ts";
import { explainFault, rootFaults, type Finding } from "./parts.ts";

function otherVersion(version: string): Finding {
  const [age, fix] = lacksFeaturesOf(VERSION, { version })
    ? ["older", "Run `stumbles flash`. The settings and the wiring stay."]
    : ["newer", "Update simon-stumbles on this computer."];
  return { what: `The firmware is ${version}, ${age} than this ${VERSION}.`, fixes: [fix] };
}

export function explainStatus({ version, crash, faults }: Status, wiring: Wiring): Finding[] {
  const crashed = {
    what: `The firmware has crashed, and recovered: ${nameOwnPlacesIn(JSON.stringify(crash))}.`,
    fixes: ["Run `stumbles flash`. If it crashes again, report that message as a bug."],
  };
  return [
    ...(version === VERSION ? [] : [otherVersion(version)]),
    ...(crash ? [crashed] : []),
    ...rootFaults(faults).map((fault) => explainFault(fault, wiring)),
  ];
}

/** States that are no fault, but are often taken for one. */
export function remarks({ mode, phase, state }: Status, { outputs, inputs }: Wiring): string[] {
  const tabletop =
    `The prop is in tabletop mode: it drives neither ${outputs.solved.pin} (the lock) nor ` +
    `${outputs.strike.pin}, and forgets its game when unplugged. ` +
    "For a room, run `stumbles settings set mode room`.";
  const disabled =
    "The prop is disabled, so it is dark and silent. Either it was sent `disable`, " +
    `or ${inputs.disable} is joined to ground.`;
  return [
    ...(mode === "tabletop" ? [tabletop] : []),
    ...(phase === "disabled" ? [disabled] : []),
    ...(state === "locktest" ? ["A lock test is running. The self-test ends it."] : []),
    ...(state === "asleep" ? ["The prop is asleep, as nobody has used it. A press wakes it."] : []),
    ...(state === "menu" ? ["The prop's menu is open. It closes by itself."] : []),
  ];
}
