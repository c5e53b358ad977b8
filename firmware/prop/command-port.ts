// Takes a line from the serial port or the broker, and gives it its one reply.
import type { InboxLine } from "../runtime/inbox.ts";
import { nowMs } from "../runtime/time.ts";
import { parseLine, type Command } from "./command-line.ts";
import type { Reply } from "./messages.ts";
import type { Prop } from "./prop.ts";
import { numberIn, oneOf, refuse } from "./words.ts";

const MAX_NUMBER = 4294967295;

function orError<Value>(attempt: () => Value): Value | Reply {
  try {
    return attempt();
  } catch (refusal) {
    if (typeof refusal !== "string") throw refusal;
    return { type: "error", message: refusal };
  }
}

export function takeLine(
  prop: Prop,
  line: InboxLine,
  isRemote: boolean,
  onReply: (reply: Reply) => void,
  isStale?: () => boolean,
): void {
  const parsed = orError(() => parseLine(line, isRemote));
  if (!parsed) return;
  const atMs = nowMs();
  // Running in the next turn keeps each callback short. An error waits too, to stay in order.
  setTimeout(() => {
    prop.reporter.flush();
    if (isStale && isStale()) return;
    if ("type" in parsed) return onReply(parsed);
    const reply = orError(() => prop.dispatch({ kind: "command", command: parsed, atMs }) as Reply);
    // A command's events come before its reply, but for those of a press.
    if (parsed.name !== "press") prop.reporter.flush();
    onReply(reply);
  }, 0);
}

/** A command acts on the prop and the game that its sender saw, and in time, or not at all. */
export function checkSender(prop: Prop, command: Command): void {
  const session = prop.sessions.current;
  const name = command.name;
  if (command.isRemote && (name === "repl" || name === "test"))
    refuse(`${name} works only over serial`);
  if (command.isRemote && session.isTest) refuse("the prop is in test mode");
  command.conditions.forEach((condition) => {
    const key = oneOf(["game", "stage", "strikes", "id", "before"], condition.split("=")[0]);
    const value = condition.slice(key.length + 1);
    if (key === "id") {
      if (value !== prop.id) refuse(`that was meant for another prop: this is ${prop.id}`);
    } else if (key === "game") {
      const game = session.match.number;
      if (numberIn(0, MAX_NUMBER, key, value) !== game)
        refuse(`that was meant for another game: this is game ${game}`);
    } else if (key !== "before") {
      const game = session.match.game;
      if (numberIn(0, MAX_NUMBER, key, value) !== game[key])
        refuse(
          `the game has moved on: its stage is ${game.stage}, and its strikes ${game.strikes}`,
        );
    } else if (prop.reporter.uptimeMs() >= numberIn(0, MAX_NUMBER, key, value) * 1000) {
      refuse("that came too late");
    }
  });
}
