// The real `stumbles console`, in a process that can be killed, on a computer whose clock can step
// and whose disk can fill.
import { execFile, spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, renameSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { digestOf } from "../../console/builtin-broker/secrets.ts";
import { builtinUserOf } from "../../host/settings/identity.ts";
import type { Site, StormProp } from "./prop.ts";
import { VENUE, unless } from "./report.ts";

export const TOKEN = "token-of-the-storm";
export const ROOM_PASSWORD = "password-of-the-room";

const PRELOAD = new URL("clocks.js", import.meta.url).href;

export class ConsoleProcess {
  /** Unset while it does not run. */
  origin: string | undefined;
  private readonly folder: string;
  private child: ChildProcess | undefined;
  private readonly clocksPath: string;
  private readonly offsets = { dateMs: 0, uptimeMs: 0 };
  private stoppedAtMs = Date.now();

  constructor(
    private readonly site: Site,
    private readonly props: StormProp[],
  ) {
    this.folder = join(site.scratch, "data");
    this.clocksPath = join(site.scratch, "clocks.json");
    const logins = props
      .filter(({ cable }) => !cable)
      .map(({ id, name, password }) => ({
        user: builtinUserOf(id),
        name,
        digest: digestOf(password),
      }));
    const secrets = { version: 1, roomPassword: ROOM_PASSWORD, logins, networks: [] };
    mkdirSync(this.folder);
    writeFileSync(join(this.folder, "secrets.json"), JSON.stringify(secrets));
  }

  get logBytes() {
    return statSync(join(this.folder, "games.jsonl"), { throwIfNoEntry: false })?.size ?? 0;
  }

  /** As on a Raspberry Pi, the clock goes on from where it was. */
  async start(options: string[]) {
    const { build, brokerPort, report } = this.site;
    this.moveClocks(this.stoppedAtMs - Date.now(), 0);
    const words = [
      ...["--import", PRELOAD, join(build, "dist", "lib", "cli", "main.js"), "console"],
      ...["--data", this.folder, "--port", "0", "--broker-port", `${brokerPort}`],
      ...["--usb", ...this.props.flatMap(({ cable }) => cable?.path ?? [])],
      ...options,
    ];
    const child = (this.child = spawn(process.execPath, words, {
      env: { ...process.env, STORM_CLOCKS: this.clocksPath, STUMBLES_TOKEN: TOKEN },
      stdio: ["ignore", "pipe", "pipe", "ipc"],
    }));
    let printed = "";
    child.stdout!.on("data", (text) => (printed += text));
    createInterface(child.stderr!).on("line", (line) => report.step(VENUE, `it warns: ${line}`));
    child.on("close", (code) => {
      if (this.child !== child) return;
      report.find(VENUE, `the console ended by itself, with ${code}`);
      report.end();
    });
    const origin = () => /(http:\S+)\/#token/.exec(printed)?.[1];
    await report.settle(VENUE, () => unless(origin(), "the console does not start"));
    this.origin = origin();
    report.step(VENUE, "console started");
  }

  async stop(signal: "SIGKILL" | "SIGTERM") {
    const { child, site } = this;
    if (!child) return;
    site.report.step(VENUE, `console sent ${signal}`);
    this.child = this.origin = undefined;
    const hasEnded = () => child.exitCode !== null || child.signalCode !== null;
    child.kill(signal);
    try {
      await site.report.settle(VENUE, () => unless(hasEnded(), `the console outlives ${signal}`));
    } finally {
      if (!hasEnded() && child.kill("SIGKILL")) await once(child, "exit");
      this.stoppedAtMs = Date.now();
    }
  }

  stepClock(hours: number) {
    this.site.report.step(VENUE, `clock stepped by ${hours} h`);
    this.moveClocks(hours * 3_600_000, 0);
  }

  /** True time, as the props have skipped it. To the console it looks like a sleep. */
  pass(ms: number) {
    this.moveClocks(ms, ms);
  }

  signal(signal: "SIGSTOP" | "SIGCONT") {
    this.site.report.step(VENUE, `console sent ${signal}`);
    this.child!.kill(signal);
  }

  /** No file can grow past this size, and a write that would is cut short. A restart ends it. */
  async limitFiles(bytes: number | "unlimited") {
    this.site.report.step(VENUE, `bytes that a file may have: ${bytes}`);
    await promisify(execFile)("prlimit", ["--pid", `${this.child!.pid}`, `--fsize=${bytes}:`]);
  }

  private moveClocks(dateMs: number, uptimeMs: number) {
    this.offsets.dateMs += dateMs;
    this.offsets.uptimeMs += uptimeMs;
    writeFileSync(`${this.clocksPath}.new`, JSON.stringify(this.offsets));
    renameSync(`${this.clocksPath}.new`, this.clocksPath);
  }
}
