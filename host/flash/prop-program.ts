// What an upload installs, and how it knows that it runs.
import type { BoardName } from "../../firmware/boards/index.ts";
import { VERSION } from "../../firmware/prop/version.ts";
import { readBundle } from "../../support/package-files.ts";
import type { SerialLink } from "../serial-link.ts";
import type { SettingValues } from "../settings/file.ts";
import { applySettings } from "../settings/prop.ts";

export interface Program {
  readonly title: string;
  /** Its text, with one byte in each character. */
  read(board: BoardName): string;
  /** Throws unless it runs. `firstLine` is its `boot` or `crash` line, or an uncaught error. */
  check(
    link: SerialLink,
    board: BoardName,
    firstLine: string | undefined,
    say: (line: string) => void,
  ): Promise<void>;
}

/** The prop's firmware, which is given these settings once it answers. */
export function propProgram(settings: SettingValues = {}): Program {
  return {
    title: `Simon Stumbles ${VERSION}`,
    read: readBundle,
    async check(link, board, firstLine, say) {
      const status = await link.greet();
      if (typeof status === "string") {
        const said = firstLine ? ` (it said: ${firstLine})` : "";
        throw new Error(
          `The program is saved, but does not answer \`status\`${said}. ` +
            "Unplug the board, plug it in again and run `stumbles doctor`.",
        );
      }
      if (status.version !== VERSION || status.board !== board) {
        throw new Error(
          `The board answers as ${status.board} ${status.version}, not ${board} ${VERSION}. ` +
            "Run `stumbles flash` again.",
        );
      }
      await applySettings(link, settings);
      if (Object.keys(settings).length > 0) say(`Stored ${Object.keys(settings).join(", ")}.`);
      if (status.faults.includes("storage")) {
        say("The prop reports damage to its saved settings or game. Check `stumbles settings`.");
      }
      const { name, mode, phase } = await link.status();
      say(`Done. ${name} answers \`status\`: ${phase}, in ${mode} mode.`);
    },
  };
}
