import {
  mkdirSync,
  mkdtempSync,
  readFileSync,
  readdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished, vi } from "vitest";

/** A folder that holds these files and is gone after the test. */
export function folderWith(files: Record<string, string | Buffer> = {}) {
  const root = mkdtempSync(join(tmpdir(), "stumbles media "));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  return root;
}

/** Every file's bytes, one character each, by its path with forward slashes. */
export function contentsOf(root: string) {
  return Object.fromEntries(
    readdirSync(root, { recursive: true, encoding: "utf8" })
      .filter((path) => statSync(join(root, path)).isFile())
      .map((path) => [path.replaceAll("\\", "/"), readFileSync(join(root, path), "latin1")]),
  );
}

/** Runs a subcommand in this process, and returns what it printed. */
export async function run(name: string, ...args: string[]) {
  // A command remembers the options that it has been given.
  vi.resetModules();
  const { command } = await import(`../../cli/${name}.ts`);
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  try {
    command.exitOverride().configureOutput({ writeErr() {} });
    await command.parseAsync(args, { from: "user" });
    return log.mock.calls.join("\n");
  } finally {
    log.mockRestore();
  }
}
