import { expect, test } from "vitest";
import { findProgram } from "../../tools/programs/find-program.ts";
import { SOCAT } from "../support/pty.ts";
import { MISHAPS, runStorm } from "./storm.ts";

const PRLIMIT = findProgram("prlimit");

test.skipIf(!SOCAT || !PRLIMIT)(
  "a short storm of the whole venue finds nothing (needs socat and prlimit)",
  { timeout: 600_000 },
  async () => {
    const { findings, counts } = await runStorm({ seed: 1, games: 1 });
    expect(findings.join("\n\n")).toBe("");

    const happened = Object.keys(counts).filter((what) => counts[what] > 0);
    const orders = ["reset", "solve test", "skip", "forgive", "addtime", "say nudge1"];
    expect(happened).toEqual(
      expect.arrayContaining([
        ...MISHAPS.map((kind) => `mishap: ${kind}`),
        ...["Houdini", "xcape", "Node-RED", "Home Assistant"].map((who) => `told: ${who}`),
        ...orders.map((order) => `done: ${order}`),
        "refused: say nudge2",
        "untold: Houdini, too late",
        "checks of the log",
      ]),
    );
  },
);
