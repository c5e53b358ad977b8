// Makes one channel of two. A plain sum would cancel a voice that is inverted on one side, and would
// add the hiss of an input that had no microphone.
import { throughSpeaker } from "./level.ts";
import { amplitudeOf, frameLevels, type Samples } from "./samples.ts";

/** A channel that swings this much less than the other holds no voice. */
const UNUSED_DB = -15;

/** How far the loudness strays from its mean. A voice swings, and even loud hiss or hum hardly. */
function swingOf(samples: Samples): number {
  const amplitudes = frameLevels(throughSpeaker(samples)).map(amplitudeOf);
  const mean = amplitudes.reduce((sum, amplitude) => sum + amplitude, 0) / amplitudes.length;
  return Math.sqrt(amplitudes.reduce((sum, amplitude) => sum + (amplitude - mean) ** 2, 0));
}

/** `stereo` has a left and a right sample in turn. The gain undoes ffmpeg's split of a mono file. */
export function voiceIn(stereo: Samples): Samples {
  const mix = (left: number, right: number): Samples =>
    new Float32Array(stereo.length / 2).map(
      (_, i) => (left * stereo[2 * i] + right * stereo[2 * i + 1]) * Math.SQRT1_2,
    );
  const [left, right] = [mix(1, 0), mix(0, 1)];
  const [leftSwing, rightSwing] = [swingOf(left), swingOf(right)];
  if (rightSwing < leftSwing * amplitudeOf(UNUSED_DB)) return left;
  if (leftSwing < rightSwing * amplitudeOf(UNUSED_DB)) return right;
  const [sum, difference] = [mix(1, 1), mix(1, -1)];
  return swingOf(difference) > swingOf(sum) ? difference : sum;
}
