// A spare takes the place of another prop.
import { SETTINGS } from "../../firmware/prop/settings-table.ts";
import type { SerialLink } from "../../host/serial-link.ts";
import { checkSettings } from "../../host/settings/file.ts";
import { applySettings } from "../../host/settings/prop.ts";
import { clockRuns } from "../view.ts";
import { Problems } from "../advice.ts";
import type { SetupParts, StepParts } from "./job.ts";
import type { PropRecord } from "./records.ts";

/** The console can cut off only a prop that is on its own broker. */
function refuseUnlessRemovable({ venue, builtin }: SetupParts, { id, name }: PropRecord): void {
  const prop = venue.find(`@${id}`);
  if (!prop?.line || (builtin && !prop.line.usb)) return;
  throw new Problems({ what: `${name} is still online.`, fixes: ["Unplug it, and try again."] });
}

export async function checkReplaceable(parts: StepParts, old: PropRecord): Promise<void> {
  refuseUnlessRemovable(parts, old);
  const prop = parts.venue.find(`@${old.id}`);
  if (!prop?.line) return;
  const standing = clockRuns(prop.status) ? "online, and in a game" : "online";
  await parts.job.confirm(`${old.name} is still ${standing}. This cuts it off for good. Go on?`);
}

/** Revokes its login, drops its connection, and takes it off the page. Its record stays. */
export function revokeProp(parts: SetupParts, old: PropRecord): void {
  refuseUnlessRemovable(parts, old);
  parts.builtin?.logins.revoke(old.id);
  const prop = parts.venue.find(`@${old.id}`);
  if (prop?.line) prop.lost(prop.line);
  if (prop) parts.venue.forget(prop);
}

/** The old record goes last, so this can be cut anywhere and done again. */
export async function takeOver(parts: StepParts, link: SerialLink, old: PropRecord): Promise<void> {
  const { board, records, job } = parts;
  if (board.id === old.id) throw new Error(`This board is ${old.name} itself. Plug in the spare.`);
  // The WiFi step sees to the network.
  const kept = Object.entries(checkSettings(old.settings)).filter(([name]) => name in SETTINGS);
  const { mode, ...rest } = Object.fromEntries(kept);
  job.say(`Storing the settings of ${old.name}.`);
  revokeProp(parts, old);
  // The mode turns the outputs on, so it follows the lock's type.
  await applySettings(link, { ...rest, name: old.name, mode });
  // A game keeps the rules that it was dealt under.
  await link.ask("reset");
  await board.takeNote(link);
  records.remove(old.id);
  if (!old.settings["wifi-ssid"]) return;
  job.notes.push(
    parts.builtin
      ? "The old board's login is revoked. It still holds the WiFi password."
      : "The old board still holds its passwords. If it was stolen, change them on your broker and router.",
  );
}
