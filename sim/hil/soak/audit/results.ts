import type { GameResult } from "../../../../firmware/prop/messages.ts";
import type { PropLine } from "../../../bench/lines.ts";
import { failing, type Check, type Fail } from "./check.ts";
import type { ExpectedMatch, ExpectedState } from "./expected-state.ts";

const fail: Fail = failing("log");

/** More than the prop keeps. */
const REMEMBERED_GAMES = 12;

/** Each `result` must be that of a game as it was really played. */
export function resultsCheck(expected: ExpectedState): Check {
  let played: ExpectedMatch[] = [];

  function onLine(line: PropLine): void {
    const { match, isTesting } = expected;
    if (isTesting) return;
    if (match && (match.started || match.result) && played[0] !== match)
      played = [match, ...played.slice(0, REMEMBERED_GAMES)];
    if (line.type === "result" && line.game !== null) compare(line);
  }

  function compare(kept: GameResult): void {
    const match = played.find(({ number }) => number === kept.game);
    if (!match || match.isUncertain) return;
    const { book, result, elapsedMs } = match;
    const truth = `${result ?? "reset"} at stage ${book.stage} with ${book.strikes} strikes`;
    const said = `${kept.result} at stage ${kept.stage} with ${kept.strikes} strikes`;
    if (said !== truth) fail(`game ${kept.game} is kept as ${said}, not ${truth}`);
    if (expected.fitsClock(match, kept.seconds)) return;
    fail(`game ${kept.game} is kept as ${kept.seconds} s, not ${elapsedMs / 1000}`);
  }

  return { onLine };
}
