// Reads and checks a theme's folder. docs/themes.md has the format.
import { existsSync, readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { allClips, type AnyClip } from "../../firmware/prop/clips.ts";
import { LANGUAGES, type Language } from "../language/messages.ts";
import { findRecordings, isRecording, type Recordings } from "../voice/recordings.ts";
import type { Theme } from "./story.ts";
import { readEntries, refuse, type Entry } from "./theme-file.ts";

const THEME_FILE = "theme.yaml";
const MAX_PICTURE_MEGABYTES = 10;
const MAX_CAPTION_LETTERS = 1200;
const MAX_LETTERS = {
  title: 60,
  name: 40,
  language: 40,
  introduction: 1500,
  picture: 255,
  lettering: 61,
};

export type ThemeKey = keyof typeof MAX_LETTERS;

/** What stays on the host. */
export interface ThemeFiles {
  /** The file as it is. Show only what `decodePicture` makes of it. */
  readonly picture?: { readonly format: "png" | "jpeg"; readonly bytes: Buffer };
  readonly recordings: Recordings;
  /** The file and line of a key, for a refusal that only the manual or the case can make. */
  readonly placeOf: (key: ThemeKey | `captions.${AnyClip}`) => string;
}

/** In any letter case, so that a theme made on Windows works on Linux. */
function findIn(folder: string, name: string): string | undefined {
  const plain = (text: string): string => text.normalize().toLowerCase();
  const found = readdirSync(folder).find((other) => plain(other) === plain(name));
  return found && existsSync(join(folder, found)) ? join(folder, found) : undefined;
}

function checkEntry(key: string, { place, text }: Entry, recordings: Recordings): void {
  const clip = /^captions\.(.*)/s.exec(key)?.[1];
  if (clip === undefined && !Object.hasOwn(MAX_LETTERS, key)) {
    refuse(place, `"${key}" is not a key. Use ${Object.keys(MAX_LETTERS).join(", ")} or captions.`);
  }
  if (clip !== undefined && !recordings.has(clip as AnyClip)) {
    refuse(place, `this is a caption for "${clip}", but the clips folder has no such recording`);
  }
  const most = clip === undefined ? MAX_LETTERS[key as ThemeKey] : MAX_CAPTION_LETTERS;
  if (text === "") refuse(place, `${key} is empty`);
  if (text.length > most) refuse(place, `${key} is over the limit of ${most} characters`);
}

function readPicture(folder: string, { place, text }: Entry): ThemeFiles["picture"] {
  const path = findIn(folder, text.replace(/^\.[/\\]/, ""));
  if (!path || !statSync(path).isFile()) refuse(place, `there is no "${text}" beside this file`);
  if (statSync(path).size > MAX_PICTURE_MEGABYTES * 1e6) {
    refuse(place, `${text} is over the limit of ${MAX_PICTURE_MEGABYTES} MB`);
  }
  const bytes = readFileSync(path);
  const signature = bytes.toString("hex", 0, 3);
  if (signature === "89504e") return { format: "png", bytes };
  if (signature === "ffd8ff") return { format: "jpeg", bytes };
  return refuse(place, `${text} is not a PNG or JPEG picture`);
}

function readLanguage({ place, text }: Entry): Language {
  const language = LANGUAGES.find((code) => code === text.toLowerCase());
  return language ?? refuse(place, `language must be one of ${LANGUAGES.join(", ")}`);
}

const oneLine = (text: string): string => text.replace(/[ \t\n]+/g, " ").trim();

function readLettering({ place, text }: Entry): string[] {
  const lines = text.split(/\n\s*/).map(oneLine);
  if (lines.length > 2) refuse(place, "lettering has room for two lines");
  return text.toLowerCase() === "none" ? [] : lines;
}

/** Breaks at the space nearest to the middle. */
function inTwoLines(title: string): string[] {
  const offCenter = (at: number): number => Math.abs(at - title.length / 2);
  const spaces = [...title.matchAll(/ /g)].map(({ index }) => index);
  const [at] = spaces.sort((a, b) => offCenter(a) - offCenter(b));
  return at === undefined ? [title] : [title.slice(0, at), title.slice(at + 1)];
}

/** A refusal starts with the file, and with the line where there is one. */
export function loadTheme(folder: string): { theme: Theme; files: ThemeFiles } {
  const isFolder = statSync(folder, { throwIfNoEntry: false })?.isDirectory();
  const path = isFolder ? findIn(folder, THEME_FILE) : undefined;
  if (!path) refuse(folder, `a theme is a folder with a ${THEME_FILE} in it, and this is not`);

  const stray = readdirSync(folder).find(isRecording);
  if (stray) refuse(join(folder, stray), "belongs in the theme's clips folder");

  const entries = readEntries(path, "captions");
  const clipsFolder = findIn(folder, "clips");
  const recordings: Recordings = clipsFolder ? findRecordings(clipsFolder).recordings : new Map();
  for (const [key, entry] of entries) checkEntry(key, entry, recordings);

  const read = <Value>(key: string, parse: (entry: Entry) => Value): Value | undefined => {
    const entry = entries.get(key);
    return entry && parse(entry);
  };
  const line = (key: string): string | undefined => read(key, ({ text }) => oneLine(text));
  const title = line("title") ?? refuse(`${path}:1`, "a theme needs a title");
  const clips = allClips().filter((clip) => recordings.has(clip));
  const captioned = clips.filter((clip) => entries.has(`captions.${clip}`));
  return {
    theme: {
      title,
      name: line("name"),
      language: read("language", readLanguage),
      introduction: read("introduction", ({ text }) => text.split(/\n\s*\n/).map(oneLine)) ?? [],
      lettering: read("lettering", readLettering) ?? inTwoLines(title),
      clips,
      captions: Object.fromEntries(captioned.map((clip) => [clip, line(`captions.${clip}`)])),
    },
    files: {
      picture: read("picture", (entry) => readPicture(folder, entry)),
      recordings,
      placeOf: (key) => (entries.get(key) ?? entries.get("title"))?.place ?? path,
    },
  };
}
