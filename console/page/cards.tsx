import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { circumstancesOf, useAction, Failure } from "./action.tsx";
import { askProp } from "./api.ts";
import { Card, type CardProps } from "./card.tsx";
import type { VenueState, LiveProp } from "./venue.ts";
import { absenceWords, headline, updateWords } from "./words.ts";

/** In place of the card of a prop whose firmware is too old for the console. */
function UpdateCard({ prop }: { prop: LiveProp }): JSX.Element {
  const action = useAction(circumstancesOf(prop));
  const [words, tone] = headline(prop);
  return (
    <article class="card outdated" aria-label={prop.name} tabIndex={-1}>
      <header>
        <h2>{prop.name}</h2>
        <span class={`pill ${tone}`}>{words}</span>
      </header>
      {!prop.online && <p class={`notice ${tone}`}>{absenceWords(prop)}</p>}
      <p>{updateWords(prop)}</p>
      <Failure of={action} />
      {!prop.online && (
        <button onClick={() => action.run(() => askProp(prop, "forget", ""))}>Forget</button>
      )}
    </article>
  );
}

/** Draws a card again only when its own prop has changed. */
function StillCard({ prop, room, demo }: CardProps): JSX.Element {
  return useMemo(
    () =>
      prop.needsUpdate ? <UpdateCard prop={prop} /> : <Card prop={prop} room={room} demo={demo} />,
    [prop, room, demo],
  );
}

export function Cards({ venue: { props, room, demo, link } }: { venue: VenueState }): JSX.Element {
  return (
    <>
      {demo && (
        <p class="aside">
          These props are virtual. Two have pretend teams. To play one yourself, click its buttons.
        </p>
      )}
      {link === "live" && props.length === 0 && (
        <p class="empty">No props yet. Add one under Set up, or wait for yours to connect.</p>
      )}
      <div class="cards">
        {room &&
          props.map((prop) => <StillCard key={prop.key} prop={prop} room={room} demo={demo} />)}
      </div>
    </>
  );
}
