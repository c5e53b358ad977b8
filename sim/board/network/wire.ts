import type { Range } from "../random.ts";
import type { World } from "../world.ts";
import type { Connection, Peer } from "./host.ts";
import type { Lan } from "./lan.ts";

export const LATENCY_MS = 2;
const JOIN_WINDOW_MS: Range = [20, 200];
const MAX_PIECE_BYTES = 16;
const PIECE_GAP_MS = 0.5;

/** One TCP connection. Like TCP, it keeps order, and holds data while the way is blocked. */
export class Wire {
  private far: Connection | undefined;
  private gone = false;
  private readonly held: (() => void)[] = [];
  /** What the board has yet to hear. `null` is the far end's close. */
  private readonly inbound: (string | null)[] = [];

  constructor(
    private readonly world: World,
    private readonly lan: Lan,
    private readonly peer: Peer,
    connect: (peer: Peer) => Connection,
  ) {
    lan.wires.add(this);
    this.far = connect({
      opened: () => this.carry(() => this.peer.opened()),
      data: (bytes) => this.carry(() => this.arrive(bytes)),
      closed: () => this.carry(() => this.arrive(null)),
    });
  }

  send(bytes: string): void {
    this.carry(() => this.far?.send(bytes));
  }

  close(): void {
    this.carry(() => {
      this.far?.close();
      this.end();
    });
  }

  /** The far end's program has died, and its machine closes the connection for it. */
  reset(): void {
    this.far?.close();
    this.far = undefined;
    this.carry(() => this.arrive(null));
  }

  abandon(): void {
    this.far?.abandon();
    this.end();
  }

  /** Delivers what was held, if the way is clear. */
  resume(): void {
    while (!this.lan.isBlocked && !this.gone && this.held.length > 0) this.held.shift()?.();
  }

  private end(): void {
    this.gone = true;
    this.lan.wires.delete(this);
    this.peer.closed();
  }

  private carry(deliver: () => void): void {
    this.world.clock.after(LATENCY_MS, () => {
      if (this.gone) return;
      if (this.lan.isBlocked) this.held.push(deliver);
      else deliver();
    });
  }

  private arrive(bytes: string | null): void {
    const { clock, faults } = this.world;
    if (this.inbound.push(bytes) > 1) return;
    const waitMs = faults.has("packets-joined") ? this.lan.random.within(JOIN_WINDOW_MS) : 0;
    clock.after(waitMs, () => this.hand());
  }

  private hand(): void {
    if (this.gone) return;
    const { clock, faults } = this.world;
    if (this.inbound[0] === null) return this.end();
    const closes = this.inbound.includes(null);
    const waiting = this.inbound.splice(0).join("");
    const cut = faults.has("packets-split") ? 1 + this.lan.random.below(MAX_PIECE_BYTES) : Infinity;
    if (cut < waiting.length) this.inbound.push(waiting.slice(cut));
    if (closes) this.inbound.push(null);
    if (this.inbound.length > 0) clock.after(PIECE_GAP_MS, () => this.hand());
    this.peer.data(waiting.slice(0, cut));
  }
}
