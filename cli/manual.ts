import { Option } from "@commander-js/extra-typings";
import { writeFileSync } from "node:fs";
import { LEVELS, MAX_STAGES } from "../firmware/engine/index.ts";
import { gameSettings, type Settings } from "../firmware/prop/settings-table.ts";
import { settingsFromText } from "../firmware/prop/settings.ts";
import { renderManual } from "../hardware/manual/render.ts";
import { PAPERS } from "../hardware/paper.ts";
import { readSettings, withProp, readSettingsFile } from "../host/settings/prop.ts";
import { PORT_OPTION, choice, subcommand, wholeNumber } from "./options.ts";
import { THEME_OPTION, languageOption, readStory } from "./story-options.ts";

export const command = subcommand("manual")
  .description("Make the players' manual as a PDF to print.")
  .option("--usb", "follow the settings of the prop on USB: its mode, rules, limits and aids")
  .option(...PORT_OPTION)
  .addOption(
    new Option("--settings <file>", "follow a file from `stumbles settings export`").conflicts([
      "usb",
      "port",
    ]),
  )
  .addOption(languageOption())
  .option(...THEME_OPTION)
  .addOption(choice("--paper <size>", "the paper's size", PAPERS).default("a4"))
  .addOption(choice("--level <level>", "a level, in place of the prop's", LEVELS))
  .option("--stages <n>", "stages, in place of the prop's", wholeNumber("Give", 1, MAX_STAGES))
  .option("--out <file>", "where to write it", "simon-stumbles-manual.pdf");

const SHOWN = ["mode", "level", "stages", "strike-limit", "time-limit"] as const;

command.action(async (options) => {
  const { story, files } = readStory(options);
  const { usb, port, settings: file } = options;
  const own =
    file !== undefined
      ? readSettingsFile(file)
      : (usb || port) && (await withProp(port, readSettings));
  const stored = { ...settingsFromText(gameSettings, ""), ...own } as Settings;
  const { paper, out, level = stored.level, stages = stored.stages } = options;
  const settings = { ...stored, level, stages };
  const pdf = await renderManual({ paper, settings, story, files });
  try {
    writeFileSync(out, pdf);
  } catch (error) {
    const advice = "--out takes a file's name, in a folder that exists and that you may write to.";
    throw new Error(`${advice} (${(error as Error).message})`, { cause: error });
  }
  const shown = SHOWN.map((name) => `${name} ${settings[name]}`).join(", ");
  console.log(`Wrote ${out} (paper ${paper}, language ${story.language}, ${shown}).`);
  if (!own) console.log("For a room's manual, with its limits, add --usb or --settings.");
});
