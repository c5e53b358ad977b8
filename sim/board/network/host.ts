import type { World } from "../world.ts";

/** The virtual access point. */
export const WIFI_SSID = "stumbles-bench";
export const WIFI_PASSWORD = "press-stumble";

/** The board's end of a TCP connection. Data is a string of bytes. */
export interface Peer {
  opened(): void;
  data(bytes: string): void;
  /** Before `opened`, this is a refusal. */
  closed(): void;
}

export interface Connection {
  send(bytes: string): void;
  close(): void;
  /** The board has gone without a word, as in a power cut. The far end is left to find out. */
  abandon(): void;
}

export type HostContext = Pick<World, "clock" | "faults" | "emit">;

export interface BrokerMessage {
  readonly topic: string;
  readonly payload: string;
  readonly retain?: boolean;
}

/** Whatever is on the network besides the board. Each board needs its own. */
export interface NetworkHost {
  /** An access point other than the usual one. Both are strings of bytes. */
  readonly wifi?: { readonly ssid: string; readonly password: string };
  attach?(context: HostContext): void;
  /** Whether any machine has this address. */
  has(address: string): boolean;
  /** Whether this port is known, without trying, to refuse. */
  refuses(port: number): boolean;
  connect(address: string, port: number, peer: Peer): Connection;
  /** For the `publish` step. */
  publish?(message: BrokerMessage): void;
  /** The bench is done with it. */
  close?(): void;
}
