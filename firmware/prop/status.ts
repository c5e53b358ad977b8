// The replies that describe a session.
import { numberOfFlash } from "../engine/chance.ts";
import { difficultyOf } from "../engine/terms.ts";
import { nowMs } from "../runtime/time.ts";
import { loggedStrikes } from "./match-bytes.ts";
import { secondsOf, type Match } from "./match.ts";
import type { Fault, GameFigures, GameSnapshot, Phase, Reply, Status } from "./messages.ts";
import type { Prop } from "./prop.ts";
import { hasAid, isUnlocked, type Session } from "./session.ts";
import { MAX_GAME_SECONDS } from "./settings-table.ts";
import { isTimed, restingState } from "./states.ts";
import { keptAfter } from "./store.ts";
import { VERSION } from "./version.ts";

export function nameOf(prop: Prop): string {
  return (
    prop.sessions.owner.settings.name ||
    `simon-${(prop.shutdown.core.system.id & 0xffffff).toString(16)}`
  );
}

/** `hasEnded` is false again for a failed game that staff have let go on. */
function figuresOf(session: Session, match: Match, hasEnded: boolean): GameFigures {
  const game = match.game;
  const endedAtMs = hasEnded && session.endedAtMs[match.number];
  return {
    stage: game.stage,
    strikes: game.strikes,
    stages: game.flashes.length,
    game: match.number,
    seed: match.seed,
    level: game.level,
    difficulty: difficultyOf(game.level, game.flashes.length),
    ruleSet: game.ruleSet,
    seconds: secondsOf(match),
    opened: match.opened,
    lockTest: match.lockTest,
    ago: endedAtMs ? Math.floor((session.reporter.uptimeMs() - endedAtMs) / 1000) : null,
    forgiven: match.forgiven,
    skipped: match.skipped,
    addedSeconds: match.addedSeconds,
  };
}

/** Joining them takes a chip 3 ms, which a link spends in a turn of its own. */
export type StatusHalves = [Omit<Status, keyof GameFigures>, GameFigures];

export const joined = (halves: StatusHalves): Status => Object.assign(halves[0], halves[1]);

/** It changes nothing: a game whose time has just run out is left for the machine to end. */
export function statusHalvesOf(prop: Prop, session: Session): StatusHalves {
  const match = session.match;
  const link = prop.reporter.link;
  const resting = restingState(prop, match);
  const isCurrent = session === prop.sessions.current;
  const own = {
    type: "status" as const,
    phase: resting === "dealt" || resting === "waiting" ? "ready" : (resting as Phase),
    state: isCurrent ? prop.state : resting,
    testing: prop.sessions.current.isTest,
    name: nameOf(prop),
    id: prop.id,
    board: prop.parts.boardName,
    faults: Object.values(prop.faultOf).filter(Boolean) as Fault[],
    crash: prop.store.lastCrash,
    network: link && link.step(),
    refusal: link && link.refusal(),
    rssi: link && link.rssi(),
    colors: match.game.layout,
    started: match.started,
    strikeLimit: match.strikeLimit,
    timeLimit: match.timeLimit,
    result: match.result,
    unlocked: isUnlocked(session),
    colorblind: hasAid(session, "colorblind"),
    wordlights: hasAid(session, "wordlights"),
    language: match.teamLanguage ?? session.settings.language,
    teamDifficulty: match.teamDifficulty ?? null,
    mode: session.settings.mode,
    version: VERSION,
    uptime: Math.floor(prop.reporter.uptimeMs() / 1000),
  };
  const figures = figuresOf(session, match, match.result !== null);
  if (own.state === "locktest") figures.lockTest = true;
  if (isCurrent && isTimed(prop.state)) {
    const seconds = Math.floor((match.elapsedMs + nowMs() - prop.clockAtMs) / 1000);
    figures.seconds = Math.min(seconds, match.timeLimit || MAX_GAME_SECONDS);
  }
  return [own, figures];
}

/** The oldest kept game with a higher number. The current one counts once it has ended. */
export function resultAfter(session: Session, number: number): Reply {
  const current = session.match;
  const kept = keptAfter(session.store, number);
  const hasEnded = current.result !== null && current.number > number;
  const match = kept.match && kept.match.number < current.number ? kept.match : hasEnded && current;
  if (!match) return { type: "result", game: null };
  const struck = loggedStrikes(match);
  return Object.assign({ type: "result" as const }, figuresOf(session, match, true), {
    result: match.result ?? ("reset" as const),
    mode: match.endedInRoom ? ("room" as const) : ("tabletop" as const),
    struck,
    nth: kept.nth,
  });
}

export function snapshotOf(match: Match): GameSnapshot {
  const game = match.game;
  return {
    type: "position",
    game: match.number,
    initial: game.initial,
    flashes: game.flashes.map(numberOfFlash),
    level: game.level,
    ruleSet: game.ruleSet,
    waiting: game.phase === "ready",
    stage: game.stage,
    strikes: game.strikes,
    colors: game.layout,
    answered: game.answered,
    owed: game.stumbleOwed,
    memory: game.memory,
  };
}
