// Makes every clip equally loud from the prop's speaker.
import { FRAME_MS, amplitudeOf, frameLevels, highPass, samplesIn } from "./samples.ts";
import type { Samples } from "./samples.ts";

/** A 40 mm speaker gives little below its resonance, so only what is above counts. */
const SPEAKER_HZ = 400;
/** Deeper sound would only use up the amplifier's range. */
const BASS_CUT_HZ = 250;

export const TARGET_DB = -20;
const CEILING_DB = -2.5;
/** A frame is in a pause, and no part of the level, if all near it are this far below the loudest. */
const PAUSE_DB = 25;
const NEAR_FRAMES = 100 / FRAME_MS;
const LIMITER_ATTACK_MS = 2;
const LIMITER_RELEASE_MS = 20;
const MAX_PASSES = 5;
const CLOSE_ENOUGH_DB = 0.1;

export function throughSpeaker(samples: Samples): Samples {
  return highPass(samples, SPEAKER_HZ, 4);
}

/** The mean power that the speaker gives, pauses apart. */
export function speakerLevelDb(samples: Samples): number {
  const levels = frameLevels(throughSpeaker(samples));
  const gate = Math.max(...levels) - PAUSE_DB;
  const isHeard = (_: number, i: number): boolean =>
    levels.slice(Math.max(0, i - NEAR_FRAMES), i + NEAR_FRAMES).some((db) => db >= gate);
  const powers = levels.filter(isHeard).map((db) => 10 ** (db / 10));
  return 10 * Math.log10(powers.reduce((sum, power) => sum + power, 0) / powers.length);
}

/** Turns the gain down smoothly around each peak that would pass the ceiling. */
function amplified(samples: Samples, gainDb: number): Samples {
  const [gain, ceiling] = [amplitudeOf(gainDb), amplitudeOf(CEILING_DB)];
  const gains = samples.map((sample) => Math.min(gain, ceiling / Math.abs(sample)));
  const attack = 1 + 1 / samplesIn(LIMITER_ATTACK_MS);
  const release = 1 + 1 / samplesIn(LIMITER_RELEASE_MS);
  for (let i = gains.length - 2; i >= 0; i--) gains[i] = Math.min(gains[i], gains[i + 1] * attack);
  for (let i = 1; i < gains.length; i++) gains[i] = Math.min(gains[i], gains[i - 1] * release);
  return samples.map((sample, i) => sample * gains[i]);
}

/** Limiting takes back some of the gain, so it takes a few passes to reach the target. */
export function leveled(samples: Samples): Samples {
  const source = highPass(samples, BASS_CUT_HZ, 2);
  let gainDb = TARGET_DB - speakerLevelDb(source);
  for (let pass = 1; ; pass++) {
    const sound = amplified(source, gainDb);
    const shortDb = TARGET_DB - speakerLevelDb(sound);
    if (shortDb < CLOSE_ENOUGH_DB || pass === MAX_PASSES) return sound;
    gainDb += shortDb;
  }
}
