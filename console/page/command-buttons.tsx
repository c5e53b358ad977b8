// The buttons that end a game or open a lock, each with the question that it asks first.
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { isSolved } from "../view.ts";
import type { Action } from "./action.tsx";
import { command } from "./api.ts";
import { Confirm } from "./dialog.tsx";
import type { LiveProp } from "./use-venue.ts";
import { TABLETOP_WORDS } from "./words.ts";

interface ButtonProps {
  prop: LiveProp;
  action: Action;
}

interface CommandProps extends ButtonProps {
  label: string;
  line: string;
  isAllowed: boolean;
  question?: { title: string; yes: string; text: ComponentChildren };
}

export function isUsable({ online, status }: LiveProp): boolean {
  return online && !status.testing;
}

/** A question is about the game as it stood when it was asked, and is withdrawn if that changes. */
function CommandButton(given: CommandProps): JSX.Element {
  const { prop, action, label, line, question } = given;
  const isAllowed = given.isAllowed && isUsable(prop);
  const { game, result, mode } = prop.status;
  const standing = [game, isSolved(result), mode, isAllowed].join();
  const [askedOf, setAskedOf] = useState<string>();
  useLayoutEffect(() => {
    if (askedOf === undefined || askedOf === standing) return;
    setAskedOf(undefined);
    action.fail(`${prop.name} changed while you were being asked, so nothing was sent.`);
  }, [standing]);

  const send = (): void => void action.run(() => command(prop, line));
  return (
    <>
      <button
        disabled={!isAllowed}
        aria-disabled={action.busy}
        onClick={question ? () => action.busy || setAskedOf(standing) : send}
      >
        {label}
      </button>
      {question && askedOf === standing && (
        <Confirm {...question} onYes={send} onClose={() => setAskedOf(undefined)}>
          {question.text}
        </Confirm>
      )}
    </>
  );
}

/** It asks first only when a team would lose its game. */
export function ResetButton({
  label = "Reset",
  ...given
}: ButtonProps & { label?: string }): JSX.Element {
  const { name, status } = given.prop;
  const question = {
    title: `Reset ${name}?`,
    yes: "Yes, reset it",
    text: `A game is under way, at stage ${status.stage} of ${status.stages}. The team would start again.`,
  };
  const isUnderWay = status.started && !status.result;
  return (
    <CommandButton
      {...given}
      label={label}
      line="reset"
      isAllowed
      question={isUnderWay ? question : undefined}
    />
  );
}

function mayOpen({ status, hasNamesake }: LiveProp): boolean {
  return status.phase !== "disabled" && !hasNamesake;
}

export function SolveButton(given: ButtonProps): JSX.Element {
  const { name, status } = given.prop;
  const effect = status.opened
    ? "A lock that opens with a pulse gets another one."
    : "This ends the puzzle and opens its lock.";
  const text = status.mode === "tabletop" ? TABLETOP_WORDS : effect;
  return (
    <CommandButton
      {...given}
      label={isSolved(status.result) ? "Solve again" : "Solve"}
      line="solve"
      isAllowed={mayOpen(given.prop)}
      question={{ title: `Solve ${name}?`, yes: "Yes, solve it", text }}
    />
  );
}

export function TestLockButton(given: ButtonProps): JSX.Element {
  const { name, status } = given.prop;
  const effect =
    "This opens its lock, and counts as no game. Room software hears of a solve, so its doors " +
    "and effects are tested too. Press Reset afterwards.";
  const text = status.mode === "tabletop" ? TABLETOP_WORDS : effect;
  const isUntouched = !status.started && (!status.result || status.lockTest);
  return (
    <CommandButton
      {...given}
      label="Test lock"
      line="solve test"
      isAllowed={isUntouched && mayOpen(given.prop)}
      question={{ title: `Test the lock of ${name}?`, yes: "Yes, open it", text }}
    />
  );
}
