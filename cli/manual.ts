import { Option, type Command } from "commander";
import { writeFileSync } from "node:fs";
import { LEVELS, MAX_STAGES, type Level } from "../firmware/engine/index.ts";
import { gameSettings, type Settings } from "../firmware/prop/settings-table.ts";
import { settingsFromText } from "../firmware/prop/settings.ts";
import type { Edition } from "../hardware/manual/edition.ts";
import { renderManual } from "../hardware/manual/render.ts";
import { PAPERS } from "../hardware/paper.ts";
import type { SettingValues } from "../host/settings/file.ts";
import { readSettings, withProp, readSettingsFile } from "../host/settings/prop.ts";
import { PORT_OPTION, choice, wholeNumber } from "./options.ts";
import { languageOption, readStory, themeOption, type StoryOptions } from "./story-options.ts";

interface ManualOptions extends StoryOptions {
  paper: Edition["paper"];
  usb?: boolean;
  port?: string;
  settings?: string;
  level?: Level;
  stages?: number;
  out: string;
}

const SHOWN = ["mode", "level", "stages", "strike-limit", "time-limit"] as const;

async function storedSettings({ usb, port, settings }: ManualOptions): Promise<SettingValues> {
  if (settings !== undefined) return readSettingsFile(settings);
  return usb || port ? withProp(port, readSettings) : {};
}

async function manual(options: ManualOptions): Promise<void> {
  const { story, files } = readStory(options);
  const stored = {
    ...settingsFromText(gameSettings, ""),
    ...(await storedSettings(options)),
  } as Settings;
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
  if (!options.usb && !options.port && !options.settings) {
    console.log("For a room's manual, with its limits, add --usb or --settings.");
  }
}

export function register(program: Command): void {
  const file = new Option("--settings <file>", "follow a file from `stumbles settings export`");
  program
    .command("manual")
    .description("Make the players' manual as a PDF to print.")
    .option("--usb", "follow the settings of the prop on USB: its mode, rules, limits and aids")
    .option(...PORT_OPTION)
    .addOption(file.conflicts(["usb", "port"]))
    .addOption(languageOption())
    .addOption(themeOption())
    .addOption(choice("--paper <size>", "the paper's size", PAPERS).default("a4"))
    .addOption(choice("--level <level>", "a level, in place of the prop's", LEVELS))
    .option("--stages <n>", "stages, in place of the prop's", wholeNumber("Give", 1, MAX_STAGES))
    .option("--out <file>", "where to write it", "simon-stumbles-manual.pdf")
    .action(manual);
}
