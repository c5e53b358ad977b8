// Reading and storing the settings of a prop on a serial port.
import type { Wiring } from "../../firmware/boards/index.ts";
import type { Status } from "../../firmware/prop/messages.ts";
import { blameFile, readUserFile } from "../../support/user-file.ts";
import { nameOwnPlacesIn } from "../crash/own-places.ts";
import { connect, type SerialLink } from "../serial-link.ts";
import { setLine, valuesOfReply, parseSettingsFile, type SettingValues } from "./file.ts";

/** A test run that was cut short leaves default settings in place of the owner's for a while. */
export async function leaveTestMode(link: SerialLink, status: Status): Promise<Status> {
  if (!status.testing) return status;
  await link.ask("test off");
  return link.status();
}

export async function withProp<Result>(
  port: string | undefined,
  use: (link: SerialLink, status: Status) => Promise<Result>,
): Promise<Result> {
  const { link, status } = await connect(port).catch((error: Error) => {
    throw Object.assign(error, { message: nameOwnPlacesIn(error.message) });
  });
  try {
    return await use(link, await leaveTestMode(link, status));
  } finally {
    await link.close();
  }
}

export function readSettingsFile(path: string): SettingValues {
  const text = readUserFile(path);
  return blameFile(path, () => parseSettingsFile(text));
}

export async function readSettings(link: SerialLink): Promise<SettingValues> {
  const reply = await link.ask("settings");
  if (reply.type !== "settings") throw new Error("The prop did not give its settings. Try again.");
  return valuesOfReply(reply);
}

/** Undefined if the firmware is too old to say. */
export async function askWiring(link: SerialLink): Promise<Wiring | undefined> {
  const reply = await link.ask("wiring");
  return reply.type === "wiring" ? (reply.wiring as Wiring) : undefined;
}

export async function applySettings(link: SerialLink, values: SettingValues): Promise<void> {
  const lines = Object.entries(values).map(([name, value]) => [name, setLine(name, value)]);
  const stored: string[] = [];
  for (const [name, line] of lines) {
    const reply = await link.ask(line);
    if (reply.type === "error") {
      const sofar = stored.length > 0 ? `Only these were stored: ${stored.join(", ")}.` : "";
      throw new Error(`The prop refused ${name}: ${reply.message}. ${sofar}`.trim());
    }
    stored.push(name);
  }
}
