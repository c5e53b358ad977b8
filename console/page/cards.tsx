import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { Card, type CardProps } from "./card.tsx";
import type { VenueState } from "./venue.ts";

/** Draws a card again only when its own prop has changed. */
function StillCard({ prop, room, demo }: CardProps): JSX.Element {
  return useMemo(() => <Card prop={prop} room={room} demo={demo} />, [prop, room, demo]);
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
