// The options that `test` and `replay` share.
import type { Command } from "@commander-js/extra-typings";
import type { RigOptions } from "../../sim/hil/targets/rig.ts";
import { TARGET_NAMES, type TargetName } from "../../sim/hil/targets/target.ts";
import { choice } from "../options.ts";
import { buildCommand, type BuildOptions } from "./build.ts";

type TargetOptions = Pick<RigOptions, "port" | "fixturePort" | "lockDisconnected" | "charger"> & {
  target: TargetName;
};

export const CHARGER_OPTION = ["--charger", "start with no computer on USB"] as const;

export const isPhysical = ({ target }: TargetOptions): boolean =>
  target === "serial" || target === "fixture";

export function targetCommand(name: string): Command<[], BuildOptions & TargetOptions> {
  return buildCommand(name)
    .addOption(choice("--target <name>", "where to run", TARGET_NAMES).default("virtual"))
    .option("--port <path>", "a physical prop's port, if not the only board's")
    .option("--fixture-port <path>", "the test fixture's port")
    .option("--lock-disconnected", "your word that a real solve can open no lock")
    .option(...CHARGER_OPTION);
}

/** On a physical prop, Ctrl-C has to wait until the prop has its own settings back. */
export function stopSignalFor(options: TargetOptions): AbortSignal | undefined {
  if (!isPhysical(options)) return undefined;
  const controller = new AbortController();
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    process.on(name, () => {
      console.error("\nStopping, once the prop is as it was.");
      controller.abort(new Error("The run was interrupted"));
    });
  }
  return controller.signal;
}
