import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "csv-stringify/sync";
import { expect, test, vi } from "vitest";
import { SOLVED, openConsole, scratchFolder, statusWith } from "./support.ts";

vi.mock("csv-stringify/sync", { spy: true });

function consoleWith(games: number) {
  const folder = scratchFolder();
  const { result, seconds, strikes, stage, stages, level, seed, mode } = statusWith(SOLVED);
  const row = {
    version: 1,
    prop: "crypt",
    result,
    seconds,
    strikes,
    stage,
    stages,
    level,
    seed,
    mode,
  };
  const lines = Array.from({ length: games }, (_, game) =>
    JSON.stringify({ ...row, game, ended: new Date(game * 60_000) }),
  );
  writeFileSync(join(folder, "games.jsonl"), lines.join("\n"));
  return openConsole({ folder });
}

test("the CSV of 100,000 games is whole, and other work goes on while it is made", async () => {
  const { api } = await consoleWith(100_000);
  let turns = 0;
  let turn = setImmediate(function count() {
    turns++;
    turn = setImmediate(count);
  });
  const rowsByTurn = new Map<number, number>();
  const actual = await vi.importActual<any>("csv-stringify/sync");
  vi.mocked(stringify).mockImplementation((rows, options) => {
    rowsByTurn.set(turns, (rowsByTurn.get(turns) ?? 0) + rows.length);
    return actual.stringify(rows, options);
  });
  const rows = (await (await api("games.csv")).text()).trim().split("\r\n");
  clearImmediate(turn);
  expect([rows.length, rows.at(-1)!.split(",")[2]]).toEqual([100_001, "99999"]);
  expect(Math.max(...rowsByTurn.values())).toBeLessThanOrEqual(200);
});

test("a CSV that fails halfway is an error to whoever fetches it", async () => {
  const { api } = await consoleWith(1000);
  vi.mocked(stringify)
    .mockReturnValueOnce("head\r\n")
    .mockReturnValueOnce("row\r\n")
    .mockImplementationOnce(() => expect.fail("out of memory"));
  await expect(api("games.csv").then((response) => response.text())).rejects.toThrow();
});
