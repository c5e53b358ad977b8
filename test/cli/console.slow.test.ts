import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { packagePath } from "../../support/package-files.ts";
import { scratchFolder, until } from "../console/support.ts";

test("a console has its folder alone until it is killed, and --room-login works beside it", async () => {
  const folder = scratchFolder();
  const base = [packagePath("dist/lib/cli/main.js"), "console", "--data", folder];
  const serve = [...base, "--port", "0", "--broker-port", "0", "--usb", `${folder}/no-port`];
  const run = (args: string[]) => promisify(execFile)(process.execPath, args);
  async function start() {
    const child = spawn(process.execPath, serve);
    onTestFinished(() => void child.kill("SIGKILL"));
    let output = "";
    child.stdout.on("data", (text) => (output += text));
    await until(() => expect(output).toContain("Ctrl-C"));
    return () => once((child.kill("SIGKILL"), child), "exit");
  }

  const kill = await start();
  await expect(run(serve)).rejects.toMatchObject({
    stderr: expect.stringContaining("already running"),
  });
  expect((await run([...base, "--room-login"])).stdout).toMatch(/Password: \w{32}/);
  await kill();
  await (
    await start()
  )();
});
