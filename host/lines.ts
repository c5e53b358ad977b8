// The lines that pass between a prop and its host. Runs in a browser too.
import { REPLY_TYPES, type Reply, type StampedEvent } from "../firmware/prop/messages.ts";

export type PropLine = Reply | StampedEvent;

export function jsonOf(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The reply or event on a line. Anything else on the port, such as a banner, is neither. */
export function parseLine(line: string): PropLine | undefined {
  const message = jsonOf(line) as PropLine | null | undefined;
  return typeof message?.type === "string" ? message : undefined;
}

export function isReply(message: PropLine | undefined): message is Reply {
  return message !== undefined && REPLY_TYPES.includes(message.type);
}

/** As on the prop, each line that is not blank is a command, and gets one reply. */
export function commandsIn(text: string): string[] {
  return text.split(/[\r\n]/).filter((line) => line.trim() !== "");
}
