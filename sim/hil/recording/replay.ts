// Runs a recording again, and finds the first place where the target does something else.
import { CRASH_CODE } from "../../../host/crash/code.ts";
import type { BenchEvent } from "../../board/events.ts";
import type { Step } from "../../bench/steps.ts";
import { commandsIn, isReply, messageOf } from "../../bench/lines.ts";
import { isBench, type Target } from "../targets/target.ts";
import { isVerdict, partsOf, type Verdict } from "./follow.ts";
import type { Entry, Recording } from "./format.ts";
import { scriptOf, type Cue, type Script } from "./script.ts";

const BOOT_MS = 2000;
const LAST_LINES_MS = 300;
const SLOWEST_REPLY_MS = 5000;

export interface Difference {
  /** The place among the recording's entries, and the time there. */
  readonly index: number;
  readonly t: number;
  /** Each is JSON, or undefined where that side has nothing. */
  readonly recorded?: string;
  readonly replayed?: string;
}

export interface Replay {
  /** How many events were the same, up to any difference. */
  readonly same: number;
  /** Presses that could not be replayed, as the recording does not show how the game stood. */
  readonly leftOut: number;
  readonly difference?: Difference;
}

/** Only a run that has the bundle's source map names the place of a crash. */
const CRASH_PLACE = new RegExp(` at \\S+\\.ts:\\d+|${CRASH_CODE.source}`, "g");

const canonical = (value: object): string =>
  JSON.stringify(value, Object.keys(value).sort()).replace(CRASH_PLACE, "");
const isEvent = (entry: Entry): entry is BenchEvent => !["step", "lost"].includes(entry.event);

/** Takes a bench recording's steps on a new bench, and compares nothing. */
export async function retake({ entries }: Recording, target: Target): Promise<void> {
  for (const entry of entries) if (entry.event === "step") await target.step(entry.step);
}

/** Runs a bench recording's own steps on a new bench. Every event and its time must be the same. */
export async function replaySteps({ entries }: Recording, target: Target): Promise<Replay> {
  let same = 0;
  let replayed: readonly BenchEvent[] = [];
  let next = 0;
  for (let index = 0; index <= entries.length; index++) {
    const entry: Entry | undefined = entries[index];
    const recorded = entry && isEvent(entry) ? entry : undefined;
    const actual: BenchEvent | undefined = replayed[next++];
    if ((recorded && canonical(recorded)) !== (actual && canonical(actual))) {
      const t = Math.min(recorded?.t ?? Infinity, actual?.t ?? Infinity);
      const sides = { recorded: JSON.stringify(recorded), replayed: JSON.stringify(actual) };
      return { same, leftOut: 0, difference: { index, t, ...sides } };
    }
    if (recorded) same++;
    if (entry?.event === "step") [replayed, next] = [(await target.step(entry.step)).events, 0];
  }
  return { same, leftOut: 0 };
}

/** Not the times, which a lead-in and shortened pauses change, nor what only some releases say. */
const COMPARED = ["type", "button", "result", "by", "how", "stage", "colors"];

function gist(verdict: Verdict, strikesAhead: number): object {
  const strikes = "strikes" in verdict ? verdict.strikes + strikesAhead : undefined;
  const fields = Object.entries(verdict).filter(([name]) => COMPARED.includes(name));
  return { ...Object.fromEntries(fields), strikes };
}

async function runScript(script: Script, target: Target): Promise<Omit<Replay, "leftOut">> {
  const { beats } = script;
  let heard: object[] = [];
  let lastCueAt = target.now;
  let lastReplyAt = target.now;
  let unanswered = 0;
  let timeUpsAwaited = 0;

  async function step(next: Step): Promise<number> {
    const { t, events } = await target.step(next);
    for (const event of events) {
      const message = messageOf(event);
      if (event.event === "crash") throw new Error(`The prop crashed: ${event.message}`);
      if (message?.type === "error")
        throw new Error(`The prop refused a command: ${message.message}`);
      if (isReply(message)) [unanswered, lastReplyAt] = [unanswered - 1, event.t];
      if (isVerdict(message)) heard.push(gist(message, script.strikesAhead));
    }
    return t;
  }

  async function waitFor(isSo: () => boolean, withinMs: number): Promise<void> {
    const giveUpAt = target.now + withinMs;
    while (!isSo() && target.now < giveUpAt) await step({ wait: target.pollMs });
  }

  const replies = (): Promise<void> => waitFor(() => unanswered === 0, SLOWEST_REPLY_MS);

  async function follow({ afterMs, isHurried, commands }: Cue): Promise<void> {
    if (!isHurried) await replies();
    const from = isHurried ? lastCueAt : Math.max(lastCueAt, lastReplyAt);
    await step({ wait: Math.max(0, from + afterMs - target.now) });
    if (commands) {
      unanswered += commandsIn(commands).length;
      lastCueAt = await step({ send: commands });
    } else {
      const count = ++timeUpsAwaited;
      const timeUps = (): object[] => heard.filter((line) => "by" in line && line.by === "time");
      await waitFor(() => timeUps().length >= count, script.longestWaitMs + SLOWEST_REPLY_MS);
      lastCueAt = target.now;
    }
  }

  /** A press's events follow its reply. */
  async function lastLines(): Promise<void> {
    await replies();
    await step({ wait: LAST_LINES_MS });
  }

  let same = 0;
  const countSame = (): number => {
    const matches = (): boolean =>
      canonical(heard[same]) === canonical(gist(beats[same].verdict, 0));
    while (same < heard.length && same < beats.length && matches()) same++;
    return same;
  };

  for (const cue of script.setUp) await follow(cue);
  await lastLines();
  heard = [];
  for (const cue of script.cues) if (countSame() === heard.length) await follow(cue);
  await lastLines();
  // More may be heard than was recorded: a gap or the file's end can come just after a press.
  if (countSame() === beats.length) return { same };

  const { index, t, verdict } = beats[same];
  const recorded = JSON.stringify(gist(verdict, 0));
  return { same, difference: { index, t, recorded, replayed: JSON.stringify(heard[same]) } };
}

/** Deals the recorded games and makes their presses, on any target. Every verdict must be the same. */
export async function replayGames(recording: Recording, target: Target): Promise<Replay> {
  let same = 0;
  let leftOut = 0;
  let ruleSet = 1;
  const obstacle = target.cannot({ send: "status" });
  if (obstacle) throw new Error(`Verdicts cannot be compared, as ${obstacle}`);
  if (isBench(target.name)) await target.step({ wait: BOOT_MS });
  for (const part of partsOf(recording)) {
    const known = part.beats.filter(({ before }) => before.game);
    const unknown = part.beats.slice(known.length);
    leftOut += unknown.filter(({ verdict }) => verdict.type === "press").length;
    const { game, over } = part.start;
    if (!game || over || game.phase === "solved") continue;
    const script = scriptOf({ ...part, beats: known }, game, ruleSet);
    if (script.beats.length === 0) continue;
    ruleSet = game.ruleSet;
    const outcome = await runScript(script, target);
    same += outcome.same;
    if (outcome.difference) return { same, leftOut, difference: outcome.difference };
  }
  return { same, leftOut };
}
