// `flash` against Espruino's own firmware on an emulated chip, over the earlier releases.
import { expect, onTestFinished, test, vi } from "vitest";
import { flash } from "../../host/flash/upload.ts";
import { evaluate, awaitPrompt, restartEspruino } from "../../host/flash/repl.ts";
import { withProp } from "../../host/settings/prop.ts";
import { findEspruino } from "../../support/espruino-files.ts";
import { SOCAT, openPty, type PtyOptions } from "../support/pty.ts";
import { RELEASES, releaseFlash } from "./support/releases.ts";

vi.setConfig({ testTimeout: 600_000 });

async function openChip(options: PtyOptions) {
  const pace = { speed: 2, maxCatchUpMs: 50 };
  const prop = await openPty({ target: "chip", blank: true, ...options, ...pace });
  // The host's timeouts go by the chip's clock, so that a busy machine cannot set them off.
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  let chipMs = prop.bench.nowMs;
  const follow = setInterval(() => {
    vi.advanceTimersByTime((prop.bench.nowMs - chipMs) / pace.speed);
    chipMs = prop.bench.nowMs;
  }, 20);
  onTestFinished(async () => {
    clearInterval(follow);
    vi.useRealTimers();
    await prop.close();
  });
  return prop;
}

// A cut falls in that write or erase of an upload, counted from that much of its progress. The next
// upload goes on from there. By 0.85 a WiFi board has given up its backup for the program.
test.for([
  { board: "pico", release: 1, cuts: [{ tear: 5 }, { tear: 14 }] },
  { board: "wifi", release: 1, cuts: [{ tear: 5 }, { tear: 1, from: 0.85 }] },
  {
    board: "wifi",
    release: 2,
    cuts: [
      { tear: 1, from: 0.2 },
      { tear: 1, from: 0.85 },
    ],
  },
] as const)("a $board keeps all that release $release stored", async (run, { skip }) => {
  const { board, release, cuts } = run;
  skip(!SOCAT || !findEspruino(board));
  const name = `${board}-solved-own-wiring`;
  const { wiring, status, settings } = RELEASES[release][name];
  const memory = releaseFlash(release, name);
  const prop = await openChip({ board, memory, wiring });
  let unplugged = Promise.resolve();
  prop.bench.onEvent((event) => {
    if (event.event === "power" && !event.on) unplugged = prop.unplug();
  });
  const upload = (progress = (fraction: number): unknown => fraction) =>
    flash({ port: prop.path }, { say() {}, progress, confirm: expect.fail });

  for (const cut of cuts) {
    let tear: number | undefined = cut.tear;
    const arm = (fraction: number) => {
      if (!tear || ("from" in cut && fraction < cut.from)) return;
      prop.step({ tear });
      tear = undefined;
    };
    arm(0);
    await expect(upload(arm)).rejects.toThrow("unplugged");
    await unplugged;
    prop.step({ power: "on" });
    await prop.plug();
    prop.step({ wait: 3000 });
  }
  await upload();
  await withProp(prop.path, async (link, found) => {
    // Stopping for an upload closes the lock. Only the first release's flash has a program to stop.
    const lock = release === 1 && { opened: false, unlocked: false };
    expect(found).toMatchObject({ ...status, ...lock, faults: [] });
    expect(await link.ask("settings")).toMatchObject(settings);
    expect(JSON.stringify(await link.ask("wiring"))).toContain(JSON.stringify(wiring.outputs));
  });
});

test("a Pico keeps its journal when the IDE saves a program, which compacts Storage", async ({
  skip,
}) => {
  skip(!SOCAT || !findEspruino("pico"));
  const name = "pico-solved-own-wiring";
  const { wiring, status, settings } = RELEASES[2][name];
  const prop = await openChip({ board: "pico", memory: releaseFlash(2, name), wiring });
  const said: string[] = [];
  const upload = () =>
    flash(
      { port: prop.path },
      { say: (line) => said.push(line), progress() {}, confirm: expect.fail },
    );
  await upload();
  await withProp(prop.path, async (link) => {
    await link.ask("repl");
    await awaitPrompt(link);
    await restartEspruino(link, "reset()");
    const place = () =>
      evaluate<number>(link, 'E.getAddressOf(require("Storage").read("stumbles.spare"),1)');
    const before = await place();
    await evaluate(link, 'require("Storage").write(".bootcde","print(1)")');
    expect(await place()).toBeLessThan(before);
  });
  await upload();
  expect(said.join()).not.toContain("lost");
  await withProp(prop.path, async (link, found) => {
    expect(found).toMatchObject({ game: status.game, result: status.result, faults: [] });
    expect(await link.ask("settings")).toMatchObject(settings);
    expect(await link.ask("wiring")).toMatchObject({ wiring });
  });
});
