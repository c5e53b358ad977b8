// Keeps pages up to date over WebSockets, and scripts with server-sent events. A browser gives one
// site only six plain connections, so with six pages listening on those, no command would get out.
import type { ServerResponse } from "node:http";
import type { WebSocket } from "ws";
import type { Room } from "../adapters/adapter.ts";
import type { Prop } from "../props/prop.ts";
import { HEARTBEAT_MS, type Update } from "../view.ts";

/** A press brings an event, a state and a hint. Changes this close together go as one. */
const GATHER_MS = 10;
/** A sleeping tablet is cut off here, and starts afresh when it wakes. */
const MAX_UNSENT_BYTES = 1 << 20;

const byName = new Intl.Collator("en", { numeric: true }).compare;

interface Listener {
  send(json: string): void;
  unsentBytes(): number;
  cutOff(): void;
}

export class Feed {
  private readonly listeners = new Set<Listener>();
  private readonly changed = new Set<Prop>();
  private readonly heartbeat = setInterval(() => this.flush(), HEARTBEAT_MS).unref();
  private gathering: NodeJS.Timeout | undefined;

  constructor(
    private readonly room: Room,
    private readonly demo: boolean,
  ) {
    room.venue.on("change", (prop) => {
      if (prop) this.changed.add(prop);
      this.gathering ??= setTimeout(() => this.flush(), GATHER_MS);
    });
  }

  joinSocket(socket: WebSocket): void {
    this.join(socket, {
      send: (json) => socket.send(json),
      unsentBytes: () => socket.bufferedAmount,
      cutOff: () => socket.terminate(),
    });
  }

  joinStream(stream: ServerResponse): void {
    stream.writeHead(200, { "Content-Type": "text/event-stream", "Cache-Control": "no-store" });
    this.join(stream, {
      send: (json) => stream.write(`data: ${json}\n\n`),
      unsentBytes: () => stream.writableLength,
      cutOff: () => stream.destroy(),
    });
  }

  close(): void {
    clearInterval(this.heartbeat);
    for (const listener of this.listeners) listener.cutOff();
  }

  private join(connection: WebSocket | ServerResponse, listener: Listener): void {
    const { venue, words } = this.room;
    listener.send(JSON.stringify({ ...this.update(venue.props), room: words }));
    this.listeners.add(listener);
    connection.on("close", () => this.listeners.delete(listener));
  }

  private update(changed: Prop[]): Update {
    const { venue, history } = this.room;
    const props = venue.props.sort((a, b) => byName(a.name, b.name));
    return {
      changed: changed.map((prop) => prop.view()),
      names: props.map(({ name }) => name),
      keys: props.map(({ key }) => key),
      problems: venue.problems,
      brokerAway: venue.brokerAway,
      logRevision: history.log.revision,
      demo: this.demo,
    };
  }

  private flush(): void {
    clearTimeout(this.gathering);
    this.gathering = undefined;
    const json = JSON.stringify(this.update([...this.changed]));
    this.changed.clear();
    for (const listener of this.listeners) {
      if (listener.unsentBytes() > MAX_UNSENT_BYTES) listener.cutOff();
      else listener.send(json);
    }
  }
}
