// The figures that need only Node.
import { BOARDS, type BoardName } from "../../firmware/boards/index.ts";
import { tokenise } from "../../host/flash/plan/tokens.ts";
import { readBundle } from "../../support/package-files.ts";
import type { Figure, Options } from "./figure.ts";
import { GameDriver } from "./game-driver.ts";

const SPEED_GAMES = 100;
const WARM_UP_GAMES = 10;

export function measureSize({ boards }: Options): Figure[] {
  return boards.map((board) => ({
    name: `${board}: bundle, as an upload stores it`,
    value: tokenise(readBundle(board)).length,
    unit: "bytes",
    atMost: BOARDS[board].maxBundleBytes,
  }));
}

function timesRealTime(board: BoardName): number {
  const player = new GameDriver({ board });
  const play = (games: number): void => {
    for (let game = 0; game < games; game++) {
      player.command("reset");
      player.solve({ mistakes: [game % 20], watchMs: 5000 });
    }
  };
  player.setUp();
  play(WARM_UP_GAMES);
  const start = { virtualMs: player.bench.nowMs, realMs: performance.now() };
  play(SPEED_GAMES);
  return (player.bench.nowMs - start.virtualMs) / (performance.now() - start.realMs);
}

export function measureSpeed({ boards }: Options): Figure[] {
  return boards.map((board) => ({
    name: `${board}: virtual board in play`,
    value: Math.round(timesRealTime(board)),
    unit: "× real time",
    atLeast: 1000,
  }));
}
