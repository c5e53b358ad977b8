// Follows the server's feed.
import { HEARTBEAT_MS, WRONG_TOKEN_CODE } from "../view.ts";
import type { PropView, RoomWords, Update } from "../view.ts";
import { TOKEN } from "./api.ts";

export interface LiveProp extends PropView {
  /** When the status was true, by this page's `performance.now()`. */
  statusAtMs: number;
  /** What is missing between this page and the prop, which may itself be well. */
  hiddenBy: "console" | "broker" | null;
}

export interface VenueState extends Pick<Update, "problems" | "logRevision" | "demo"> {
  link: "connecting" | "live" | "lost" | "locked";
  props: LiveProp[];
  room?: RoomWords;
}

const RETRY_MS = 1000;
const DEAF_MS = 3 * HEARTBEAT_MS;

function applied(before: VenueState, update: Update): VenueState {
  const { changed, keys, brokerAway, problems, logRevision, demo, room = before.room } = update;
  const known = new Map(before.props.map((prop) => [prop.key, prop]));
  for (const view of changed) {
    const statusAtMs = performance.now() - view.statusAgeMs;
    known.set(view.key, { ...view, statusAtMs, hiddenBy: null });
  }
  const props = keys
    .flatMap((key) => known.get(key) ?? [])
    .map((prop): LiveProp => {
      const hiddenBy = brokerAway && !prop.online && prop.networked ? "broker" : null;
      return hiddenBy === prop.hiddenBy ? prop : { ...prop, hiddenBy };
    });
  return { link: "live", props, problems, logRevision, demo, room };
}

/** With no feed, nothing on the page may look current. */
function cutOff(before: VenueState, link: "lost" | "locked"): VenueState {
  const props = before.props.map((prop): LiveProp => {
    const statusAgeMs = prop.online ? performance.now() - prop.statusAtMs : prop.statusAgeMs;
    return { ...prop, online: false, hint: null, hiddenBy: "console", statusAgeMs };
  });
  return { ...before, link, problems: [], props };
}

/** Shows each new state, for as long as the page is open. */
export function followVenue(show: (state: VenueState) => void): void {
  let state: VenueState = {
    link: "connecting",
    props: [],
    problems: [],
    logRevision: 0,
    demo: false,
  };
  let feed: WebSocket;
  let timer: number;
  const after = (delayMs: number, next: () => void): void => {
    clearTimeout(timer);
    timer = window.setTimeout(next, delayMs);
  };

  function open(): void {
    const url = new URL(`api/feed?token=${encodeURIComponent(TOKEN)}`, location.href);
    feed = new WebSocket(url.href.replace(/^http/, "ws"));
    feed.onmessage = ({ data }) => {
      after(DEAF_MS, drop);
      state = applied(state, JSON.parse(data));
      show(state);
    };
    feed.onclose = ({ code }) => drop(code === WRONG_TOKEN_CODE ? "locked" : "lost");
    after(DEAF_MS, drop);
  }

  function drop(link: "lost" | "locked" = "lost"): void {
    feed.onmessage = feed.onclose = null;
    feed.close();
    after(RETRY_MS, open);
    state = cutOff(state, link);
    show(state);
  }

  open();
  show(state);
}
