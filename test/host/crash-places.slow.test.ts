import { readFileSync } from "node:fs";
import { rollup, type OutputAsset, type OutputOptions, type RollupOptions } from "rollup";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import type { BoardName } from "../../firmware/boards/index.ts";
import { createBench, messagesIn, parseScenarios, runScenarios } from "../../sim/hil/index.ts";
import { packagePath, readBundle } from "../../support/package-files.ts";
import { noInterpreter } from "../sim/bench/interpreter/both.ts";
import { hasChip } from "../sim/chip/support.ts";
import { SOCAT, openPty } from "../support/pty.ts";
import { stumbles } from "./support/command.ts";

/** A command, and a fault that it meets, which goes after this text in this file. */
const FAULTS = [
  ["wiring", "prop/answers.ts", 'case "wiring":', 'throw new Error("planted");'],
  ["hint", "engine/explain.ts", /function explain\(.*{/, "(global as any).length.name.length;"],
  ["help", "prop/settings.ts", /function describeSetting\(.*{/, "(spec as any).toFixed(1);"],
  // The build rewrites this table, and all that reads it.
  [
    "set name a",
    "prop/settings-table.ts",
    "fits: (text: string): boolean =>",
    " text[9].length &&",
  ],
] as const;

async function buildWithFaults(board: BoardName) {
  const builds: RollupOptions[] = (await import(packagePath("rollup.config.js"))).default;
  const build = builds.find(({ input }) => input === `firmware/boards/${board}/main.ts`)!;
  const places = new Map<string, string>();
  function load(id: string) {
    const [command, file, after, fault] =
      FAULTS.find(([, file]) => id === packagePath("firmware", file)) ?? [];
    if (!command) return null;
    const source = readFileSync(id, "utf8").replace(after, `$&${fault}`);
    const line = source.split("\n").findIndex((text) => text.includes(fault)) + 1;
    places.set(command, `firmware/${file}:${line}`);
    return source;
  }
  const built = await rollup({ ...build, plugins: [{ name: "plant", load }, build.plugins] });
  const [{ code }, map] = (await built.generate(build.output as OutputOptions)).output;
  return { places, bundle: code, sourceMap: (map as OutputAsset).source as string };
}

describe.each(["pico", "wifi"] as const)("a fault planted in the %s's firmware", (board) => {
  let fork: Awaited<ReturnType<typeof buildWithFaults>>;
  beforeAll(async () => void (fork = await buildWithFaults(board)), 120_000);
  const at = (command: string) => expect.stringMatching(` at ${fork.places.get(command)}$`);

  function crash(command: string, options: Parameters<typeof createBench>[0]) {
    const bench = createBench({ ...fork, ...options });
    onTestFinished(() => bench.close());
    const steps = [{ wait: 2000 }, { send: command }, { wait: 3000 }, { send: "status" }];
    const events = [...steps, { wait: 500 }].flatMap((step) => bench.step(step));
    const lines = messagesIn(events);
    return {
      event: events.find((event) => event.event === "crash")?.message,
      line: lines.find((line) => line.type === "crash")?.message,
      status: lines.find((line) => line.type === "status")?.crash,
    };
  }

  describe.each(FAULTS.map(([command]) => command))("and met by `%s`", (command) => {
    test("has its place on the virtual board", () => {
      const place = at(command);
      expect(crash(command, {})).toEqual({ event: place, line: place, status: place });
    });

    test.skipIf(noInterpreter)("has its place on the interpreter", () => {
      const place = at(command);
      expect(crash(command, { target: "interpreter" })).toMatchObject({
        event: place,
        line: place,
      });
    });
  });

  test.skipIf(!hasChip(board)).each(["wiring", "hint"])(
    "has its place on the chip: %s",
    (command) => {
      const place = at(command);
      expect(crash(command, { target: "chip" })).toMatchObject({ line: place, status: place });
    },
  );

  test("has no place with another bundle's map", () => {
    const { event, line } = crash("wiring", { sourceMap: undefined });
    expect(event).toBe("Uncaught Error: planted");
    expect(line).toMatch(/^Error: planted @\w{6}:\d+$/);
  });

  test("has no place once the bundle is edited", () => {
    expect(crash("wiring", { bundle: `;${fork.bundle}` }).event).toBe("Uncaught Error: planted");
  });

  test("has no place when the flash holds another program than the map's", () => {
    const memory = createBench({ bundle: `;${fork.bundle}` }).exportMemory();
    expect(crash("wiring", { memory, blank: true }).event).toBe("Uncaught Error: planted");
  });

  test.each(["virtual", "virtual-fixture"] as const)("fails a scenario on %s", async (target) => {
    const yaml = "name: a\nsteps:\n  - command: wiring\n  - expect: { line: { type: wiring } }";
    const [{ stop }] = await runScenarios(parseScenarios(yaml), { ...fork, target });
    expect(stop?.reason).toEqual(at("wiring"));
  });
});

test.skipIf(!SOCAT)("a prop on USB has its crash placed by a test and by the doctor", async () => {
  const file = "firmware/prop/show/lights.ts";
  const source = readFileSync(packagePath(file), "utf8").split("\n");
  const place = ` at ${file}:${source.findIndex((line) => line.includes("btoa(")) + 1}`;
  // Only test mode calls it, once for each frame.
  const fault =
    "{const real=btoa;let frames=0;btoa=(frame)=>(++frames==8&&(btoa=null),real(frame))}";
  const prop = await openPty({ bundle: fault + readBundle("pico"), speed: 10 });
  onTestFinished(() => prop.close());

  const scenarios = parseScenarios(
    "name: a\nsteps:\n  - tap: stumble\n  - never: { sound: failed, during: 9000 }",
  );
  const [{ stop }] = await runScenarios(scenarios, { target: "serial", port: prop.path });
  expect(stop?.reason).toMatch(new RegExp(`The prop crashed: TypeError: .*${place}$`));
  const { text } = await stumbles(["doctor", "--port", prop.path, "--no-selftest"]);
  expect(text).toContain(`${place}"`);
});
