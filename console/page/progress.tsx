// How far a team has come, and what it should do next.
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { resultWords } from "../log/logged-game.ts";
import { clockRuns, isSolved } from "../view.ts";
import { MAX_GAME_SECONDS } from "../../firmware/prop/settings-table.ts";
import type { LiveProp } from "./venue.ts";
import { minutes } from "./words.ts";

/** Counts on between statuses. Those are in whole seconds, so it never steps back by one. */
function Clock({ prop }: { prop: LiveProp }): JSX.Element {
  const { status, online } = prop;
  const [, redraw] = useState(0);
  const shown = useRef(0);
  const runs = clockRuns(status);
  useEffect(() => {
    const timer = runs && online ? setInterval(() => redraw(performance.now()), 250) : undefined;
    return () => clearInterval(timer);
  }, [runs, online]);

  // It stops where it stood when the prop was lost.
  const ageMs = online ? performance.now() - prop.statusAtMs : prop.statusAgeMs;
  const counted = Math.floor(status.seconds + (runs ? ageMs / 1000 : 0));
  const now = Math.min(counted, status.timeLimit || MAX_GAME_SECONDS);
  if (!runs || shown.current !== now + 1) shown.current = now;
  return <>{minutes(shown.current)}</>;
}

export function Figures({ prop }: { prop: LiveProp }): JSX.Element {
  const { stage, stages, strikes, strikeLimit, timeLimit } = prop.status;
  return (
    <dl class="figures">
      <dt>Stage</dt>
      <dd class="stage">
        <b>{stage}</b> of {stages}
      </dd>
      <dt>Strikes</dt>
      <dd class={`strikes ${strikes ? "some" : ""}`}>
        <b>{strikes}</b>
        {strikeLimit > 0 && ` of ${strikeLimit}`}
      </dd>
      <dt>Time</dt>
      <dd class="time">
        <b>
          <Clock prop={prop} />
        </b>
        {timeLimit > 0 && <span class="limit"> of {minutes(timeLimit)}</span>}
      </dd>
    </dl>
  );
}

/** What to show when there is no press to give a hint about. */
function advice({ online, status }: LiveProp): [lead: string, sentence: string] | undefined {
  const { result, lockTest } = status;
  if (!online) return ["Last known state", "A prop that has power plays on by itself."];
  if (status.faults.includes("adapter")) return ["No supply", "Only USB keeps its board running."];
  if (status.state === "asleep") return ["Asleep", "A press wakes it. Its game and clock wait."];
  if (status.state === "menu") return ["In its menu", "It deals a new game when the menu closes."];
  if (status.testing || status.state === "selftest") {
    return ["Test in progress", "The team's game comes back afterwards."];
  }
  const lock = status.unlocked ? "The lock is open. " : "";
  if (lockTest && !result) return ["Lock test", `${lock}The prop ends the test by itself.`];
  if (result) {
    const reset = isSolved(status)
      ? "Reset it for the next team."
      : "Help the team to let it play on, or reset it.";
    return [resultWords({ result, lockTest }), lock + reset];
  }
  if (status.phase === "disabled") {
    return ["Dark and silent", "It wakes when you enable it, unless an earlier puzzle holds it."];
  }
}

const STEP_TITLES = ["Rule", "Where", "Answer"];

/** The step stays as it is from press to press, so that staff can talk a team through a stage. */
export function Advice({ prop, language }: { prop: LiveProp; language: string }): JSX.Element {
  const { hint, status } = prop;
  const [step, setStep] = useState(0);
  useEffect(() => setStep(0), [status.game, status.stage]);
  const other = advice(prop);
  const [lead, sentence] = other ?? [`Next: ${hint?.button ?? "…"}`, hint?.steps[step]];
  const press = prop.online && prop.lastPress;
  return (
    <div class="advice">
      <strong>{lead}</strong>
      {press && (
        <small class={`last-press ${press.result}`} data-t={press.t}>
          Last: {press.button}, {press.result === "stage" ? "stage cleared" : press.result}
        </small>
      )}
      <p lang={other ? undefined : language}>{sentence}</p>
      {!other && (
        <div class="hint-steps" role="group" aria-label="Hint to read out">
          {STEP_TITLES.map((title, index) => (
            <button aria-pressed={index === step} onClick={() => setStep(index)}>
              {index + 1} {title}
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
