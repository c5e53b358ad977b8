// Lines on their way to a prop. Espruino can drop input that arrives while other input is unread,
// so only one chunk is ever on its way: the next waits until the prop has shown that it read it.
import { usages, wordsOf } from "../firmware/prop/command-line.ts";
import type { Reply } from "../firmware/prop/messages.ts";
import { MAX_CHUNK_BYTES, PIECE_END } from "../firmware/runtime/serial-marks.ts";

export interface Question {
  resolve(reply: Reply): void;
  reject(error: Error): void;
}

/** Whether it refuses what another program wrote to the port, such as a modem probe's `AT`. */
function isStray(reply: Reply, line: string): boolean {
  const word = reply.type === "error" && /^there is no command "([^]*)"/.exec(reply.message);
  const words = wordsOf(line.toLowerCase());
  const isCommand = Object.hasOwn(usages(), words[words[0] === "if" ? 2 : 0]);
  return Boolean(word && isCommand && !words.includes(word[1]));
}

export class LineQueue {
  /** The first is being sent, or waits for its reply. */
  private readonly lines: { text: string; unsent: Buffer; question?: Question }[] = [];

  constructor(private readonly write: (bytes: Buffer) => void) {}

  get hasUnsent(): boolean {
    return Boolean(this.lines.at(-1)?.unsent.length);
  }

  add(text: string, question?: Question): void {
    // The first line end parts it from any noise that has come since the last line.
    const unsent = Buffer.from(`\n${text}\n`);
    if (this.lines.push({ text, unsent, question }) === 1) this.sendPiece();
  }

  sendPiece(): void {
    const [line] = this.lines;
    if (!line?.unsent.length) return;
    const isLast = line.unsent.length <= MAX_CHUNK_BYTES;
    const piece = isLast ? line.unsent : line.unsent.subarray(0, MAX_CHUNK_BYTES - 1);
    line.unsent = line.unsent.subarray(piece.length);
    this.write(isLast ? piece : Buffer.concat([piece, Buffer.from(PIECE_END)]));
  }

  takeReply(reply: Reply): void {
    // A line that has not wholly left cannot have been answered.
    if (this.lines[0]?.unsent.length !== 0 || isStray(reply, this.lines[0].text)) return;
    this.lines.shift()?.question?.resolve(reply);
    this.sendPiece();
  }

  abandon(why: Error): void {
    for (const { question } of this.lines.splice(0)) question?.reject(why);
  }
}
