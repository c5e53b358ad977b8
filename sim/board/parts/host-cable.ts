import { REPLY_TYPES } from "../../../firmware/prop/messages.ts";
import { SAFE_CHUNK_BYTES } from "../../../firmware/runtime/serial-marks.ts";
import { toByteString } from "../bytes.ts";
import type { Alarm } from "../clock.ts";
import { BRIDGE_BAUD, byteMs, USB_PACKET_BYTES } from "../line-speeds.ts";
import { Random, type Range } from "../random.ts";
import { during, type World } from "../world.ts";

/** Espruino takes a burst from the bridge in reads of this size: targets/esp32/jshardwareUart.c. */
const BRIDGE_READ_BYTES = 256;
const NOISE_GAP_MS: Range = [50, 950];
const FLOOD_GAP_MS = 5;
const RETRY_MS = 1;
/** How long a board that cannot be seen into is given to read whole lines, or a part of one. */
const READ_MS = { lines: 250, part: 20 };

/** The cable to the computer, and the computer's end of it. */
export class HostCable {
  /** Returns false when the board has no room. Unset while the board is not running. */
  toBoard: ((bytes: string) => boolean) | undefined;
  toHost: ((bytes: string) => void) | undefined;
  /** What the program has yet to read. The virtual Espruino tells. For a chip it is a guess. */
  unreadBytes = (): number => (this.world.clock.nowMs < this.readByMs ? this.unansweredBytes : 0);
  readonly isUsb: boolean;
  private powered = false;
  private unsent: { bytes: string; readonly isPaced: boolean }[] = [];
  private sending: Alarm | undefined;
  private unansweredBytes = 0;
  private readByMs = 0;
  private line = "";

  constructor(private readonly world: World) {
    this.isUsb = world.board.hostPort === "USB";
    const random = new Random(world.seed, "host-noise");
    const noise = (): void =>
      this.send(toByteString(Array.from({ length: 1 + random.below(8) }, () => random.below(256))));
    during(world, "serial-noise", () => random.within(NOISE_GAP_MS), noise);
    // Like any program, the flood waits while its own buffer is full.
    const flood = (): void => void (this.unsent.length === 0 && this.sendLines("status\n"));
    during(world, "serial-flood", () => FLOOD_GAP_MS, flood);
    world.faults.onChange("usb-unplugged", () => this.forget());
  }

  get pluggedIn(): boolean {
    return !this.world.faults.has("usb-unplugged");
  }

  get reading(): boolean {
    return this.pluggedIn && !this.world.faults.has("host-not-reading");
  }

  setPower(on: boolean): void {
    this.powered = on;
    this.forget();
  }

  /** A chip's own USB port vanishes in a reset, and the host starts afresh with the new one. */
  noteReset(): void {
    if (this.isUsb) this.line = "";
  }

  /** Unless it is paced, it goes as fast as the cable does, so Espruino may lose some. */
  send(bytes: string, isPaced = false): void {
    if (!this.powered || !this.pluggedIn || bytes === "") return;
    const last = this.unsent.at(-1);
    if (last?.isPaced === isPaced) last.bytes += bytes;
    else this.unsent.push({ bytes, isPaced });
    if (!this.sending) this.sendPacket();
  }

  /** From a host that never sends what Espruino would lose. */
  sendLines(bytes: string): void {
    this.send(bytes, true);
  }

  fromBoard(bytes: string): void {
    this.toHost?.(bytes);
    const lines = (this.line + bytes).split("\n");
    this.line = lines.pop() as string;
    for (const line of lines) {
      if (REPLY_TYPES.some((type) => line.startsWith(`{"type":"${type}"`))) this.readByMs = 0;
      const t = this.world.clock.nowMs;
      this.world.emit({ event: "serial", t, line: line.replace(/\r$/, "") });
    }
  }

  private forget(): void {
    this.world.clock.cancel(this.sending);
    this.sending = undefined;
    this.unsent = [];
    this.line = "";
  }

  /** A paced packet is whole lines, or so short a part of one that it cannot look cut. */
  private nextPacket(): string {
    const [{ bytes, isPaced }] = this.unsent;
    if (!isPaced) return bytes.slice(0, this.isUsb ? USB_PACKET_BYTES : BRIDGE_READ_BYTES);
    return bytes.slice(0, bytes.lastIndexOf("\n", USB_PACKET_BYTES - 1) + 1 || SAFE_CHUNK_BYTES);
  }

  private sendPacket(): void {
    const { clock } = this.world;
    const [first] = this.unsent;
    const packet = this.nextPacket();
    let awaited: HostCable["toBoard"];
    const arrive = (): void => {
      this.sending = undefined;
      // The board that these lines were waiting for has restarted.
      if (awaited && awaited !== this.toBoard) return void (this.unsent = []);
      const unread = this.toBoard ? this.unreadBytes() : 0;
      const mustWait = first.isPaced && unread > 0 && unread + packet.length > SAFE_CHUNK_BYTES;
      if (mustWait) awaited = this.toBoard;
      // USB tries again until there is room. A UART cannot, and loses the bytes.
      if (mustWait || (!this.toBoard?.(packet) && this.isUsb)) {
        this.sending = clock.after(RETRY_MS, arrive);
        return;
      }
      this.unansweredBytes = unread + packet.length;
      this.readByMs = clock.nowMs + (packet.endsWith("\n") ? READ_MS.lines : READ_MS.part);
      first.bytes = first.bytes.slice(packet.length);
      if (first.bytes === "") this.unsent.shift();
      if (this.unsent.length > 0) this.sendPacket();
    };
    const takesMs = packet.length * (this.isUsb ? 1 / USB_PACKET_BYTES : byteMs(BRIDGE_BAUD));
    this.sending = clock.after(takesMs, arrive);
  }
}
