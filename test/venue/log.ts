// The log, as the owner downloads it, equals the games that were played.
import { RESULT_WORDS } from "../../console/log/logged-game.ts";
import type { GameMaster } from "./game-master.ts";
import type { StormProp } from "./prop.ts";
import { unless } from "./report.ts";
import { titleOf, type TrueGame } from "./truth.ts";

/** docs/commands.md */
export const RESULTS_KEPT = 8;
/** The revision starts again with the console, so a copy is not trusted for long. */
const COPY_LASTS_MS = 1000;

type Row = Record<string, string>;

/** No cell of the storm's has a comma. */
function rowsIn(csv: string): Row[] {
  const [columns, ...lines] = csv
    .trim()
    .split("\r\n")
    .map((line) => line.split(","));
  return lines.map((cells) => Object.fromEntries(columns.map((name, at) => [name, cells[at]])));
}

function trueRow({ result, puzzle, forgiven, skipped, addedSeconds }: TrueGame) {
  const { stage, strikes } = puzzle;
  return { result: RESULT_WORDS[result!], stage, strikes, forgiven, skipped, addedSeconds };
}

export class LogCheck {
  /** Games that a prop could no longer keep by the time that the console could ask. */
  private readonly beyondRecall = new Set<TrueGame>();
  private copy?: { version: string; rows: Promise<Row[] | undefined> };

  constructor(private readonly master: GameMaster) {}

  playedOffline(games: TrueGame[]) {
    for (const game of games.slice(0, -RESULTS_KEPT)) this.beyondRecall.add(game);
  }

  async faults(prop: StormProp) {
    const rows = (await this.rows())?.filter((row) => row.prop === prop.name);
    if (!rows) return ["the log cannot be fetched"];
    const unclaimed = new Map<string, Row[]>();
    let counted = 0;
    for (const row of rows) {
      const title = titleOf({ number: row.game, seed: row.seed } as any);
      counted += Number(row.missed ?? 0);
      unclaimed.set(title, [...(unclaimed.get(title) ?? []), row]);
    }

    const faults: string[] = [];
    let missed = 0;
    for (const game of prop.truth.played) {
      const title = titleOf(game);
      const [row, ...more] = unclaimed.get(title) ?? [];
      unclaimed.delete(title);
      if (more.length) faults.push(`${title} is in the log more than once`);
      if (!row && this.beyondRecall.has(game)) missed++;
      else if (!row) faults.push(`${title} is not in the log`);
      for (const [column, value] of row ? Object.entries(trueRow(game)) : []) {
        if (row[column] === `${value}`) continue;
        faults.push(`${title} is logged with ${column} ${row[column]}, and the truth is ${value}`);
      }
    }
    // A failed game that staff have put back in play keeps a row until its true end.
    if (prop.game.started) unclaimed.delete(titleOf(prop.game));
    return [
      ...faults,
      ...[...unclaimed.keys()].map((title) => `${title} is in the log, and was never played`),
      ...unless(counted === missed, `the log counts ${counted} missed games, and lacks ${missed}`),
    ];
  }

  private rows() {
    const { master } = this;
    const version = [master.logRevision, Math.floor(performance.now() / COPY_LASTS_MS)].join();
    if (this.copy?.version !== version) {
      const answer = master.request("games.csv");
      const rows = answer.then(({ isDone, text }) => (isDone ? rowsIn(text) : undefined));
      this.copy = { version, rows };
    }
    return this.copy.rows;
  }

  /** A new console has read its log from the disk. */
  forgetCopy() {
    this.copy = undefined;
  }
}
