// The figures behind each prop's chart in Games.
import { RULES, type Rule } from "../../firmware/engine/rules.ts";
import type { LoggedGame } from "./game-log.ts";

/** The chart has a bar for each of this many solves. */
const TIMES_SHOWN = 20;

export interface Summary {
  prop: string;
  games: number;
  /** Those that the team solved, with or without help. */
  solved: number;
  medianSeconds: number | null;
  /** The team's last solves, oldest first. */
  lastSeconds: number[];
  /** From stage 1. */
  strikesByStage: number[];
  strikesByRule: Partial<Record<Rule, number>>;
}

/** A lock test, or a Solve before the first press, is no team's game. */
function wasPlayedToItsEnd(game: LoggedGame): boolean {
  const isUnplayed = game.result === "override" && game.seconds === 0;
  return !game.lockTest && !isUnplayed && game.result !== "resumed" && game.result !== "unknown";
}

function median(values: number[]): number | null {
  const sorted = [...values].sort((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return sorted.length ? (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2 : null;
}

function summaryOf(prop: string, games: LoggedGame[]): Summary {
  const seconds = games.filter(({ result }) => result === "play").map((game) => game.seconds);
  const struck = games.flatMap((game) => game.struck ?? []);
  const stages = games.reduce((most, game) => Math.max(most, game.stages), 0);
  const byRule = RULES.map((rule) => [rule, struck.filter((at) => at.rule === rule).length]);
  return {
    prop,
    games: games.length,
    solved: seconds.length,
    medianSeconds: median(seconds),
    lastSeconds: seconds.slice(-TIMES_SHOWN),
    strikesByStage: Array.from(
      { length: stages },
      (_, index) => struck.filter((at) => at.stage === index + 1).length,
    ),
    strikesByRule: Object.fromEntries(byRule.filter(([, count]) => count)),
  };
}

/** By name, so that a spare board carries on its room's chart. */
export function summarize(games: readonly LoggedGame[]): Summary[] {
  const played = games.filter(wasPlayedToItsEnd);
  const gamesOf = (name: string): LoggedGame[] => played.filter(({ prop }) => prop === name);
  const names = [...new Set(played.map(({ prop }) => prop))].sort();
  return names.map((name) => summaryOf(name, gamesOf(name)));
}
