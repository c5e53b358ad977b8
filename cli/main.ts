#!/usr/bin/env node
import { VERSION } from "../firmware/prop/version.ts";
import { subcommand } from "./options.ts";

/** One file per subcommand. Each exports its `command`, and is loaded only when it is needed. */
const SUBCOMMANDS = [
  "play",
  "flash",
  "card",
  "doctor",
  "settings",
  "manual",
  "console",
  "bench",
  "test",
  "record",
  "replay",
  "soak",
  "get-espruino",
];

const program = subcommand("stumbles")
  .description("Play, build, run and test a Simon Stumbles prop.")
  .version(VERSION);

const asked = process.argv[2];
for (const name of SUBCOMMANDS.includes(asked) ? [asked] : SUBCOMMANDS) {
  program.addCommand((await import(`./${name}.js`)).command);
}

try {
  await program.parseAsync();
} catch (error) {
  console.error(`stumbles: ${error instanceof Error ? error.message : String(error)}`);
  process.exitCode = 1;
}
