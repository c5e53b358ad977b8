// Has a speech recognizer listen to the English clips. It needs ffmpeg and pocketsphinx.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { PACK_CLIPS, scriptOf, type PackClip } from "../language/scripts.ts";
import { inScratchFolder } from "../scratch-folder.ts";
import { packPath } from "./clips.ts";

/** A clip that opens with a sound is left out: the recognizer would take the sound for words. */
const SPOKEN = PACK_CLIPS.filter((clip) => clip !== "silence" && !scriptOf(clip, "en").sound);
const wordsOf = (clip: PackClip): string =>
  scriptOf(clip, "en").words.toLowerCase().replace(/\W+/g, " ");

/** Whether pocketsphinx picks this clip's script from among all the English ones. */
function isRecognized(clip: PackClip): boolean {
  return inScratchFolder((folder) => {
    const run = (program: string, args: string[]): string =>
      execFileSync(program, args, { cwd: folder, encoding: "utf8" }).trim();
    const padded =
      "-v error -af volume=0.5,adelay=300,apad=pad_dur=0.3 -ar 16000 -f s16le clip.raw";
    run("ffmpeg", ["-i", packPath(clip, "en"), ...padded.split(" ")]);
    const grammar = `#JSGF V1.0; grammar clips; public <clip> = ${SPOKEN.map(wordsOf).join(" | ")};`;
    writeFileSync(join(folder, "clips.gram"), grammar);
    const args = "-infile clip.raw -jsgf clips.gram -dither yes -seed 1 -logfn log".split(" ");
    return run("pocketsphinx_continuous", args) === wordsOf(clip);
  });
}

const missed = SPOKEN.filter((clip) => !isRecognized(clip));
console.log(
  `English clips recognized: ${SPOKEN.length - missed.length} of ${SPOKEN.length}`,
  missed,
);
