import { expect, test } from "vitest";
import { LEVELS } from "../../../firmware/engine/terms.ts";
import { CLONE_FAULTS, type FaultName } from "../../../sim/board/faults.ts";
import { playGames } from "./table.ts";

const GAMES = 10;
/** Five stages show 1 + 2 + 3 + 4 + 5 flashes. */
const ALL_HEARD = { solved: GAMES, voice: 15 * GAMES, light: 0 };
/** The referee times each flash by BUSY, so player.test.ts has the clones that lack it. */
const CLONES = Object.keys(CLONE_FAULTS).filter((it) => !it.includes("busy")) as FaultName[];

test.each([...CLONES, "player-slow", "player-noise", "long-bounce", "spikes"] as const)(
  "every word is heard and every press agreed with %s",
  (fault) => expect(playGames({ games: GAMES, faults: [fault] })).toMatchObject(ALL_HEARD),
);

test.each(["player-missing", "card-missing"] as const)("word lights stand in with %s", (fault) => {
  const run = playGames({ games: GAMES, faults: [fault] });
  expect(run).toMatchObject({ solved: GAMES, voice: 0, light: 15 * GAMES });
});

test.each(["wifi", "esp32"] as const)("the %s bundle plays the same games", (board) => {
  const { presses, strikes } = playGames({ games: GAMES });
  expect(playGames({ games: GAMES, board })).toMatchObject({ ...ALL_HEARD, presses, strikes });
});

test.each(LEVELS)("the level %s plays by its own rules, to the eighth stage", (level) => {
  expect(playGames({ games: GAMES, settings: { level, stages: 8 } }).solved).toBe(GAMES);
});

test.each([{ tempo: 150 }, { tempo: 50 }, { colorblind: "on", brightness: 10, tempo: 150 }])(
  "no word is cut off with %j",
  (settings) => expect(playGames({ games: GAMES, settings })).toMatchObject(ALL_HEARD),
);
