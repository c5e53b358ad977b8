import type { JSX } from "preact";
import type { Status } from "../../../../firmware/prop/messages.ts";
import { dealGame } from "../game-bar.tsx";
import { ColorName } from "../learn/diagrams.tsx";
import { useStore } from "../store.ts";
import type { LiveProp } from "./live-prop.ts";
import type { Caption, Narrator } from "./narrator.ts";

const ONE_LINE_LETTERS = 50;

/** Blank during play, whatever is owed. */
function promptFor(status: Status | undefined, powered: boolean): string {
  if (!powered) return "The power is off";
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
  const caption = useStore(narrator.caption);
  const announcements = useStore(narrator.announcements);
  const status = useStore(prop.reports.status);
  const { powered } = useStore(prop.board);
  const isReviewing = useStore(prop.fingers.isKeptOff);
  const prompt = isReviewing ? "Close the review to play" : promptFor(status, powered);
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
        {announcements.map(({ id, text }) => (
          <p key={id}>{text}</p>
        ))}
      </div>
    </>
  );
}
