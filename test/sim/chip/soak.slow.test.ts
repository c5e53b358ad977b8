import { describe, expect, onTestFinished, test } from "vitest";
import { SHUFFLE_MS } from "../../../firmware/prop/show/show.ts";
import * as network from "../../../sim/bench/network/index.ts";
import { CHIP_BOARDS } from "../../../sim/chip/models.ts";
import { setTo } from "../../../sim/hil/soak/recovery.ts";
import { Run } from "../../../sim/hil/soak/run.ts";
import { soak } from "../hil/soak/in-one-thread.ts";
import { readBundle } from "../../../support/package-files.ts";
import { bundleWith } from "../../../tools/mutation/build.ts";
import { linesOf } from "../../firmware/prop.ts";
import { hasChip } from "./support.ts";

describe.for(CHIP_BOARDS)("on the %s chip", (board) => {
  test.skipIf(!hasChip(board))("a game of the storm finds nothing", () => {
    const { failure, coverage } = soak({ games: 1, seed: 1, target: "chip", boards: [board] });
    expect(failure?.violation.message).toBeUndefined();
    expect(coverage.tallies.presses.calm.inFull).toBeGreaterThan(15);
    expect(coverage.tallies.flashes.calm.inFull).toBeGreaterThan(0);
  });
});

describe.skipIf(!hasChip("wifi"))("`if before=`, on a chip whose clock has slipped", () => {
  /** Sends it this long after its deadline, by the true time since the boot. */
  function solveLate(lateMs: number, bundle = readBundle("wifi")) {
    const run = new Run({ board: "wifi", seed: 3170827084, target: "chip", bundle });
    onTestFinished(() => run.bench.close());
    run.wait(5000);
    run.wait(Math.round(run.expected.conditions.bootedAtMs + 20_000 + lateMs - run.bench.nowMs));
    run.step({ send: "if before=20 solve" });
    run.wait(500);
    return run.expected.isSolved;
  }

  test("goes by the prop's own uptime", () => {
    expect(solveLate(200)).toBe(true);
    expect(solveLate(1000)).toBe(false);
  });

  test("is still caught out in firmware that allows a second more", () => {
    const lax = readBundle("wifi").replace(/&&[\w$]+\("that came too late/, "+1e3$&");
    expect(() => solveLate(1000, lax)).toThrow("an override that nobody had just given");
  });
});

describe.skipIf(!hasChip("pico"))("a press as the clock steps back", () => {
  /** The prop's verdict on a press that is made this long after the step. */
  function resultAfter(afterMs: number, bundle = readBundle("pico")) {
    const [trial, run] = [1, 2].map(
      () => new Run({ board: "pico", seed: 1, target: "chip", bundle }),
    );
    onTestFinished(() => [trial, run].forEach(({ bench }) => bench.close()));
    trial.wait(3000);
    run.wait(Math.round(trial.expected.conditions.loop.slip.fromMs + afterMs));
    return linesOf([...run.step({ tap: "stumble" }), ...run.step({ wait: 200 })], "press")[0]
      .result;
  }

  test("may be ignored, as Espruino dates its edge an hour back", () => {
    expect([resultAfter(-3), resultAfter(30)]).toEqual(["ignored", "started"]);
  });

  test("but firmware that ignores one 30 ms later is caught", async () => {
    const fault = {
      file: "prop/machine.ts",
      from: "atMs < enteredAtMs",
      to: "atMs < enteredAtMs + 2500",
    };
    const deaf = await bundleWith(fault, "pico");
    expect(() => resultAfter(30, deaf)).toThrow('was judged "ignored"');
  });
});

describe.skipIf(!hasChip("wifi"))("a shuffle that ends just before the clock steps back", () => {
  /** The prop's verdict on a press that is made this long after the step, of 948 ms. */
  function resultAfter(afterMs: number, bundle = readBundle("wifi")) {
    const [trial, run] = [1, 2].map(
      () => new Run({ board: "wifi", seed: 5, target: "chip", bundle }),
    );
    onTestFinished(() => [trial, run].forEach(({ bench }) => bench.close()));
    trial.wait(3000);
    const { fromMs } = trial.expected.conditions.loop.slip;
    run.wait(Math.round(fromMs - SHUFFLE_MS - 16));
    run.step({ tap: "stumble" });
    run.wait(Math.round(fromMs + afterMs - run.bench.nowMs));
    return linesOf([{ tap: "down" }, { wait: 200 }].flatMap(run.step), "press")[0].result;
  }

  test("may take in a later press, until the clock has made up the step", () => {
    expect([resultAfter(310), resultAfter(960)]).toEqual(["ignored", "strike"]);
  });

  test("but firmware that ignores one after that is caught", async () => {
    const fault = {
      file: "prop/machine.ts",
      from: "atMs < enteredAtMs",
      to: "atMs < enteredAtMs + (timedOutFrom ? 500 : 0)",
    };
    const deaf = await bundleWith(fault, "wifi");
    expect(() => resultAfter(960, deaf)).toThrow('down was judged "ignored"');
  });
});

// A pass grows as Espruino's free memory splits up. No two are then alike, so none can be skipped.
describe.skipIf(!hasChip("wifi"))("a dark prop whose passes grow while it calls its broker", () => {
  /** Each offer of the login to the radio takes longer than the last, and also runs `work`. */
  function callsWith(work: string) {
    const slowing = `${work};offers=(offers+1)%150;E.CRC32(E.memoryArea(134217728,10*offers+10))`;
    const bundle =
      "var offers=0;" +
      readBundle("wifi").replace(
        /\.send=(\(\w+,\w+\))=>([^,]+,\w+\))/,
        `.send=$1=>{${slowing};return $2}`,
      );
    const run = new Run({ board: "wifi", seed: 1, target: "chip", bundle });
    onTestFinished(() => run.bench.close());
    let polls = 0;
    run.bench.onProbe(({ pin, level }) => (polls += Number(pin === "A15" && level)));
    for (const step of [{ fault: "broker-unreachable" }, { wait: 5000 }, { send: "disable" }])
      run.step(step);
    setTo(run, "wifi-ssid", network.WIFI_SSID);
    setTo(run, "wifi-password", network.WIFI_PASSWORD);
    setTo(run, "mqtt-host", network.BROKER_ADDRESS);
    return run.waitUntil(() => polls > 400, 20_000);
  }

  test("is at rest in those passes", () => {
    expect(callsWith("")).toBe(true);
  });

  test("but is caught if it works in each of them", () => {
    expect(() => callsWith("setTimeout(getTime,0)")).toThrow("without a pause");
  });
});

test.skipIf(!hasChip("pico"))("a chip runs on after a newer one has been closed", () => {
  const [older, newer] = [1, 2].map((seed) => new Run({ board: "pico", seed, target: "chip" }));
  onTestFinished(() => older.bench.close());
  for (const run of [older, newer, older]) run.wait(10);
  newer.bench.close();
  expect(linesOf([{ send: "hint" }, { wait: 2000 }].flatMap(older.step), "hint")).toHaveLength(1);
});
