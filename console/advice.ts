// The doctor and the upload advise commands, which cannot have a port that the console holds.
import type { Finding } from "../host/doctor/parts.ts";

const PAGE_WORDS: readonly (readonly [RegExp, string])[] = [
  [/, or leave out --port.*/, "."],
  [/Check --port, or leave out --board\./, "A spare must be the same kind of board."],
  [/ and run `stumbles doctor`/, " and try again"],
  [/Run the same command again/, "Try again"],
  [/run `stumbles flash --config FILE`|flash it/, "give that file to the upload"],
  [/with --config FILE, or choose --default-wiring/, "in a config file"],
  [/Run `stumbles flash`( again)?/, "Upload the firmware on the Set up tab"],
  [/run `stumbles doctor --reset`/, "press Reset on its card"],
  [/run `stumbles settings set (\w+)-(\w+)[^`]*`/, "type the $1-$2 again"],
  [/Run `stumbles settings set name [^`]*`, or change/, "Change"],
  [/so it is not the prop that was to be updated/, "so stop, and choose Replace or a new prop"],
  [/with `stumbles settings import`/, "from a file in its Settings"],
  [/`stumbles console`/, "another console"],
];

export function inPageWords(text: string): string {
  return PAGE_WORDS.reduce((sofar, [command, words]) => sofar.replace(command, words), text);
}

/** A step's failure that comes with its fixes. */
export class Problems extends Error {
  readonly findings: readonly Finding[];
  /** Whether its cause has gone since, where the console can see that. */
  isMended = (): boolean => false;

  constructor(...findings: Finding[]) {
    super(findings.map(({ what }) => what).join(" "));
    this.findings = findings;
  }

  until(isMended: () => boolean): this {
    return Object.assign(this, { isMended });
  }
}

/** Any other error has its advice in its message. */
export function findingsOf(error: Error): Finding[] {
  const all = error instanceof Problems ? error.findings : [{ what: error.message, fixes: [] }];
  const distinct = new Map(all.map(({ what, fixes }) => [inPageWords(what), fixes]));
  return [...distinct].map(([what, fixes]) => ({ what, fixes: fixes.map(inPageWords) }));
}
