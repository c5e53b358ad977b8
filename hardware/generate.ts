// `npm run hardware`: rewrites hardware/generated and the docs' tables, or makes a case to size.
import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { Command, InvalidArgumentError, Option } from "commander";
import { blameFile } from "../support/user-file.ts";
import { caseFiles, type Files } from "./case/files.ts";
import { hoodStl } from "./case/hood.ts";
import { SIZE_OPTIONS, layoutFor, letteringFor, type Sizes } from "./case/layout.ts";
import { faceMarks } from "./case/marks.ts";
import { LANGUAGES, type Language } from "./language/messages.ts";
import { FOLDERS } from "./outputs.ts";
import { isCurrent, orderFiles } from "./pcb/order-files.ts";
import { PROJECTS, exportFolderOf } from "./pcb/projects.ts";
import { DOC_PAGES, dimensions, withTables } from "./tables.ts";
import { loadStories } from "./theme/load.ts";

type CaseOptions = Sizes & { theme?: string; language?: Language; hood?: true };

const GENERATED = join(import.meta.dirname, "generated");
const DOCS = join(import.meta.dirname, "..", "docs");

/** npm runs scripts from the project's root, and says here where the user was. */
const userPath = (path: string): string => resolve(process.env.INIT_CWD ?? "", path);

function millimeters([min, max]: readonly [number, number]): (text: string) => number {
  return (text) => {
    const length = /^\s*\d*\.?\d+\s*(mm)?\s*$/i.test(text) ? parseFloat(text) : NaN;
    if (length >= min && length <= max) return length;
    throw new InvalidArgumentError(`Give a length in mm, from ${min} to ${max}.`);
  };
}

async function write(folder: string, files: Files): Promise<void> {
  for (const [name, content] of Object.entries(files)) {
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), content);
  }
  console.log(`Wrote ${Object.keys(files).length} files to ${folder}`);
}

async function regenerate(allBoards: boolean): Promise<void> {
  // First, as the lists are made from the netlists.
  for (const name of PROJECTS) {
    const folder = exportFolderOf(name);
    if (allBoards || !isCurrent(name, folder)) await write(folder, orderFiles(name));
  }
  for (const [name, make] of Object.entries(FOLDERS))
    await write(join(GENERATED, name), await make());
  const pages: Files = {};
  for (const page of DOC_PAGES)
    pages[page] = await withTables(await readFile(join(DOCS, page), "utf8"));
  await write(DOCS, pages);
}

async function makeCase(
  { theme, language, hood, ...sizes }: CaseOptions,
  out: string,
): Promise<void> {
  const { story, files: own } = loadStories({ theme: theme && userPath(theme), language });
  const layout = layoutFor(
    sizes,
    letteringFor(story.language, story.theme?.lettering, story.theme?.button),
  );
  // Tried alone first, so that a refusal can name its line.
  if (own) blameFile(`${own.placeOf("lettering")}: lettering`, () => faceMarks(layout));
  const { files, tooLargeMm } = await caseFiles(layout);
  if (hood) files["hood.stl"] = hoodStl(layout);
  await write(out, files);
  for (const [name, size] of dimensions(layout)) console.log(`${name}: ${size}`);
  for (const [name, side] of Object.entries(tooLargeMm)) {
    // One from an earlier run would not fit the rest.
    await rm(join(out, name), { force: true });
    console.log(`Left out ${name}, which needs --bed ${side}. Laser-cut or drill it instead.`);
  }
}

const program = new Command("npm run hardware --")
  .description("Regenerate the build kit or, with --out, make a case of your own.")
  .addOption(new Option("--boards", "Export the KiCad projects even if current").conflicts("out"))
  .option("--out <folder>", "Where to write the case's files")
  .option("--hood", "Add the test fixture's sensor hood for this case")
  .option("--theme <folder>", "Letter the face as this theme says")
  .addOption(new Option("--language <code>", "The language of stumble's label").choices(LANGUAGES));
for (const [name, { meaning, range, initial }] of Object.entries(SIZE_OPTIONS)) {
  program.option(`--${name} <mm>`, meaning, millimeters(range), initial);
}

program.parse();
const { out, boards, ...options } = program.opts<CaseOptions & { out?: string; boards?: true }>();
const given = Object.keys(options).find((name) => program.getOptionValueSource(name) === "cli");
try {
  if (out) await makeCase(options, userPath(out));
  else if (given) throw new Error(`--${given} needs --out FOLDER, so that the standard files stay`);
  else await regenerate(boards ?? false);
} catch (error) {
  program.error(`error: ${(error as Error).message}`);
}
