// The people at a prop's buttons.
import { POSITIONS, press, rightMove, type Button } from "../../firmware/engine/index.ts";
import { SHUFFLE_MS, STRIKE_QUIET_MS } from "../../firmware/prop/show/show.ts";
import type { StormProp } from "./prop.ts";
import { isSolved } from "./truth.ts";

const HOLD_MS = 60;

/** It returns as soon as the prop has judged the press, before the console can have heard. */
function push(prop: StormProp, button: Button) {
  const { last } = prop.truth;
  const earlier = last.press;
  prop.step({ close: button });
  if (!prop.skipUntil(() => last.press !== earlier)) prop.find(`${button} was not judged`);
  return async () => {
    prop.skip(HOLD_MS);
    prop.step({ open: button });
    const deafMs = { strike: STRIKE_QUIET_MS, started: SHUFFLE_MS }[last.press.result as string];
    await prop.pass(HOLD_MS + (deafMs ?? 0));
  };
}

const tap = (prop: StormProp, button: Button) => push(prop, button)();

function isAtLastPress({ game: { puzzle } }: StormProp) {
  return press(puzzle, rightMove(puzzle).button, () => puzzle.layout).result === "solved";
}

export async function begin(prop: StormProp) {
  while (!prop.game.result && prop.game.puzzle.phase === "ready") await tap(prop, "stumble");
}

export async function strike(prop: StormProp) {
  await begin(prop);
  if (prop.game.result) return;
  const right = rightMove(prop.game.puzzle).button;
  await tap(
    prop,
    POSITIONS.find((button) => button !== right)!,
  );
}

export async function playToLastPress(prop: StormProp) {
  while (!prop.game.result && !isAtLastPress(prop)) {
    await tap(prop, rightMove(prop.game.puzzle).button);
  }
}

/** `atOnce` happens in the very moment of the solve. */
export async function solve(prop: StormProp, atOnce?: () => unknown) {
  await playToLastPress(prop);
  if (prop.game.result) return;
  const letGo = push(prop, rightMove(prop.game.puzzle).button);
  prop.skipUntil(() => prop.game.result, 1);
  // The events of one press are written one after another.
  if (prop.truth.isLockOn) prop.skipUntil(() => prop.game.openedAtMs, 1);
  await atOnce?.();
  await letGo();
}

/** A solenoid may have to rest first. */
export function awaitLock(prop: StormProp) {
  if (!isSolved(prop.game)) return;
  if (!prop.skipUntil(() => prop.game.openedAtMs, 100)) prop.find("its lock never opened");
}
