// What several subcommands share. The types of their options are inferred from the flags.
import { Command, InvalidArgumentError, Option } from "@commander-js/extra-typings";
import { MAX_SEED } from "../firmware/engine/chance.ts";

export function subcommand(name: string): Command {
  return new Command(name).showHelpAfterError("Add --help for usage.");
}

export const PORT_OPTION = [
  "--port <name>",
  "the board's serial port (default: the only board plugged in)",
] as const;

/** A parser for an option's value. Its refusal starts with `opening`, such as "A port is". */
export function wholeNumber(
  opening: string,
  least: number,
  most: number,
): (typed: string) => number {
  return (typed) => {
    const number = /^\d+$/.test(typed.trim()) ? Number(typed) : NaN;
    if (number >= least && number <= most) return number;
    throw new InvalidArgumentError(`${opening} a whole number from ${least} to ${most}.`);
  };
}

export const parseSeed = wholeNumber("A seed is", 0, MAX_SEED);
export const parsePort = wholeNumber("A port is", 0, 65535);

/** Throws unless it is one of the names, in any letter case. */
export function oneOf<Name extends string>(names: readonly Name[], typed: string): Name {
  const name = names.find((each) => each === typed.trim().toLowerCase());
  if (name === undefined) throw new InvalidArgumentError(`The choices are ${names.join(", ")}.`);
  return name;
}

/** An option that takes one of these names. A second is refused, as it would replace the first. */
export function choice<Flags extends string, Name extends string>(
  flags: Flags,
  description: string,
  names: readonly Name[],
): Option<Flags, undefined, undefined, Name> {
  let given: Name | undefined;
  return new Option(flags, description).choices(names).argParser((typed) => {
    if ((given ??= oneOf(names, typed)) === oneOf(names, typed)) return given;
    throw new InvalidArgumentError(`This takes only one, and already has ${given}.`);
  });
}
