// Tells the replies to the user's commands from those to the page's own questions.
import { signal } from "@preact/signals";
import type { EventOf } from "../../../board/events.ts";
import { commandsIn, isReply, messageOf } from "../../../bench/lines.ts";
import { QUESTIONS } from "../prop/reports.ts";

export interface Exchange {
  readonly command: string;
  readonly reply?: string;
  readonly isRefusal?: boolean;
}

export class Conversation {
  readonly last = signal<Exchange | undefined>(undefined);
  /** The commands of the user's last action that have had no reply. Older ones are given up. */
  private awaited: string[] = [];
  private sentAtMs = 0;
  private openQuestions = 0;

  noteSent(text: string, t: number, isQuestion = false): void {
    if (isQuestion) return void this.openQuestions++;
    if (t > this.sentAtMs) this.awaited = [];
    this.sentAtMs = t;
    for (const command of commandsIn(text)) {
      this.awaited.push(command);
      this.last.value = { command };
    }
  }

  /** What was sent before a power cut is never answered. */
  forget(): void {
    this.awaited = [];
    this.openQuestions = 0;
  }

  /** Takes each line from the prop. False for the answer to a question. */
  isForUser(event: EventOf<"serial">): boolean {
    const message = messageOf(event);
    if (!isReply(message)) return true;
    const isRefusal = message.type === "error";
    const isAnswer = QUESTIONS.some((question) => question === message.type);
    const [command] = this.awaited;
    if (command && (!isAnswer || command.toLowerCase().includes(message.type))) {
      this.awaited.shift();
      const reply = isRefusal ? message.message : event.line;
      if (this.awaited.length === 0) this.last.value = { command, reply, isRefusal };
      return true;
    }
    if (this.openQuestions === 0 || !(isAnswer || isRefusal)) return true;
    this.openQuestions--;
    return false;
  }
}
