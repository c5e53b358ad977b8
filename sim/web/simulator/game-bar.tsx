// Every control that deals comes here, so that no stray tap or key discards a game in play.
import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { useState, useLayoutEffect, useRef } from "preact/hooks";
import type { Status } from "../../../firmware/prop/messages.ts";
import { LevelChoice, StageChoice } from "./choice.tsx";
import { parseSeed, seedOf, commandsFor, type GameChoice } from "./game-choice.ts";
import { focusStumble } from "./prop/keyboard.ts";
import type { LiveProp } from "./prop/live-prop.ts";

/** The deal that waits for a yes. */
const awaitedDeal = signal<{ deal(): void } | undefined>(undefined);

const isInPlay = (status: Status | undefined): boolean =>
  Boolean(status?.started && !status.result);

export function dealGame(prop: LiveProp, game: GameChoice, onDealt?: () => void): void {
  const deal = (): void => {
    prop.send(...commandsFor(game));
    onDealt?.();
  };
  if (isInPlay(prop.reports.status.value)) awaitedDeal.value = { deal };
  else deal();
}

export function NewGameDialog(): JSX.Element {
  const awaited = awaitedDeal.value;
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => awaited && dialog.current?.showModal(), [awaited]);
  const answer = (isYes: boolean): void => {
    dialog.current?.close();
    awaitedDeal.value = undefined;
    if (isYes) awaited?.deal();
  };
  return (
    <dialog ref={dialog} aria-labelledby="discard" onCancel={() => answer(false)}>
      <p id="discard">Discard the game in play?</p>
      <div class="row">
        <button onClick={() => answer(false)}>Keep playing</button>
        <button class="primary" onClick={() => answer(true)}>
          Discard it
        </button>
      </div>
    </dialog>
  );
}

export function GameBar({ prop }: { prop: LiveProp }): JSX.Element {
  const status = prop.reports.status.value;
  const { level, stages } = (prop.reports.settings.value ?? {}) as Required<GameChoice>;
  // A choice that is not confirmed has to be drawn back.
  void awaitedDeal.value;
  const seed = seedOf(prop.reports);
  const [typed, setTyped] = useState<string>();
  const [problem, setProblem] = useState("");

  /** A typed seed goes before the one in `game`. */
  const deal = (game: GameChoice, then?: () => void): void => {
    try {
      dealGame(prop, typed?.trim() ? { ...game, seed: parseSeed(typed) } : game, () => {
        setTyped(undefined);
        then?.();
      });
      setProblem("");
    } catch (cause) {
      setProblem(`${cause}.`);
    }
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    deal({}, focusStumble);
  };

  return (
    <form class="game-bar row" aria-label="Game" onSubmit={submit}>
      <label class="field">
        <span>Seed</span>
        <input
          value={typed ?? seed ?? ""}
          placeholder={status ? "none" : "unknown"}
          inputMode="numeric"
          autocomplete="off"
          onInput={(event) => setTyped(event.currentTarget.value)}
          // Enter on the seed as it stands plays the same deal again.
          onKeyDown={(event) => event.key === "Enter" && setTyped(event.currentTarget.value)}
        />
      </label>
      <LevelChoice label="Level" value={level} onChoose={(level) => deal({ seed, level })} />
      <StageChoice label="Stages" value={stages} onChoose={(stages) => deal({ seed, stages })} />
      <button class="primary" disabled={!status}>
        {typed?.trim() ? "Play seed" : "New game"}
      </button>
      <p class="problem" role="alert">
        {problem}
      </p>
    </form>
  );
}
