// Lines on their way to a prop. Espruino can drop input that arrives while other input is unread,
// so only one chunk is ever on its way: the next waits until the prop has shown that it read it.
import type { Reply } from "../firmware/prop/messages.ts";
import { MAX_CHUNK_BYTES, PIECE_END } from "../firmware/runtime/serial-marks.ts";

export interface Question {
  resolve(reply: Reply): void;
  reject(error: Error): void;
}

export class LineQueue {
  /** The first is being sent, or waits for its reply. */
  private readonly lines: { unsent: Buffer; question?: Question }[] = [];
  private onAllSent: (() => void) | undefined;

  constructor(private readonly write: (bytes: Buffer) => void) {}

  get hasUnsent(): boolean {
    return Boolean(this.lines.at(-1)?.unsent.length);
  }

  add(line: string, question?: Question): void {
    if (this.lines.push({ unsent: Buffer.from(`${line}\n`), question }) === 1) this.sendPiece();
  }

  sendPiece(): void {
    const [line] = this.lines;
    if (!line?.unsent.length) return;
    const isLast = line.unsent.length <= MAX_CHUNK_BYTES;
    const piece = isLast ? line.unsent : line.unsent.subarray(0, MAX_CHUNK_BYTES - 1);
    line.unsent = line.unsent.subarray(piece.length);
    this.write(isLast ? piece : Buffer.concat([piece, Buffer.from(PIECE_END)]));
    if (!this.hasUnsent) this.onAllSent?.();
  }

  takeReply(reply: Reply): void {
    // A line that has not wholly left cannot have been answered.
    if (this.lines[0]?.unsent.length !== 0) return;
    this.lines.shift()?.question?.resolve(reply);
    this.sendPiece();
  }

  /** Resolves when the last line has left, or after `limitMs`. */
  allSent(limitMs: number): Promise<void> {
    return new Promise((resolve) => {
      this.onAllSent = resolve;
      setTimeout(resolve, limitMs).unref();
    });
  }

  abandon(why: Error): void {
    for (const { question } of this.lines.splice(0)) question?.reject(why);
    this.onAllSent?.();
  }
}
