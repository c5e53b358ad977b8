// The buttons that end a game or open a lock, each with the question that it asks first.
import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { isBefore030 } from "../../host/old-firmware.ts";
import { isSolved } from "../view.ts";
import type { Action } from "./action.tsx";
import { command } from "./api.ts";
import { Confirm } from "./dialog.tsx";
import type { LiveProp } from "./venue.ts";
import { TABLETOP_WORDS } from "./words.ts";

const LOCK_TEST_MINUTES = 5;

interface ButtonProps {
  prop: LiveProp;
  action: Action;
}

interface CommandProps extends ButtonProps {
  label: string;
  line: string;
  isAllowed: boolean;
  question?: { title: string; yes: string; children: string };
}

export function isUsable({ online, status }: LiveProp): boolean {
  return online && !status.testing;
}

/** A question is about the game as it stood when it was asked, and is withdrawn if that changes. */
function CommandButton(given: CommandProps): JSX.Element {
  const { prop, action, label, line, question } = given;
  const isAllowed = given.isAllowed && isUsable(prop);
  const { game, mode } = prop.status;
  const standing = [game, isSolved(prop.status), mode, isAllowed].join();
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
        <Confirm {...question} onYes={send} onClose={() => setAskedOf(undefined)} />
      )}
    </>
  );
}

/** It asks first only when a team would lose its game. */
export function ResetButton(given: ButtonProps & { label?: string }): JSX.Element {
  const { name, status } = given.prop;
  const lead = status.result ? "Help the team can still restart this game" : "A game is under way";
  const question = {
    title: `Reset ${name}?`,
    yes: "Yes, reset it",
    children: `${lead}, at stage ${status.stage} of ${status.stages}. After a reset, the team starts again.`,
  };
  const asked = status.started && !isSolved(status) ? question : undefined;
  return <CommandButton label="Reset" {...given} line="reset" isAllowed question={asked} />;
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
      label={isSolved(status) ? "Solve again" : "Solve"}
      line="solve"
      isAllowed={mayOpen(given.prop)}
      question={{ title: `Solve ${name}?`, yes: "Yes, solve it", children: text }}
    />
  );
}

export function TestLockButton(given: ButtonProps): JSX.Element {
  const { name, status } = given.prop;
  if (status.lockTest) {
    // Firmware 0.2.0 solved a game to test its lock.
    const line = status.result ? "reset" : "solve test off";
    return <CommandButton {...given} label="Lock again" line={line} isAllowed />;
  }
  const effect =
    `This opens its lock. The prop locks it again after ${LOCK_TEST_MINUTES} minutes, or when you ` +
    "press Lock again. A latch gets one pulse. It is no game, and room software hears of no solve.";
  const children = status.mode === "tabletop" ? TABLETOP_WORDS : effect;
  const question = { title: `Test the lock of ${name}?`, yes: "Yes, open it", children };
  return (
    <CommandButton
      {...given}
      label="Test lock"
      line={`solve test ${LOCK_TEST_MINUTES * 60}`}
      isAllowed={!status.started && !status.result && mayOpen(given.prop)}
      // The relay refuses it for an older prop, and says why.
      question={isBefore030(status) ? undefined : question}
    />
  );
}
