// What Espruino 2v29 has and @types/espruino, which dates from 1v95, lacks.

declare function setTimeout<Args extends unknown[]>(
  callback: (...args: Args) => void,
  delayMs: number,
  ...args: Args
): number;
declare function setInterval(callback: () => void, periodMs: number): number;
declare function pinMode(pin: Pin, mode: string): void;

/** `time` is in seconds, and was taken in the interrupt, however late the callback runs. */
interface WatchEvent {
  readonly state: boolean;
  readonly time: number;
}

declare const Pin: new (name: string) => Pin;
declare const I2C: new () => I2C;

interface PinTimer {
  /** Times are in ms. */
  add(task: { type: "SET"; pin: Pin; value: number; time: number; interval?: number }): number;
  list(): { readonly id: number; readonly pins?: readonly Pin[] }[];
  remove(id: number): boolean;
}

declare const process: {
  readonly version: string;
  memory(collectsGarbage: false): { blocksize: number };
  on(event: "uncaughtException", listener: (error: unknown) => void): void;
  removeAllListeners(event: "uncaughtException"): void;
};

declare interface Serial {
  isConnected(): boolean;
  write(...pieces: string[]): void;
  removeAllListeners(event: string): void;
}

declare namespace E {
  function CRC32(data: string | Uint8Array): number;
  function enableWatchdog(timeoutSeconds: number, kickedWhenIdle: boolean): void;
  function getAddressOf(value: object, ofItsBytes: false): number;
  function getRTCPrescaler(asMeasured: boolean): number;
  function reboot(): void;
  function setConsole(device: Serial | null, options: { force: boolean }): void;
  function sum(bytes: Uint8Array): number;
  function toUint8Array(bytes: string): Uint8Array;
  function toString(...bytes: (number | string | ArrayLike<number>)[]): string;
}

declare function require(name: "neopixel"): { write(pin: Pin, bytes: string): void };
declare function require(name: "timer"): PinTimer;
declare function require(name: "Flash"): typeof Flash;
declare function require(name: "Storage"): {
  read(name: string): string | undefined;
  list(): string[];
};

/** With no id, these clear every timer, intervals included, or every watch. */
declare function clearTimeout(): void;
declare function clearWatch(): void;
declare function peek8(address: number): number;
declare function peek32(address: number): number;

declare function require(name: "TelnetServer"): { setOptions(options: { mode: "off" }): void };

declare function require(name: "net"): {
  connect(options: { host: string; port: number }): {
    on(event: "data", listener: (bytes: string) => void): void;
    on(event: "drain" | "close", listener: () => void): void;
    write(bytes: string): void;
    end(): void;
  };
};

declare function require(name: "Wifi"): {
  disconnect(): void;
  /** ESP32 only, in these forms. */
  connect(ssid: string, options: { password: string }): void;
  on(event: "associated" | "connected" | "disconnected", listener: (details: object) => void): void;
  stopAP(): void;
  getStatus(): { station: string; rssi?: number };
  ping(host: string, onEach: (result: { totalBytes: number; seqNo: number }) => void): void;
  /** Espruino WiFi only. `at` is there while its radio is on. `onLine` returns itself to hear more. */
  setHostname(name: string, done: (error?: string | null) => void): void;
  at?: AtModule;
};

interface AtModule {
  cmd(command: string, timeoutMs: number, onLine: (line?: string) => unknown): void;
  isBusy(): boolean;
  /** The Wifi module calls this with a socket's data, at the radio's prompt. */
  write(bytes: string): void;
  /** Each handler takes the lines that start with its key. These are the module's own. */
  debug(printsAllTraffic: false): { lineHandlers: Record<string, (line: string) => void> };
  registerLine(start: string, handler: (line: string) => void): void;
  unregisterLine(start: string): void;
}

/** Espruino's own variables. `JSN` is what the Espruino WiFi's module gave to `NetworkJS.create`. */
interface HiddenGlobals {
  "\xff": {
    JSN: {
      create(host: string, port: number, type: number): number;
      /** Espruino calls this for each socket at the end of each turn. A number is an error. */
      recv(socket: number, maxBytes: number): string | number;
      send(socket: number, bytes: string): number;
      close(socket: number): void;
    };
  };
}
