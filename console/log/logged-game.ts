// The words for a row of the log of games. The page uses this file too.
import type { LoggedGame } from "./game-log.ts";

export const RESULT_WORDS = {
  play: "Solved by the team",
  override: "Solved by staff",
  strikes: "Failed on strikes",
  time: "Out of time",
  reset: "Reset unfinished",
  /** It had failed, and staff have helped. Its true end will replace this. */
  resumed: "Back in play",
  /** Only in rows that were logged of firmware 0.1.0, which kept no results. */
  unknown: "End not seen",
} as const;

export function resultWords(game: Pick<LoggedGame, "result" | "lockTest">): string {
  return game.lockTest ? "Lock test" : RESULT_WORDS[game.result];
}

/** The page lists this many games. The CSV and the charts have them all. */
export const GAMES_SHOWN = 200;
