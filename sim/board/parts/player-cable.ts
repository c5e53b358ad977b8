import { byteMs } from "../line-speeds.ts";
import { Random, type Range } from "../random.ts";
import { during, type World } from "../world.ts";
import {
  describeCommand,
  describeReply,
  encodeFrame,
  FrameReader,
  PLAYER_BAUD,
  type Frame,
} from "./dfplayer-frames.ts";
import type { Line, Pins } from "./pins.ts";

const BYTE_MS = byteMs(PLAYER_BAUD);
const NOISE_GAP_MS: Range = [20, 400];

/** The three wires between the board and the player. */
export class PlayerCable {
  readonly busy: Line;
  toBoard: ((bytes: string) => void) | undefined;
  toPlayer: ((frame: Frame) => void) | undefined;
  private readonly reader = new FrameReader();
  private freeAtMs = 0;

  constructor(
    private readonly world: World,
    pins: Pins,
  ) {
    const { tx, rx, busy } = world.wiring.player;
    pins.wire(tx, "player-rx");
    pins.wire(rx, "player-tx");
    this.busy = pins.wire(busy, "busy");

    const random = new Random(world.seed, "player-noise");
    // Half of the noise looks like part of a frame, which is what troubles a parser.
    const stray = (): number =>
      random.pick([random.below(256), random.pick([0x7e, 0xff, 6, 0xef])]);
    const burst = (): void => {
      for (let left = random.below(4); left >= 0; left--) {
        this.toBoard?.(String.fromCharCode(stray()));
      }
    };
    during(world, "player-noise", () => random.within(NOISE_GAP_MS), burst);
  }

  /** A byte from the board has finished arriving. */
  fromBoard(byte: number): void {
    const frame = this.reader.take(byte);
    if (!frame) return;
    const { bytes } = frame;
    const t = Math.max(0, this.world.clock.nowMs - bytes.length * BYTE_MS);
    this.world.probe({ probe: "frame", t, to: "player", bytes, meaning: describeCommand(frame) });
    this.toPlayer?.(frame);
  }

  fromPlayer(code: number, value: number): void {
    const { clock } = this.world;
    const bytes = encodeFrame(code, value);
    const t = (this.freeAtMs = Math.max(this.freeAtMs, clock.nowMs));
    const meaning = describeReply(code, value);
    this.world.probe({ probe: "frame", t, to: "board", bytes, meaning });
    for (const byte of bytes) {
      clock.at((this.freeAtMs += BYTE_MS), () => this.toBoard?.(String.fromCharCode(byte)));
    }
  }
}
