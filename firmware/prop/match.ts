// One team's go at the puzzle: the engine's game, and all that a room adds to it.
import { shuffleFrom } from "../engine/chance.ts";
import type { Game } from "../engine/rules.ts";
import type { Difficulty, Layout } from "../engine/terms.ts";
import type { Voice } from "./clips.ts";
import type { Status } from "./messages.ts";
import type { Settings } from "./settings-table.ts";

export interface Match {
  game: Game;
  result: Status["result"];
  started: boolean;
  elapsedMs: number;
  /** The clock in flash is no further behind than this. */
  savedSeconds: number;
  /** The limits as they were set when it was dealt, with any added time. 0 is no limit. */
  timeLimit: number;
  readonly strikeLimit: number;
  readonly number: number;
  readonly seed: number;
  /** Shuffles given by `deal`, as one string of layouts. They come before the seed's. */
  script: string;
  shufflesDrawn: number;
  /** Only a solve in a room sets this. The lock follows it, and nothing else. */
  opened: boolean;
  /** A solve is waiting for the solenoid's coil to cool. */
  isPulseOwed: boolean;
  /** By command. The input is read from its pin. */
  disabled: boolean;
  colorblind: boolean;
  wordlights: boolean;
  /** Staff's choices for this team, in place of the settings. */
  teamLanguage?: Voice;
  teamDifficulty?: Difficulty;
  /** Staff helped, or it was resumed and they may have. This and `isBest` are not saved. */
  isUnranked?: boolean;
  /** Known once a ranked game on a tabletop has been won. */
  isBest?: boolean;
  /** Firmware 0.2.0 stored a lock test as a solve, with this mark. */
  lockTest: boolean;
  endedInRoom: boolean;
  /** The journal was found damaged, so this may not be the game that the team left. */
  damaged: boolean;
  forgiven: number;
  skipped: number;
  addedSeconds: number;
  /** A byte for each of the first strikes: see match-bytes.ts. */
  strikeLog: string;
}

export function newMatch(number: number, seed: number, settings: Settings, game: Game): Match {
  return {
    game,
    result: null,
    started: false,
    elapsedMs: 0,
    savedSeconds: 0,
    timeLimit: settings["time-limit"] === "off" ? 0 : settings["time-limit"],
    strikeLimit: settings["strike-limit"] === "off" ? 0 : settings["strike-limit"],
    number,
    seed,
    script: "",
    shufflesDrawn: 0,
    opened: false,
    isPulseOwed: false,
    disabled: false,
    colorblind: false,
    wordlights: false,
    lockTest: false,
    endedInRoom: false,
    damaged: false,
    forgiven: 0,
    skipped: 0,
    addedSeconds: 0,
    strikeLog: "",
  };
}

export function nextShuffle(match: Match): Layout {
  const scripted = match.script.slice(0, 4);
  match.script = match.script.slice(4);
  return scripted || shuffleFrom(match.seed, match.shufflesDrawn++);
}

export function secondsOf(match: Match): number {
  return Math.floor(match.elapsedMs / 1000);
}

export function isSolved(match: Pick<Match, "result">): boolean {
  return match.result === "play" || match.result === "override";
}

/** Between its first stumble and its end. Flash is not erased then. */
export function isInPlay(match: Match): boolean {
  return match.started && !match.result;
}

/** Whether one more strike would fail the game. */
export function isOnLastStrike(match: Match): boolean {
  return match.game.strikes + 1 === match.strikeLimit;
}
