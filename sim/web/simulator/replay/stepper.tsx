import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { Result } from "../../../../firmware/engine/index.ts";
import type { ExplainedPress } from "../../../hil/recording/explain.ts";
import { clockText, type Note } from "../../../hil/recording/notes.ts";
import { Working, PressReport } from "../learn/diagrams.tsx";
import { capitalized } from "../../../../hardware/language/messages.ts";
import { keptSignal } from "../kept-signal.ts";

const VERDICTS: Readonly<Record<Result, string>> = {
  ignored: "ignored",
  started: "play starts",
  correct: "correct",
  stage: "stage cleared",
  strike: "strike",
  solved: "solved",
};

const KEY_STEPS: Readonly<Record<string, number>> = { ArrowLeft: -1, ArrowRight: 1 };

/** The press on show, counted from 0. It outlasts a look at another page, and a reload. */
export const place = keptSignal("review-place", 0);

export interface Review {
  readonly name: string;
  readonly recordedAt?: string;
  readonly presses: readonly ExplainedPress[];
  readonly notes: readonly Note[];
  readonly warnings?: readonly string[];
}

export function Stepper({ presses, notes }: Review): JSX.Element {
  const at = place.value;
  const goTo = (to: number): void => void (presses[to] && (place.value = to));
  useLayoutEffect(() => {
    const stepByKey = (event: KeyboardEvent): void => {
      const step = KEY_STEPS[event.key];
      if (!step || event.ctrlKey || event.altKey || event.metaKey) return;
      if ((event.target as HTMLElement).matches("input:not([type=file]), dialog *")) return;
      event.preventDefault();
      goTo(place.value + step);
    };
    addEventListener("keydown", stepByKey);
    return () => removeEventListener("keydown", stepByKey);
  }, [presses]);

  const notesBetween = (from = -1, to = Infinity): JSX.Element[] =>
    notes
      .filter(({ index }) => from < index && index < to)
      .map(({ text }) => <p class="aside note">{text}</p>);
  if (presses.length === 0) {
    return (
      <>
        <p>This recording has no presses.</p>
        {notesBetween()}
      </>
    );
  }

  const press = presses[at];
  const nextStrike = presses.findIndex(({ result }, index) => index > at && result === "strike");
  const jump = (label: string, to: number): JSX.Element => (
    // Not `disabled`, which would drop the focus of someone stepping by keyboard.
    <button aria-disabled={!presses[to]} onClick={() => goTo(to)}>
      {label}
    </button>
  );
  return (
    <>
      <div class="row toolbar">
        {jump("Back", at - 1)}
        {jump("Next", at + 1)}
        {jump("Next strike", nextStrike)}
        <input
          type="range"
          aria-label="Press"
          min={1}
          max={presses.length}
          value={at + 1}
          onInput={(event) => goTo(event.currentTarget.valueAsNumber - 1)}
        />
      </div>
      <div role="status">
        {notesBetween(presses[at - 1]?.index, press.index)}
        <div class="eyebrow">
          Press {at + 1} of {presses.length} · stage {press.before?.stage ?? press.stage} ·{" "}
          {clockText(press.t)}
        </div>
        <h2>
          {capitalized(press.button)}: {VERDICTS[press.result]}
        </h2>
        <PressReport press={press} />
        {at === presses.length - 1 && notesBetween(press.index)}
      </div>
      {press.before && press.result !== "ignored" && (
        <Working game={press.before} pressed={press.button} />
      )}
    </>
  );
}
