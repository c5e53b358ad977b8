// Decoding and encoding, by the ffmpeg that the user has installed.
import { spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { SAMPLE_HZ, type Samples } from "./samples.ts";

/** MPEG-1 layer III at 44.1 kHz and a constant bit rate is the plainest MP3 there is. */
const KILOBITS_PER_SECOND = 64;
const TIMEOUT_MS = 60_000;
const FLOATS = `-f f32le -ar ${SAMPLE_HZ}`;
const RAW = `${FLOATS} -ac 1`;

/** No playlists, which would have ffmpeg open whatever they name. */
const CONTAINERS = "mp3,wav,w64,mov,aac,ogg,flac,aiff,asf,matroska,caf,amr";

export const FFMPEG_MISSING =
  "Your own recordings need ffmpeg, which is not installed. Install it with " +
  "`sudo apt install ffmpeg`, `brew install ffmpeg` or `winget install ffmpeg`.";

export function hasFfmpeg(): boolean {
  return spawnSync("ffmpeg", ["-version"], { timeout: TIMEOUT_MS }).status === 0;
}

function ffmpeg(args: string[], complaint: string, input?: Samples): Buffer {
  const options = { input, maxBuffer: Infinity, timeout: TIMEOUT_MS };
  const { status, stdout, stderr, error } = spawnSync("ffmpeg", ["-v", "error", ...args], options);
  if (status === 0) return stdout;
  const lastLine = stderr?.toString().trim().split("\n").at(-1) || error?.message;
  throw new Error(`${complaint} (ffmpeg: ${lastLine?.replace(/^file:.*: /, "")})`);
}

function samplesOf(bytes: Buffer): Samples {
  return new Float32Array(new Uint8Array(bytes).buffer);
}

/** The start of a file's sound, whatever its name and its header claim. Channels take turns. */
export function decode(path: string, maxMs: number, channels = 1): Samples {
  const input = ["-nostdin", "-format_whitelist", CONTAINERS, "-i", `file:${resolve(path)}`];
  const output = `-vn -t ${maxMs / 1000} ${FLOATS} -ac ${channels} -`.split(" ");
  return samplesOf(ffmpeg([...input, ...output], "cannot be read as sound"));
}

export function filtered(samples: Samples, filters: string): Samples {
  const args = `${RAW} -i - -af ${filters} ${RAW} -`.split(" ");
  return samplesOf(ffmpeg(args, "cannot be filtered", samples));
}

/** With no tags, and no info frame, which a player would sound as 26 ms more of silence. */
export function encode(samples: Samples): Buffer {
  const mp3 = `-c:a libmp3lame -b:a ${KILOBITS_PER_SECOND}k -write_xing 0 -id3v2_version 0 -f mp3`;
  return ffmpeg(`${RAW} -i - ${mp3} -`.split(" "), "cannot be encoded as MP3", samples);
}

/** For a file that `encode` made. */
export function durationMs(mp3: Buffer): number {
  return Math.round((mp3.length * 8) / KILOBITS_PER_SECOND);
}
