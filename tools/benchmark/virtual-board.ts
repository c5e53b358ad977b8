// The figures that need only Node.
import { BOARDS, type BoardName } from "../../firmware/boards/index.ts";
import { tokenise } from "../../host/flash/plan/tokens.ts";
import { readBundle } from "../../support/package-files.ts";
import type { Figure } from "./figure.ts";
import { GameDriver } from "./game-driver.ts";

const SPEED_GAMES = 100;
const WARM_UP_GAMES = 10;

export function measureSize(board: BoardName): Figure[] {
  const [value, atMost] = [tokenise(readBundle(board)).length, BOARDS[board].maxBundleBytes];
  return [{ name: "bundle, as an upload stores it", value, unit: "bytes", atMost }];
}

export function measureSpeed(board: BoardName): Figure[] {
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
  const speed = (player.bench.nowMs - start.virtualMs) / (performance.now() - start.realMs);
  return [
    { name: "virtual board in play", value: Math.round(speed), unit: "× real time", atLeast: 1000 },
  ];
}
