// The FN-M16P datasheet, sections 3.1 to 3.5.
import { hex } from "../bytes.ts";

export const PLAYER_BAUD = 9600;

export const COMMAND = {
  playCopied: 0x03,
  volume: 0x06,
  reset: 0x0c,
  playInFolder: 0x0f,
  stop: 0x16,
  askStatus: 0x42,
  askVolume: 0x43,
} as const;

export const REPLY = {
  cardIn: 0x3a,
  cardOut: 0x3b,
  finished: 0x3d,
  ready: 0x3f,
  error: 0x40,
  ack: 0x41,
  cloneFinished: 0x4c,
} as const;

export const ERROR = { starting: 1, shortFrame: 3, checksum: 4, noFile: 6, card: 8 } as const;

export interface Frame {
  readonly bytes: readonly number[];
  readonly command: number;
  readonly wantsAck: boolean;
  readonly value: number;
  readonly sum: "right" | "wrong" | "none";
}

const HEAD = [0x7e, 0xff, 0x06];
const END = 0xef;

export function encodeFrame(command: number, value: number, ack = 0): number[] {
  const body = [...HEAD.slice(1), command, ack, value >> 8, value & 255];
  const sum = 0x10000 - body.reduce((total, byte) => total + byte);
  return [HEAD[0], ...body, sum >> 8, sum & 255, END];
}

/** Finds frames, with or without their sum, in a stream of bytes. */
export class FrameReader {
  private bytes: number[] = [];

  take(byte: number): Frame | undefined {
    const { bytes } = this;
    if (bytes.length < HEAD.length && byte !== HEAD[bytes.length]) {
      this.bytes = byte === HEAD[0] ? [byte] : [];
      return undefined;
    }
    bytes.push(byte);
    // No sum starts with EF, so the eighth byte tells the two lengths apart.
    const short = bytes.length === 8 && byte === END;
    if (!short && bytes.length < 10) return undefined;
    this.bytes = [];
    const [command, ack, high, low] = bytes.slice(HEAD.length);
    const value = (high << 8) | low;
    const right = encodeFrame(command, value, ack).every((due, index) => due === bytes[index]);
    const sum = short ? "none" : right ? "right" : "wrong";
    return { bytes, command, wantsAck: ack === 1, value, sum };
  }
}

const padded = (value: number, digits: number): string => String(value).padStart(digits, "0");

/** `askStatus` becomes "ask status". */
function nameIn(codes: Readonly<Record<string, number>>, code: number): string | undefined {
  const name = Object.keys(codes).find((key) => codes[key] === code);
  return name?.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
}

export function describeCommand({ command, value, sum }: Frame): string {
  if (sum === "wrong") return "wrong sum";
  if (command === COMMAND.playInFolder) {
    return `play /${padded(value >> 8, 2)}/${padded(value & 255, 3)}.mp3`;
  }
  const name = nameIn(COMMAND, command) ?? `command ${hex(command)}`;
  return value > 0 || command === COMMAND.volume ? `${name} ${value}` : name;
}

export function describeReply(code: number, value: number): string {
  if (code === REPLY.error) return `error: ${nameIn(ERROR, value)}`;
  return nameIn(REPLY, code) ?? `${nameIn(COMMAND, code)?.replace("ask ", "")} ${hex(value, 4)}`;
}
