// A recording may start mid-game. To replay it, a target is first played into the same position.
import { LAYOUTS, newGame, press, rightMove, waitingGame } from "../../../firmware/engine/index.ts";
import type { Button, Game, Layout } from "../../../firmware/engine/index.ts";

export interface LeadInPress {
  readonly button: Button;
  /** Where the colors are to land, if the press shuffles them. */
  readonly shuffle?: Layout;
  readonly strikes?: boolean;
}

const progressOf = (game: Game): number =>
  game.phase === "ready" ? 0 : game.stage * 100 + game.answered * 2 - Number(game.stumbleOwed) + 1;
const keyOf = (game: Game): string => `${progressOf(game)} ${game.layout} ${game.memory.join()}`;

/** Whether each memory that will not be touched again on the way to `goal` is already right. */
function canStillReach(game: Game, goal: Game): boolean {
  if (progressOf(game) > progressOf(goal)) return false;
  return goal.memory.every((color, flash) => {
    const lastStageToAnswer = flash < goal.answered ? goal.stage : goal.stage - 1;
    const isSettled =
      game.stage > lastStageToAnswer || (game.stage === lastStageToAnswer && flash < game.answered);
    return !isSettled || game.memory[flash] === color;
  });
}

/** Only the shuffles can be chosen, so this tries each of them at every stumble. */
function search(game: Game, goal: Game, tried: Set<string>): LeadInPress[] | undefined {
  const key = keyOf(game);
  if (key === keyOf(goal)) return [];
  if (game.phase === "solved" || tried.has(key) || !canStillReach(game, goal)) return undefined;
  if (game.phase !== "ready") tried.add(key);
  const { button } = rightMove(game);
  for (const shuffle of button === "stumble" ? LAYOUTS : [undefined]) {
    const rest = search(press(game, button, () => shuffle as Layout).game, goal, tried);
    if (rest) return [{ button, shuffle }, ...rest];
  }
  return undefined;
}

/** Plays up to a stage and strikes there, which leaves the module waiting with no memory. */
function restartAt(stage: number, goal: Game, strikes: number): LeadInPress[] {
  const moves: LeadInPress[] = [];
  let game = newGame(goal, goal.level);
  while (game.phase === "ready" || game.stage < stage) {
    const { button } = rightMove(game);
    moves.push({ button, shuffle: button === "stumble" ? goal.initial : undefined });
    game = press(game, button, () => goal.initial).game;
  }
  moves.push({ button: rightMove(game).button === "up" ? "down" : "up", strikes: true });
  // No stumble is owed at a stage's start, so a second one strikes.
  for (let count = 1; count < strikes; count++) {
    moves.push({ button: "stumble", shuffle: goal.initial }, { button: "stumble", strikes: true });
  }
  return moves;
}

/** Presses that bring a new deal to `goal`, but with this many strikes, which is at least one. */
export function leadIn(goal: Game, strikes = 1): LeadInPress[] {
  const tried = new Set<string>();
  for (let stage = goal.stage; stage >= 1; stage--) {
    const rest = search(waitingGame(goal, goal.level, stage, 1), goal, tried);
    if (rest) return [...restartAt(stage, goal, strikes), ...rest];
  }
  throw new Error("The recording starts from a position that no play can reach");
}
