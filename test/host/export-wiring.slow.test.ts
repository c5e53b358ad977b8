// An update of Espruino erases the board, and the export has to bring all of the prop back.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { BOARDS } from "../../firmware/boards/index.ts";
import { askWiring, readSettings, withProp } from "../../host/settings/prop.ts";
import { SOCAT } from "../support/pty.ts";
import { stumbles } from "./support/command.ts";
import { openDesk, type Desk } from "./support/desk.ts";

const usual = BOARDS.pico.wiring;
const wiring = {
  ...usual,
  outputs: { ...usual.outputs, solved: { pin: "B14", activeHigh: false } },
};
const settings = { mode: "room", name: "crypt", volume: 7 };

const run = (desk: Desk, ...args: string[]) =>
  stumbles([...args, "--port", desk.path], { home: desk.folder });

const stateOf = (desk: Desk) =>
  withProp(desk.path, async (link) => ({
    wiring: await askWiring(link),
    settings: await readSettings(link),
  }));

function fileOn(desk: Desk, text: string) {
  const path = join(desk.folder, "room.json");
  writeFileSync(path, text);
  return path;
}

describe.skipIf(!SOCAT)("an export", () => {
  let exported: string;
  beforeAll(async () => {
    await using desk = await openDesk({ wiring });
    const path = fileOn(desk, JSON.stringify({ ...wiring, settings }));
    await run(desk, "flash", "--config", path);
    await run(desk, "settings", "export", path, "--force");
    exported = readFileSync(path, "utf8");
    expect(JSON.parse(exported)).toMatchObject({ version: 2, board: "pico", wiring, settings });
  }, 60_000);

  test("restores an active-low lock by import, after a yes, and uploads only once", async () => {
    await using desk = await openDesk({ wiring });
    const path = fileOn(desk, `\ufeff${exported.replaceAll("\n", "\r\n")}`);
    await run(desk, "flash");
    expect(await run(desk, "settings", "import", path)).toMatchObject({
      code: 1,
      text: expect.stringMatching(/active high to B14, active low[^]*Nothing on the board/),
    });
    expect(await stateOf(desk)).toMatchObject({ wiring: usual, settings: { mode: "tabletop" } });

    for (let times = 0; times < 2; times++) await run(desk, "settings", "import", path, "--yes");
    expect(await stateOf(desk)).toMatchObject({ wiring, settings });
    expect(desk.starts).toHaveLength(2);
  });

  test("is a config for a blank board, whose lock then never opens", async () => {
    await using desk = await openDesk({ wiring });
    const { text } = await run(desk, "flash", "--config", fileOn(desk, exported), "--yes");
    expect(text).toContain("replacing crypt");
    expect(await stateOf(desk)).toMatchObject({ wiring, settings });
    expect(desk.events.filter((each) => each.event === "output" && each.on)).toEqual([]);
  });

  test.each([
    ["pico", ["--keep-wiring"], "differs from this prop's: outputs.solved.activeHigh: false"],
    ["wifi", [], "Pico, so it cannot be used: outputs.solved.activeHigh: false"],
  ] as const)("leaves a %s its wiring with %j, and says so", async (board, options, note) => {
    await using desk = await openDesk({ board });
    await run(desk, "flash");
    const { text } = await run(desk, "settings", "import", fileOn(desk, exported), ...options);
    expect(text).toContain(note);
    expect(await stateOf(desk)).toMatchObject({
      wiring: BOARDS[board].wiring,
      settings: { volume: 7 },
    });
  });
});
