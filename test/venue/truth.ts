// What really happened on one board, from its lock's pin, its speaker and the events that it
// writes, whether or not a cable carries them. Nothing here comes from the console.
import {
  changed,
  flashNumbered,
  newGame,
  press,
  waitingGame,
} from "../../firmware/engine/index.ts";
import type { Game } from "../../firmware/engine/index.ts";
import type { Bench } from "../../sim/bench/bench.ts";
import { parseLine } from "../../sim/bench/lines.ts";
import { Signal } from "../../support/signal.ts";

export interface TrueGame {
  readonly number: number;
  readonly seed: number;
  /** Whether the reset that dealt it ended a lock test. */
  readonly followsLockTest: boolean;
  puzzle: Game;
  started: boolean;
  result: "play" | "override" | "strikes" | "time" | "reset" | null;
  forgiven: number;
  skipped: number;
  addedSeconds: number;
  /** When its solve worked the lock, by the board's time. */
  openedAtMs?: number;
}

export const isSolved = ({ result }: TrueGame) => result === "play" || result === "override";
export const titleOf = ({ number, seed }: TrueGame) => `game ${number} (deal ${seed})`;

export class Truth {
  readonly games: TrueGame[] = [];
  /** Each event, and as `lock` and `sound` what the pin and the speaker did. */
  readonly happened = new Signal<any>();
  isLockOn = false;
  isInLockTest = false;
  /** The last line that it wrote of each type. */
  readonly last: Record<string, any> = {};
  private unfinishedLine = "";

  constructor(private readonly bench: Bench) {
    bench.onProbe((probe) => {
      if (probe.probe === "written") this.read(probe.text);
      if (probe.probe === "start") this.unfinishedLine = "";
    });
    bench.onEvent((event) => {
      if (event.event === "sound") this.happened.tell({ type: "sound", clip: event.clip });
      if (event.event === "crash") this.happened.tell({ type: "crash", message: event.message });
      if (event.event !== "output" || event.name !== "solved") return;
      this.isLockOn = event.on;
      this.happened.tell({ type: "lock", on: event.on });
    });
  }

  get game() {
    return this.games.at(-1)!;
  }

  /** Those that belong in the log. */
  get played() {
    return this.games.filter(({ result }) => result);
  }

  private read(text: string) {
    const lines = (this.unfinishedLine + text).split("\n");
    this.unfinishedLine = lines.pop()!;
    for (const line of lines.flatMap((each): any => parseLine(each) ?? [])) {
      this.last[line.type] = line;
      if (line.t === undefined) continue;
      this.follow(line);
      this.happened.tell(line);
    }
  }

  private follow(event: any) {
    const { game } = this;
    switch (event.type) {
      case "game":
        return this.deal(event);
      case "boot":
        this.isInLockTest = false;
        if (event.resumed && !game.result) this.restartStage(game.puzzle);
        return;
      case "press":
        if (event.result === "ignored") return;
        game.started = true;
        game.puzzle = press(game.puzzle, event.button, () => event.colors).game;
        return;
      case "solved":
      case "failed":
        game.result = event.by;
        this.isInLockTest = false;
        return;
      case "opened":
        game.openedAtMs ??= this.bench.nowMs;
        return;
      case "locktest":
        this.isInLockTest = event.on;
        return;
      case "helped":
        return this.help(event);
    }
  }

  private deal({ game: number, seed, colors, flashes, level }: any) {
    if (this.game?.started) this.game.result ??= "reset";
    const followsLockTest = this.isInLockTest;
    this.isInLockTest = false;
    const puzzle = newGame({ initial: colors, flashes: flashes.map(flashNumbered) }, level);
    const help = { forgiven: 0, skipped: 0, addedSeconds: 0 };
    this.games.push({
      number,
      seed,
      followsLockTest,
      puzzle,
      started: false,
      result: null,
      ...help,
    });
  }

  private help({ how, stage, strikes }: any) {
    const { game } = this;
    if (how === "forgive") game.forgiven++;
    if (how === "skip") game.skipped++;
    if (how === "addtime") game.addedSeconds += ADDED_SECONDS;
    game.puzzle = changed(game.puzzle, { stage, strikes });
    const revives = game.result === { forgive: "strikes", addtime: "time" }[how as string];
    if (revives) game.result = null;
    if (revives || how === "skip") this.restartStage(game.puzzle);
  }

  private restartStage(puzzle: Game) {
    this.game.puzzle = waitingGame(puzzle, puzzle.level, puzzle.stage, puzzle.strikes);
  }
}

/** What every `addtime` of the storm adds. */
export const ADDED_SECONDS = 60;
