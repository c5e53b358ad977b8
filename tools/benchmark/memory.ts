// The variables of a board that has no emulated chip, on Espruino's Linux build: their peak, and
// their growth.
import type { BoardName } from "../../firmware/boards/index.ts";
import { ESP32_MIN_VARIABLES } from "../../host/flash/chip-families.ts";
import { CHIP_BOARDS } from "../../sim/chip/models.ts";
import type { Figure, Options } from "./figure.ts";
import { GameDriver, tour } from "./game-driver.ts";
import { Recorder, type Turn } from "./recorder.ts";
import { countVariables } from "./variables.ts";

/** The Pico's bundle takes about this many more on its chip than on the Linux build. */
export const CHIP_EXTRA_VARIABLES = 360;

const GAMES = 1000;
/** Growth is the lowest count in this many last games, less the lowest in as many first ones. */
const WINDOW_GAMES = 100;
const SELF_TEST_MS = 90_000;
const TOUR = "tour";

/** Returns the last callback of each game. */
function playGames(player: GameDriver, recorder: Recorder, games: number): Turn[] {
  return Array.from({ length: games }, (_, game) => {
    player.command("reset");
    player.solve({ mistakes: [game % 20] });
    player.step({ wait: 4000 });
    return recorder.turns[recorder.turns.length - 1];
  });
}

async function measureBoard(board: BoardName, games: number): Promise<Figure[]> {
  const recorder = new Recorder();
  const player = new GameDriver({ board, runtime: recorder });
  recorder.scene = TOUR;
  tour(player, SELF_TEST_MS);
  recorder.scene = "games";
  const endings = new Set(playGames(player, recorder, games));

  const samples = await countVariables(
    recorder,
    (turn) => turn.scene === TOUR || turn.erases || endings.has(turn),
  );
  const peak = samples.reduce((highest, sample) => Math.max(highest, sample.peak), 0);
  const rests = samples.filter(({ turn }) => endings.has(turn)).map(({ atRest }) => atRest);
  const window = Math.min(WINDOW_GAMES, Math.ceil(games / 2));
  const [first, last] = [rests.slice(0, window), rests.slice(-window)].map((it) => Math.min(...it));
  // Over a few games, what the prop happens to be doing hides any growth.
  const atMost = games >= GAMES ? 0 : undefined;
  const unit = "variables";
  return [
    {
      name: `${board}: estimated peak`,
      value: peak + CHIP_EXTRA_VARIABLES,
      unit,
      atMost: ESP32_MIN_VARIABLES,
    },
    { name: `${board}:   peak on Linux`, value: peak, unit },
    { name: `${board}:   at rest on Linux`, value: first, unit },
    { name: `${board}: growth over ${rests.length} games`, value: last - first, unit, atMost },
  ];
}

export async function measureMemory({ boards, games = GAMES }: Options): Promise<Figure[]> {
  const others = boards.filter((board) => !CHIP_BOARDS.includes(board));
  return (await Promise.all(others.map((board) => measureBoard(board, games)))).flat();
}
