// Stores the settings of an export on a prop, which may not be the one that it came from.
import type { Status } from "../../firmware/prop/messages.ts";
import type { Config } from "../flash/config.ts";
import type { Operator } from "../flash/upload.ts";
import type { SerialLink } from "../serial-link.ts";
import { forBoard, missingSecrets } from "./file.ts";
import { fittedTo, otherNameIn } from "./identity.ts";
import { applySettings } from "./prop.ts";

export async function storeExport(
  link: SerialLink,
  status: Status,
  { settings, source }: Config,
  { say, confirm }: Operator,
): Promise<void> {
  const other = otherNameIn(settings, status);
  const question =
    `These are the settings of ${other}, and this prop is ${status.name}. Two props in use ` +
    `must not share a name. Is this one replacing ${other}, and to take its name?`;
  const takesName = !other || (await confirm(question, "name"));
  if (!takesName) {
    say(`It keeps the name ${status.name}, and its login. To take the file's, add --yes.`);
  }
  const { usable, lacking } = forBoard(fittedTo(status, settings, takesName), status.board);
  await applySettings(link, usable);
  say(`Stored ${Object.keys(usable).length} settings from ${source}.`);
  if (lacking.length > 0) say(`Left out, as this board has no network: ${lacking.join(", ")}.`);
  for (const secret of missingSecrets(usable)) {
    say(`The file holds no ${secret}. To set it: stumbles settings set ${secret}`);
  }
}
