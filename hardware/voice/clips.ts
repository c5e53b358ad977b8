// The sound of each clip: a language's voice pack, with a user's recordings laid over it.
import { readFileSync, statSync } from "node:fs";
import { extname } from "node:path";
import { MAX_CLIP_MS, MAX_THEME_CLIP_MS, type AnyClip } from "../../firmware/prop/clips.ts";
import { packagePath } from "../../support/package-files.ts";
import type { Language } from "../language/messages.ts";
import { PACK_CLIPS, isThemeClip, type PackClip } from "../language/scripts.ts";
import { voiceIn } from "./channels.ts";
import { FFMPEG_MISSING, hasFfmpeg, decode, encode } from "./ffmpeg.ts";
import { TARGET_DB, leveled, speakerLevelDb } from "./level.ts";
import type { Recordings } from "./recordings.ts";
import { lengthMs, samplesIn } from "./samples.ts";
import { trimmed } from "./trim.ts";

/** Each clip as an MP3. */
export type ClipFiles = ReadonlyMap<AnyClip, Buffer>;

export function packPath(clip: PackClip, language: Language): string {
  return packagePath("hardware", "voice", "clips", language, `${clip}.mp3`);
}

const MAX_MEGABYTES = 200;
/** How much quiet a recording may have around its sound. */
const MAX_QUIET_MS = 60_000;
/** Anything fainter would be mostly hiss, once it is loud enough. */
const FAINTEST_DB = -62;
const LEVEL_TOLERANCE_DB = 2;
/** The encoder's delay, and the filling of its last frame. */
const MAX_PADDING_MS = 55;

function checkRecordingFile(path: string): void {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new Error("is not a file");
  if (stats.size === 0) throw new Error("is empty");
  if (stats.size > MAX_MEGABYTES * 1e6) throw new Error(`is over the limit of ${MAX_MEGABYTES} MB`);
}

/** Makes a clip of a user's recording, judged by its decoded sound. */
export function convertRecording(path: string, clip: AnyClip): Buffer {
  const maxMs = isThemeClip(clip) ? MAX_THEME_CLIP_MS : MAX_CLIP_MS;
  const tooLong = (seconds: string): Error =>
    new Error(`lasts ${seconds} s, and the limit for ${clip} is ${maxMs / 1000} s`);

  const mostMs = maxMs + MAX_QUIET_MS;
  const whole = voiceIn(decode(path, mostMs + 1000, 2));
  if (lengthMs(whole) > mostMs) throw tooLong(`over ${mostMs / 1000}`);
  const sound = trimmed(whole);
  if (sound.length === 0) throw new Error("holds no sound");
  if (lengthMs(sound) > maxMs) throw tooLong((lengthMs(sound) / 1000).toFixed(2));
  if (speakerLevelDb(sound) < FAINTEST_DB) throw new Error("is too faint, so record it closer");

  const loud = leveled(sound.subarray(0, samplesIn(maxMs - MAX_PADDING_MS)));
  if (speakerLevelDb(loud) < TARGET_DB - LEVEL_TOLERANCE_DB) {
    throw new Error("cannot be made loud enough on a small speaker: it is all bass or crackle");
  }
  return encode(loud);
}

/** Throws one error, with a line for each recording that `read` refuses. */
function overPack(
  language: Language,
  recordings: Recordings,
  read: (path: string, clip: AnyClip) => Buffer,
): ClipFiles {
  const clips = new Map<AnyClip, Buffer>(
    PACK_CLIPS.map((clip) => [clip, readFileSync(packPath(clip, language))]),
  );
  const problems: string[] = [];
  for (const [clip, path] of recordings) {
    try {
      checkRecordingFile(path);
      clips.set(clip, read(path, clip));
    } catch (error) {
      problems.push(`${path}: ${(error as Error).message}`);
    }
  }
  if (problems.length > 0) throw new Error(problems.join("\n"));
  return clips;
}

/** Every recording is trimmed, leveled and checked. */
export function cardClips(language: Language, recordings: Recordings): ClipFiles {
  if (recordings.size > 0 && !hasFfmpeg()) throw new Error(FFMPEG_MISSING);
  return overPack(language, recordings, convertRecording);
}

function readMp3(path: string): Buffer {
  if (extname(path).toLowerCase() === ".mp3") return readFileSync(path);
  throw new Error(`is not an MP3. ${FFMPEG_MISSING}`);
}

/** As on the card, but where there is no ffmpeg an MP3 is taken as it is. */
export function previewClips(language: Language, recordings: Recordings = new Map()): ClipFiles {
  const canConvert = recordings.size > 0 && hasFfmpeg();
  return overPack(language, recordings, canConvert ? convertRecording : readMp3);
}
