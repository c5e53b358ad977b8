// Brings the log up to date from the results that a prop keeps.
import type { Prop } from "../props/prop.ts";
import { RESULT } from "../untrusted.ts";
import type { GameLog, LoggedGame } from "./game-log.ts";

/** Well over what a prop keeps, so that only a faulty one is cut short. */
const MAX_RESULTS = 32;

type Dealt = { game: number; seed: number };

export function isSameGame(one: Dealt, other: Dealt): boolean {
  return one.game === other.game && one.seed === other.seed;
}

function isoTimeAgo(seconds: number): string {
  return new Date(Date.now() - seconds * 1000).toISOString();
}

/** A row that tells the same end keeps its time and its name. */
function record(log: GameLog, game: LoggedGame): void {
  const row = log.rowOf(game);
  const isRetold = (old: LoggedGame): boolean =>
    old.id === game.id && isSameGame(old, game) && old.seconds === game.seconds;
  // A board whose count has gone back is asked for all that it keeps.
  if (!row && log.games.some(isRetold)) return;
  const said = game.said ?? row?.said;
  const isSameEnd =
    row?.result === game.result &&
    row.seconds === game.seconds &&
    (row.forgiven ?? 0) === game.forgiven;
  if (!isSameEnd) log.put({ ...game, said });
  else if (!row.id || said?.length !== row.said?.length) log.put({ ...row, id: game.id, said });
}

/** `saidIn` gives the clips that staff played in a game, which the prop does not keep. */
export async function catchUp(
  log: GameLog,
  prop: Prop,
  saidIn: (game: number) => string[] | undefined,
): Promise<void> {
  const board = { id: prop.status.id, prop: prop.name };
  const last = log.lastRowOf(board);
  // The last row is asked for again, as it may have changed. An erased board counts afresh.
  let after = last && last.game <= prop.status.game ? Math.max(0, last.game - 1) : 0;
  for (let count = 0; count < MAX_RESULTS; count++) {
    const reply = await prop.run(`result ${after}`);
    const result = RESULT.safeParse(reply).data;
    if (!result || !prop.inService) break;
    // Another program's question may have got this answer.
    if (result.game <= after) throw new Error("That result was not asked for.");
    after = result.game;
    const { ago, ...figures } = result;
    const when = { ended: isoTimeAgo(ago ?? prop.status.uptime), endedEarlier: ago === null };
    record(log, { ...when, ...board, ...figures, said: saidIn(result.game) });
  }

  const { game, seed, result } = prop.status;
  const row = log.rowOf({ ...board, game, seed });
  const hadFailed = row?.result === "strikes" || row?.result === "time";
  if (hadFailed && result === null && after < game) log.put({ ...row, result: "resumed" });
}
