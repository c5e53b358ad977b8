// The one way in which a page, a script or room software commands a prop.
// A command acts on the game that its sender saw, now or never.
import { MAX_LINE_LENGTH, type Reply } from "../../firmware/prop/messages.ts";
import type { Heard } from "../../firmware/runtime/devices.ts";
import { LOCK_TEST_UPDATE_WORDS, deadlineOf, isBefore030, type SayReply } from "../view.ts";
import type { Prop } from "./prop.ts";
import { hasExpired, type Arrival } from "./stall-watch.ts";
import { SAY_OUTCOME, STATUS, partsOf, type AnyEvent, type Conditions } from "../untrusted.ts";

/** The prop takes the cable for a person at its side, so `repl` and `test` must stop here. */
const SERIAL_ONLY = ["repl", "test"];
/** These change nothing, so they need no conditions. */
const QUESTIONS = ["status", "hint", "position", "result", "settings", "wiring", "help"];

const TOO_LATE = "That came too late, so nothing was done.";
const ANOTHER_GAME = "That was meant for another game, so nothing was done.";
const MOVED_ON = "the game has moved on, so nothing was done";
const SILENT =
  "Nothing played: the clip is not on the card, the player is dead, or it was cut off.";
/** A clip may wait behind another. A page gives up on the whole request after 20 s. */
const SAID_WITHIN_MS = 14_000;

const asReply = ({ message }: Error): Reply => ({ type: "error", message });

/** By prop, the last command that the console has to judge for it. */
const turns = new WeakMap<Prop, Promise<unknown>>();

function checkLine(line: string, verb: string): void {
  if (Buffer.byteLength(line) > MAX_LINE_LENGTH) {
    throw new Error(`A line has at most ${MAX_LINE_LENGTH} characters.`);
  }
  if (/(?!\t)\p{Cc}/u.test(line)) throw new Error("A command is one line of text.");
  if (verb === "if")
    throw new Error("usage: if game=N,stage=N,strikes=N,id=ID,before=SECONDS COMMAND");
  // Letters alone, so that the firmware cannot read the word in another way.
  if (!/^[a-z]+$/.test(verb)) throw new Error("there is no such command: try help");
  if (SERIAL_ONLY.includes(verb)) throw new Error(`${verb} works only over serial`);
}

/** The sender's own conditions, and what the console can add from when the command was given. */
function tightened(prop: Prop, given: Conditions, arrival: Arrival): Conditions {
  const waitedMs = performance.now() - arrival.sentAtMs;
  const deadline = deadlineOf(prop.status, prop.statusAgeMs - waitedMs);
  const before = Math.min(given.before ?? Infinity, deadline);
  if (!arrival.followsStall || given.game !== undefined) return { game: given.game, before };
  // Someone may have turned the reset key while it waited.
  if (prop.gameAgeMs <= waitedMs) throw new Error(ANOTHER_GAME);
  return { game: prop.status.game, before };
}

/** For conditions that the prop cannot judge. Each such command sees what the one before it did. */
function askInTurn(
  prop: Prop,
  command: string,
  seen: Conditions,
  sent: Conditions,
): Promise<Reply> {
  async function judgeAndAsk(): Promise<Reply> {
    const now = STATUS.parse(await prop.run("status"));
    const { stage = now.stage, strikes = now.strikes, limit = now.timeLimit } = seen;
    if (stage !== now.stage || strikes !== now.strikes || limit !== now.timeLimit) {
      throw new Error(MOVED_ON);
    }
    return prop.ask(command, sent);
  }
  const turn = (turns.get(prop) ?? Promise.resolve()).then(judgeAndAsk, judgeAndAsk);
  turns.set(prop, turn);
  return turn;
}

async function send(prop: Prop, line: string, arrival: Arrival): Promise<Reply> {
  const { conditions: given, command, verb } = partsOf(line);
  checkLine(line, verb);
  if (hasExpired(arrival)) throw new Error(TOO_LATE);
  prop.checkInService();
  if (given.id !== undefined && given.id !== prop.status.id) {
    throw new Error(`that was meant for another prop: this is ${prop.status.id}`);
  }
  if (QUESTIONS.includes(verb) && command === line.trim()) return prop.ask(command);
  if (verb === "solve" && prop.hasNamesake && !/^solve\s+test\s+off$/i.test(command)) {
    throw new Error(`Two props are named ${prop.name}, so neither is solved. Rename one.`);
  }
  const isOld = isBefore030(prop.status);
  if (isOld && /^solve\s+test/i.test(command)) throw new Error(LOCK_TEST_UPDATE_WORDS);

  const { stage, strikes, limit } = given;
  const sent = { ...tightened(prop, given, arrival), ...(isOld ? {} : { stage, strikes }) };
  const needsJudge = (isOld ? (limit ?? stage ?? strikes) : limit) !== undefined;
  return needsJudge ? askInTurn(prop, command, given, sent) : prop.ask(command, sent);
}

/** Gives the prop's own reply, for a sender whose next command waits on it. Every failure is a reply. */
export function relayAtOnce(prop: Prop, line: string, arrival: Arrival): Promise<Reply> {
  return send(prop, line, arrival).catch(asReply);
}

/** What comes of the next `say` of this clip, or "unknown" if the prop does not tell in time. */
function listenFor(prop: Prop, clip: string): { heard: Promise<Heard>; stop(): void } {
  let tell: (heard: Heard) => void;
  const heard = new Promise<Heard>((resolve) => (tell = resolve));
  const timer = setTimeout(stop, SAID_WITHIN_MS);
  function hear(event: AnyEvent): void {
    const said = SAY_OUTCOME.safeParse(event).data;
    if (said?.clip === clip) tell(said.heard);
  }
  function stop(): void {
    clearTimeout(timer);
    prop.off("event", hear).off("online", stop);
    tell("unknown");
  }
  prop.on("event", hear).on("online", stop);
  return { heard, stop };
}

/** Like `relayAtOnce`, but the reply to `say` waits until it can tell whether the clip played. */
export async function relay(prop: Prop, line: string, arrival: Arrival): Promise<Reply | SayReply> {
  const [verb, clip] = partsOf(line).command.toLowerCase().split(/\s+/);
  if (verb !== "say") return relayAtOnce(prop, line, arrival);
  // Listening comes first, as the event can overtake the reply.
  const listener = listenFor(prop, clip);
  return send(prop, line, arrival)
    .then(async (reply): Promise<SayReply> => {
      if (reply.type === "error") throw new Error(`Nothing played: ${reply.message}.`);
      const heard = isBefore030(prop.status) ? "unknown" : await listener.heard;
      if (!heard) throw new Error(SILENT);
      return { type: "ok", heard };
    })
    .catch(asReply)
    .finally(listener.stop);
}
