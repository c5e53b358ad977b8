import { expect, test } from "vitest";
import { playGames } from "./table.ts";

test("a player who only looks and listens solves 1,000 games, and the Pico agrees on every press", () => {
  const run = playGames({ games: 1000 });
  expect(run).toMatchObject({ solved: 1000, voice: 15_000, light: 0 });
  expect(run.strikes).toBeGreaterThan(500);
  expect(run.howevers).toBeGreaterThan(200);
  expect(Math.min(...run.leadInsMs)).toBeGreaterThanOrEqual(1000);
  expect(Math.max(...run.leadInsMs)).toBeLessThanOrEqual(2000);
});
