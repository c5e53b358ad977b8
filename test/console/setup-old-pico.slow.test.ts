// The owner of a Pico that runs firmware 0.1.0 follows the page to an update. The board is the
// emulated chip, as the virtual one lacks a call that this firmware makes on a Pico.
import { expect, onTestFinished, test, vi } from "vitest";
import { VERSION } from "../../firmware/prop/version.ts";
import { findEspruino } from "../../support/espruino-files.ts";
import { CHROMIUM } from "../../tools/programs/browsers.ts";
import { RELEASES, releaseFlash } from "../host/support/releases.ts";
import { SOCAT, openPty } from "../support/pty.ts";
import { useChromium } from "./real-room.ts";
import { openSetup } from "./setup-support.ts";

vi.setConfig({ testTimeout: 600_000 });

const openPage = useChromium();
const it = test.skipIf(!CHROMIUM || !SOCAT || !findEspruino("pico"));

it("a running Pico with firmware 0.1.0 is offered Update alone, which keeps all", async () => {
  const { wiring, settings, status } = RELEASES[1]["pico-solved-own-wiring"];
  const memory = releaseFlash(1, "pico-solved-own-wiring");
  const chip = { target: "chip", board: "pico", blank: true, speed: 2, maxCatchUpMs: 50 } as const;
  const pico = await openPty({ ...chip, memory, wiring });
  onTestFinished(pico.close);
  const lockMoves: boolean[] = [];
  pico.bench.onEvent((event) => {
    if (event.event === "output" && event.name === "solved") lockMoves.push(event.on);
  });
  const app = await openSetup(pico.path);
  const { page, click, sees } = await openPage(app.link);
  page.setDefaultTimeout(240_000);
  const offers = () => page.locator("main :is(button, select, input)").allTextContents();

  await sees("Update this prop");
  expect(await offers()).toEqual([]);
  await click("Set up");
  await sees("firmware 0.1.0");
  expect(await offers()).toEqual(["Update", "", "Open the broker to that network"]);
  await click("Update");
  await click("Upload");
  await click("Yes, go on");
  await sees("Start the self-test");
  await click("Stop");
  await click("Props");
  await sees("Waiting");

  const game = status.game + 1;
  expect(app.venue.props.map((prop) => prop.status)).toMatchObject([
    { name: "crypt", version: VERSION, game, faults: [] },
  ]);
  expect(await app.json("props/crypt/command", "wiring")).toMatchObject({ wiring });
  expect({ type: "settings", ...(await app.json("props/crypt/settings")) }).toMatchObject(settings);
  expect(await app.json("games")).toMatchObject([{ game: status.game, result: "play" }]);
  expect(lockMoves).toEqual([false]);
});
