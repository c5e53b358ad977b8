import type { JSX } from "preact";
import { dealGame } from "../game-bar.tsx";
import { ColorName } from "../learn/diagrams.tsx";
import type { LiveProp } from "./live-prop.ts";
import type { Caption, Narrator } from "./narrator.ts";

const ONE_LINE_LETTERS = 50;

/** Blank during play, whatever is owed. */
function promptFor({ reports, board }: LiveProp): string {
  const status = reports.status.value;
  if (!board.value.powered) return "The power is off";
  if (!status) return "The prop does not answer on its serial port";
  if (status.state === "selftest") return "A self-test is running";
  const again = status.mode === "tabletop" ? " Hold stumble for a new game" : "";
  return {
    ready: status.started ? "Press stumble to try this stage again" : "Press stumble to start",
    playing: "",
    solved: `Solved in ${status.seconds} s.${again}`,
    failed: `Game over.${again}`,
    disabled: "The prop is disabled",
  }[status.phase];
}

function CaptionText({ flash, number, pulse, words }: Caption): JSX.Element {
  return (
    <>
      {flash && <span class="count">Flash {number} </span>}
      {flash && <ColorName color={flash} />}
      {pulse && <span>White pulse on {pulse}</span>}
      {words && <span class="words"> {words.startsWith("[") ? words : `“${words}”`}</span>}
    </>
  );
}

export function Captions({ prop, narrator }: { prop: LiveProp; narrator: Narrator }): JSX.Element {
  const caption = narrator.caption.value;
  const status = prop.reports.status.value;
  const isReviewing = prop.fingers.isKeptOff.value;
  const prompt = isReviewing ? "Close the review to play" : promptFor(prop);
  const isLong = (caption?.words?.length ?? 0) > ONE_LINE_LETTERS;
  return (
    <>
      <p class={`caption ${isLong ? "long" : ""}`} aria-hidden="true">
        {caption && !isReviewing ? (
          <CaptionText {...caption} />
        ) : (
          <span class="prompt">{prompt}</span>
        )}
      </p>
      <p class="score eyebrow">
        <span role="status">
          Stage <b>{status?.stage ?? "?"}</b> of {status?.stages ?? "?"}
        </span>
        <span role="status">
          Strikes <b>{status?.strikes ?? "?"}</b>
        </span>
        <button class="link narrow-only" disabled={!status} onClick={() => dealGame(prop, {})}>
          New game
        </button>
      </p>
      <p class="unseen" role="status">
        {prompt}
      </p>
      <div class="unseen" role="log" aria-label="Lights and voice">
        {narrator.announcements.value.map(({ id, text }) => (
          <p key={id}>{text}</p>
        ))}
      </div>
    </>
  );
}
