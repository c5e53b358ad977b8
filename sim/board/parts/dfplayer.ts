// A DFPlayer Mini, from the FN-M16P datasheet, with the card that `stumbles card` writes.
import { allClips, CLIP_FOLDER, type AnyClip } from "../../../firmware/prop/clips.ts";
import CLIP_MS from "../../../hardware/voice/durations.json" with { type: "json" };
import { hex } from "../bytes.ts";
import type { Alarm } from "../clock.ts";
import type { FaultName } from "../faults.ts";
import { Random, type Range } from "../random.ts";
import { crash, during, type World } from "../world.ts";
import { COMMAND, ERROR, REPLY, type Frame } from "./dfplayer-frames.ts";
import { FLOOD_GAP_MS, RESET_GAP_MS, timingOf } from "./dfplayer-timing.ts";
import type { PlayerCable } from "./player-cable.ts";

/** The clips that a card holds, and how many ms each plays for. */
export type Card = Readonly<Partial<Record<AnyClip, number>>>;

const CLIPS = allClips();
const MAX_VOLUME = 30;
const SD_CARD = 2;

export class DfPlayer {
  private powered = false;
  private state: "off" | "starting" | "ready" = "off";
  private volume = MAX_VOLUME;
  private playing: AnyClip | undefined;
  private endedByItself = false;
  /** The end of the start-up, or the start or end of a clip. */
  private next: Alarm | undefined;
  /** When the clip that was last asked for sounds, unless it is stopped. */
  private sounding: Range | undefined;
  /** A program that runs ahead of the clock has read BUSY as that clip would have it. */
  private isForeseen = false;
  private restarts = 0;
  private lastCommandMs = -Infinity;
  private readonly random: Random;
  /** Nothing says in which order a computer copies files, so this card has them backwards. */
  private readonly copyOrder: AnyClip[];

  constructor(
    private readonly world: World,
    private readonly cable: PlayerCable,
    private readonly card: Card = CLIP_MS,
  ) {
    const { faults } = world;
    const restart = (): void => this.restart();
    this.random = new Random(world.seed, "player");
    this.copyOrder = CLIPS.filter((clip) => clip in card).reverse();
    cable.toPlayer = (frame) => this.receive(frame);
    cable.busy.willBeDriven = (atMs) => {
      const [fromMs, untilMs] = this.sounding ?? [0, 0];
      const isPlaying = atMs >= fromMs && atMs < untilMs;
      this.isForeseen ||= isPlaying && !this.playing;
      return this.busyLevel(isPlaying);
    };
    faults.onChange("player-missing", restart);
    faults.onChange("player-resetting", (on) => on && restart());
    during(world, "player-resetting", () => this.random.within(RESET_GAP_MS), restart);
    faults.onChange(
      ["player-slow", "clone-no-ready"],
      () => this.state === "starting" && restart(),
    );
    faults.onChange(["clone-busy-high", "clone-busy-low"], () => this.driveBusy());
    faults.onChange("player-wedged", (on) => on && this.state === "ready" && this.stop());
    const complain = (): void =>
      void (this.state === "ready" && this.reply(REPLY.error, ERROR.shortFrame));
    during(world, "player-wedged", () => this.random.within(FLOOD_GAP_MS), complain);
    faults.onChange("card-missing", (out) => {
      if (this.state !== "ready") return;
      this.stop();
      this.reply(out ? REPLY.cardOut : REPLY.cardIn, SD_CARD);
    });
  }

  setPower(on: boolean): void {
    this.powered = on;
    this.restart();
  }

  private restart(): void {
    const { clock, faults } = this.world;
    this.state = this.powered && !faults.has("player-missing") ? "starting" : "off";
    if (this.state === "off") faults.spend("player-wedged");
    this.restarts++;
    this.stop();
    this.volume = MAX_VOLUME;
    if (this.state === "off") return;
    this.next = clock.after(this.random.within(timingOf(faults).start), () => {
      this.state = "ready";
      const quiet = faults.has("clone-no-ready") || faults.has("card-missing");
      if (!quiet) this.send(REPLY.ready, SD_CARD);
    });
  }

