// What a board with a radio adds to the devices.

/** A WiFi station. A callback may never come, so the caller keeps its own time limit. */
export interface Radio {
  join(ssid: string, password: string, done: (joined: boolean) => void): void;
  /** Leaves the network, so that the next `join` starts the radio afresh. False if it cannot yet. */
  stop(): boolean;
  /** Asks whether it is still joined, and brings `rssi` up to date. */
  check(done: (joined: boolean) => void): void;
  /** Calls back once a connection to this host will not block. */
  approach(host: string, done: () => void): void;
  /** In dBm. */
  rssi(): number | null;
}

export interface Login {
  readonly host: string;
  readonly port: number;
  readonly clientId: string;
  readonly user: string;
  readonly password: string;
  /** Retained. */
  readonly will: { readonly topic: string; readonly payload: string };
}

export interface BrokerMessage {
  readonly topic: string;
  readonly payload: string;
  readonly retain: boolean;
  readonly dup: boolean;
  /** Only the start of the payload is here. */
  readonly isTooLong: boolean;
  /** Bytes of it may have been lost on the way. */
  isDamaged?: boolean;
}

export interface BrokerRequest {
  /** A function, so that the login is not held in memory. */
  login(): Login;
  /** The broker has to grant the first. */
  readonly subscriptions: readonly string[];
  /** "login" once TCP is up, and "topic" once logged in. */
  onStep(step: "login" | "topic"): void;
  onSubscribed(): void;
  onMessage(message: BrokerMessage): void;
  /** Called once, unless `close` came first. The code is that of a refused login, or else 0. */
  onLost(returnCode: number): void;
}

export interface BrokerConnection {
  /** Written since the socket was last empty. */
  unsentBytes: number;
  publish(topic: string, payload: string, retain: boolean): void;
  /** Leaves politely, so the will is not sent. */
  close(): void;
}

export interface NetworkParts {
  readonly radio: Radio;
  /** Throws if there is no socket to be had. On ESP32 it blocks until the host answers. */
  connectToBroker(request: BrokerRequest): BrokerConnection;
}
