// The loudspeaker: it plays whatever the virtual DFPlayer plays, from the files of the real card.
import { signal } from "@preact/signals";
import type { AnyClip } from "../../../../firmware/prop/clips.ts";
import { PACK_CLIPS } from "../../../../hardware/language/scripts.ts";
import type { Story } from "../../../../hardware/theme/story.ts";
import type { Card } from "../../../board/parts/dfplayer.ts";

const FULL_VOLUME = 30;

export class Speaker {
  readonly muted = signal(false);
  readonly problem = signal("");
  private readonly sounds = new Map<AnyClip, AudioBuffer>();
  private context?: AudioContext;
  private playing?: AudioBufferSourceNode;

  constructor() {
    this.muted.subscribe(() => this.stop());
    // A browser keeps a page silent until it is touched, and a phone may silence it again later.
    for (const gesture of ["pointerdown", "pointerup", "click", "keydown"]) {
      addEventListener(gesture, () => this.unlock(), { capture: true });
    }
  }

  /** Resolves to the length in ms of each clip that loaded. */
  async load({ language, theme }: Story): Promise<Card> {
    const decoder = new OfflineAudioContext(1, 1, 44100);
    const loadOne = async (clip: AnyClip): Promise<void> => {
      const response = await fetch(`clips/${language}/${clip}.mp3`);
      this.sounds.set(clip, await decoder.decodeAudioData(await response.arrayBuffer()));
    };
    const clips = [...new Set([...PACK_CLIPS, ...(theme?.clips ?? [])])];
    await Promise.allSettled(clips.map(loadOne));
    const [missing, ...others] = clips.filter((clip) => !this.sounds.has(clip));
    if (missing) {
      const more = others.length > 0 ? ` and ${others.length} more` : "";
      this.problem.value = `The clip “${missing}”${more} did not load.`;
    }
    return Object.fromEntries(
      [...this.sounds].map(([clip, { duration }]) => [clip, Math.round(duration * 1000)]),
    );
  }

  play(clip: AnyClip, volume: number): void {
    this.stop();
    const { context } = this;
    if (!context || this.muted.value) return;
    this.playing = new AudioBufferSourceNode(context, { buffer: this.sounds.get(clip) });
    this.playing
      .connect(new GainNode(context, { gain: volume / FULL_VOLUME }))
      .connect(context.destination);
    this.playing.start();
  }

  stop(): void {
    this.playing?.stop();
    this.playing = undefined;
  }

  private unlock(): void {
    this.context ??= new AudioContext();
    if (this.context.state !== "running") void this.context.resume();
  }
}