  private receive(frame: Frame): void {
    const { clock, faults } = this.world;
    const tooSoon = clock.nowMs - this.lastCommandMs < this.random.within(timingOf(faults).gap);
    this.lastCommandMs = clock.nowMs;
    if (this.state === "off" || tooSoon) return;
    if (this.state === "starting") return this.reply(REPLY.error, ERROR.starting);
    if (faults.has(frame.sum === "none" ? "clone-needs-checksum" : "clone-no-checksum")) {
      return this.reply(REPLY.error, ERROR.shortFrame);
    }
    if (frame.sum === "wrong") return this.reply(REPLY.error, ERROR.checksum);
    if (frame.command === COMMAND.reset) faults.spend("player-wedged");
    if (faults.has("player-wedged")) return;
    const dropsAck = faults.has("clone-drops-acks") && this.random.below(2) === 0;
    if (frame.wantsAck && !dropsAck) this.reply(REPLY.ack, 0, timingOf(faults).ack);
    this.obey(frame);
  }

  private obey({ command, value }: Frame): void {
    const device = this.world.faults.has("card-missing") ? 0 : SD_CARD;
    switch (command) {
      case COMMAND.playInFolder:
        return this.play(value >> 8 === CLIP_FOLDER ? CLIPS[(value & 255) - 1] : undefined);
      case COMMAND.playCopied:
        return this.play(this.copyOrder[value - 1]);
      case COMMAND.volume:
        this.volume = Math.min(value, MAX_VOLUME);
        return;
      case COMMAND.stop:
        return this.stop();
      case COMMAND.reset:
        return this.restart();
      case COMMAND.askStatus:
        return this.reply(command, (device << 8) | (this.playing ? 1 : 0));
      case COMMAND.askVolume:
        return this.reply(command, this.volume);
      default:
        return crash(this.world, `Misuse: the virtual player lacks the command ${hex(command)}`);
    }
  }

  private play(clip: AnyClip | undefined): void {
    const { clock, faults } = this.world;
    const { sound, interrupt = sound, afterEnd = sound } = timingOf(faults);
    const delayMs = this.random.within(
      this.playing ? interrupt : this.endedByItself ? afterEnd : sound,
    );
    this.stop();
    if (faults.has("card-missing")) return this.reply(REPLY.error, ERROR.card);
    const clipMs =
      clip && !faults.has(`clip-missing-${clip}` as FaultName) ? this.card[clip] : undefined;
    if (!clip || clipMs === undefined) return this.reply(REPLY.error, ERROR.noFile);
    this.next = clock.after(delayMs, () => {
      this.sound(clip);
      this.next = clock.after(clipMs, () => this.finish(clip));
    });
    this.sounding = [this.next.atMs, this.next.atMs + clipMs];
  }

  private finish(clip: AnyClip): void {
    const { faults } = this.world;
    this.sound(undefined);
    this.endedByItself = true;
    const code = faults.has("clone-no-checksum") ? REPLY.cloneFinished : REPLY.finished;
    const track = this.copyOrder.indexOf(clip) + 1;
    this.reply(code, track);
    if (faults.has("clone-double-finish")) this.reply(code, track);
  }

  private stop(): void {
    this.world.clock.cancel(this.next);
    // A level that was read must have its edges, or the program would wait for its end for ever.
    if (this.isForeseen) this.cable.busy.drive(this.busyLevel(true));
    this.sounding = undefined;
    this.endedByItself = false;
    this.sound(undefined);
  }

  private sound(clip: AnyClip | undefined): void {
    const { world, volume } = this;
    const t = world.clock.nowMs;
    if (clip !== this.playing) world.probe({ probe: "speaker", t, clip: clip ?? null, volume });
    if (clip && clip !== "silence" && volume > 0) world.emit({ event: "sound", t, clip });
    this.playing = clip;
    this.isForeseen = false;
    this.driveBusy();
  }

  private driveBusy(): void {
    this.cable.busy.drive(this.busyLevel(this.playing !== undefined));
  }

  private busyLevel(isPlaying: boolean): boolean | undefined {
    const { faults } = this.world;
    if (this.state === "off") return undefined;
    return faults.has("clone-busy-high") || (!isPlaying && !faults.has("clone-busy-low"));
  }

  private send(code: number, value: number): void {
    if (!this.world.faults.has("clone-no-replies")) this.cable.fromPlayer(code, value);
  }

  private reply(code: number, value: number, delay?: Range): void {
    const { clock, faults } = this.world;
    const { restarts } = this;
    clock.after(this.random.within(delay ?? timingOf(faults).reply), () => {
      if (restarts === this.restarts) this.send(code, value);
    });
  }
}
