export interface PendingCommand {
  /** Without its conditions. */
  readonly command: string;
  readonly isRemote: boolean;
  readonly sentAtMs: number;
  /** Whether its conditions hold just now. */
  readonly applies?: () => boolean;
}

const startsWith = ({ command, applies }: PendingCommand, words: string): boolean =>
  (command === words || command.startsWith(`${words} `)) && (applies?.() ?? true);

/** What the staff have asked for. Each command accounts for one effect, and is then used up. */
export class PendingCommands {
  private pending: PendingCommand[] = [];

  add(command: PendingCommand): void {
    this.pending.push(command);
  }

  any(): boolean {
    return this.pending.length > 0;
  }

  /** `words` are a command's first. */
  has(words: string): boolean {
    return this.indexOf(words) >= 0;
  }

  /**
   * Uses up the oldest command that starts with these words, and returns the rest of it. One by
   * cable goes before one by the broker, which an outage can hold up until the other is forgotten.
   */
  take(words: string): string | undefined {
    const byCable = this.indexOf(words, true);
    const index = byCable < 0 ? this.indexOf(words) : byCable;
    if (index < 0) return undefined;
    return this.pending.splice(index, 1)[0].command.slice(words.length + 1);
  }

  /** The rest of each command that starts with these words. */
  restsOf(words: string): string[] {
    const all = this.pending.filter((command) => startsWith(command, words));
    return all.map(({ command }) => command.slice(words.length + 1));
  }

  drop(isGone: (command: PendingCommand) => boolean): void {
    if (this.any()) this.pending = this.pending.filter((command) => !isGone(command));
  }

  private indexOf(words: string, isByCable = false): number {
    return this.pending.findIndex((one) => !(isByCable && one.isRemote) && startsWith(one, words));
  }
}
