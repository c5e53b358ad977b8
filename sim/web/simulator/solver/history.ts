// The solver after each answer so far. Undo takes back one, and a reload loses none.
import { DEFAULT_GAME } from "../game-choice.ts";
import { keptSignal } from "../kept-signal.ts";
import type { Setup, Solver } from "./solver-state.ts";

const MAX_UNDO = 500;

export interface Answered {
  /** Null until the starting colors are told. */
  readonly solver: Solver | null;
  /** The colors told so far of the layout that is being asked for. */
  readonly told?: string;
  /** A strike was reported between two stages, and it has yet to be told in which. */
  readonly asksWhichStage?: boolean;
}

export const setup = keptSignal<Setup>("solver setup", { ...DEFAULT_GAME, stage: 1 });
export const history = keptSignal<readonly Answered[]>("solver answers", [{ solver: null }]);

export function go(solver: Solver | null, rest?: Omit<Answered, "solver">): void {
  history.value = [...history.value.slice(-MAX_UNDO), { solver, ...rest }];
}

export function undo(): void {
  history.value = history.value.slice(0, -1);
}
