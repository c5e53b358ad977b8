// Real Mosquitto with the shipped configuration, its listener and files moved to a scratch place.
import { execFileSync, spawn, type ChildProcess } from "node:child_process";
import { once } from "node:events";
import { chmodSync, readFileSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import getPort from "get-port";
import { packagePath } from "../../support/package-files.ts";
import { findProgram } from "./find-program.ts";

export const MOSQUITTO = findProgram("mosquitto");

export const loginOf = (username: string): { username: string; password: string } => ({
  username,
  password: `${username}'s secret`,
});

async function accepts(port: number): Promise<boolean> {
  const socket = connect(port, "127.0.0.1");
  const [{ status }] = await Promise.allSettled([once(socket, "connect")]);
  socket.destroy();
  return status === "fulfilled";
}

export interface Mosquitto {
  readonly port: number;
  readonly url: string;
  start(): Promise<void>;
  kill(): Promise<void>;
}

export interface MosquittoOptions {
  /** An access list to use in place of the shipped one. */
  readonly acl?: string;
  /** The owner's own configuration, in place of stumbles-new-broker.conf. It is moved likewise. */
  readonly ownConf?: string;
  /** More lines of configuration. */
  readonly extraConf?: string;
}

export const shippedFile = (name: string): string =>
  readFileSync(packagePath("integrations", "mosquitto", name), "utf8");

export async function startMosquitto(
  folder: string,
  options: MosquittoOptions = {},
): Promise<Mosquitto> {
  // Mosquitto reads port 0 as a Unix socket.
  const port = await getPort({ host: "127.0.0.1" });
  const [conf, acl, passwords] = ["conf", "acl", "passwd"].map((end) =>
    join(folder, `stumbles.${end}`),
  );
  const { ownConf = shippedFile("stumbles-new-broker.conf"), extraConf = "" } = options;
  const moved = `${ownConf}\n${shippedFile("stumbles.conf")}\n${extraConf}\n`
    .replace(/^listener 1883$/m, `listener ${port} 127.0.0.1`)
    .replaceAll("/etc/mosquitto", folder);
  writeFileSync(conf, moved);
  writeFileSync(acl, options.acl ?? shippedFile("stumbles.acl"));
  writeFileSync(passwords, "");
  for (const user of ["console", "room", "crypt", "vault"]) {
    const add = ["-b", passwords, user, loginOf(user).password];
    execFileSync(findProgram("mosquitto_passwd") as string, add, { stdio: "ignore" });
  }
  // Started by root, it becomes the user mosquitto.
  for (const path of [folder, acl, passwords]) chmodSync(path, 0o755);

  let broker: ChildProcess;
  async function start(): Promise<void> {
    broker = spawn(MOSQUITTO as string, ["-c", conf], { stdio: "ignore" });
    while (!(await accepts(port))) {
      if (broker.exitCode !== null) throw new Error(`Mosquitto did not start with ${conf}`);
      await sleep(10);
    }
  }
  async function kill(): Promise<void> {
    if (broker.kill("SIGKILL")) await once(broker, "exit");
  }
  await start();
  return { port, url: `mqtt://127.0.0.1:${port}`, start, kill };
}
