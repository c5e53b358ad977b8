// `npm run voice [LANGUAGE...]`: makes the voice packs and durations.json. See docs/voice.md.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { LANGUAGES } from "../language/messages.ts";
import { PACK_CLIPS, scriptOf } from "../language/scripts.ts";
import { packPath } from "./clips.ts";
import { durationMs, encode } from "./ffmpeg.ts";
import { render } from "./render.ts";

const asked = process.argv.slice(2);
for (const language of LANGUAGES.filter((code) => asked.length === 0 || asked.includes(code))) {
  for (const clip of PACK_CLIPS) {
    const path = packPath(clip, language);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, encode(render(scriptOf(clip, language), language)));
  }
  console.log(`Made ${PACK_CLIPS.length} clips in ${language}.`);
}

// The virtual player takes as long as the English files do.
const lengths = PACK_CLIPS.map((clip) => [clip, durationMs(readFileSync(packPath(clip, "en")))]);
const json = JSON.stringify(Object.fromEntries(lengths), null, 2);
writeFileSync(new URL("durations.json", import.meta.url), `${json}\n`);
