import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { packagePath } from "../../support/package-files.ts";

const stumbles = (...args: string[]) =>
  spawnSync(process.execPath, [packagePath("dist/lib/cli/main.js"), ...args], { encoding: "utf8" });

test("stumbles soak counts what it met, and says that it found nothing", () => {
  const { status, stdout } = stumbles("soak", "--games", "3", "--seed", "5", "--board", " ESP32");
  expect(stdout).toMatch(/^ +\d+ {2}\w+ player$/m);
  expect(stdout).toMatch(/^Judged in full: [\d.]+% of \d+ presses that met no fault/m);
  expect(stdout).toMatch(/^3 games in .*\nSeed 5 found nothing\.\n$/m);
  expect(status).toBe(0);
});

test("the number of processes does not change what is met", () => {
  const [one, two] = ["1", "2"].map((jobs) => stumbles("soak", "--games", "22", "--jobs", jobs));
  expect(one.stdout).toContain("22 games in");
  expect(two.stdout.replace(/with .*/, "")).toBe(one.stdout.replace(/with .*/, ""));
});

test("a process that dies is an error, and no pass", () => {
  const dying = "process.send&&process.on('message',()=>process.exit(1))";
  const main = packagePath("dist/lib/cli/main.js");
  const args = ["--import", `data:text/javascript,${dying}`, main, "soak"];
  const { status, stderr } = spawnSync(process.execPath, args, { encoding: "utf8" });
  expect(stderr).toContain("One of the soak's processes has stopped");
  expect(status).toBe(1);
});

test.each([
  ["--games", "0", "a whole number from 1"],
  ["--target", "serial", "virtual, chip"],
  ["--seed", "1.5", "a whole number from 0"],
])("%s %s is an error and not a pass", (option, value, cause) => {
  const { status, stderr } = stumbles("soak", option, value);
  expect(stderr).toContain(cause);
  expect(status).toBe(1);
});
