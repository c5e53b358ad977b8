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

const COLUMNS = ["result", "stage", "strikes", "forgiven", "skipped", "addedSeconds"];

function wordsOfRow(row: any) {
  const cells = COLUMNS.map((column) => `${column} ${row[column]}`);
  return `${titleOf({ ...row, number: row.game })}, with ${cells.join(", ")},`;
}

function wordsOfGame(game: TrueGame) {
  const result = RESULT_WORDS[game.result!];
  return wordsOfRow({ ...game, ...game.puzzle, game: game.number, result });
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
    const unclaimed = rows.map(wordsOfRow);
    const faults: string[] = [];
    let missed = 0;
    for (const game of prop.truth.played) {
      const words = wordsOfGame(game);
      const place = unclaimed.indexOf(words);
      if (place >= 0) unclaimed.splice(place, 1);
      else if (this.beyondRecall.has(game)) missed++;
      else faults.push(`${words} is missing from the log`);
    }
    const counted = rows.reduce((sum, row) => sum + Number(row.missed ?? 0), 0);
    return [
      ...faults,
      ...unclaimed.map((words) => `${words} is in the log more often than it was played`),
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
