// The small interfaces that the drivers offer and the prop is handed. Neither imports the other.

export interface Pixels {
  readonly order: string;
  /** One button's share of a frame: this color, `times` as bright. */
  encode(rgb: readonly number[], times: number): string;
  write(frame: string): void;
  /** A function that sends the frame, as quickly as the board can. */
  prepare(frame: string): () => void;
}

export interface PlayerListener {
  /** With `language`, it works, but has had to play a track from the card's first folder. */
  onFault(fault: "player" | "card" | "language" | null): void;
  onSent(track: number, folder: number): void;
  onBusy(busy: boolean): void;
}

/** Whether a clip began to sound. A player with no BUSY cannot tell. */
export type Heard = boolean | "unknown";

export interface Player {
  /** Set it before the first turn of the event loop. */
  listener: PlayerListener;
  /** Plays after whatever is waiting. `onStart` runs as sound begins, or once it is known not to. */
  play(track: number, onStart?: (heard: Heard) => void, mustAnswer?: boolean): void;
  /** Stops the sound and forgets all that is waiting. `onStart` is told only with `mustAnswer`. */
  hush(): void;
  /** Call it once a second. It probes if it may, and has nothing else to do. */
  check(mayProbe: boolean): void;
  setVoice(volume: number, folder: number): void;
  isWorking(): boolean;
  /** How many clips have yet to start. */
  queued(): number;
  /** From `play` to sound, as last seen. */
  latencyMs(): number;
  /** Stops hearing the player, whose frames would otherwise start timers after a halt. */
  close(): void;
}

export interface JournalRecord {
  /** From 1 to 15. */
  readonly kind: number;
  /** Up to 1,000 bytes. They come back padded with spaces. */
  readonly payload: string;
}

export interface JournalContents {
  /** The newest intact record of each kind, oldest first. */
  readonly records: JournalRecord[];
  /** Something that was fully written may be lost, or nothing can be stored. One write clears it. */
  readonly isDamaged: boolean;
}

export interface Journal {
  /** Call once, before anything else. */
  load(): JournalContents;
  /** The payload of the newest record of this kind, or "". */
  read(kind: number): string;
  /** Erases only if there is no other way. False if the record is not stored. */
  write(record: JournalRecord): boolean;
  /** Does now any erase that writing this much could need. */
  makeRoom(bytes: number): void;
  /** What can be written with no erase. A record takes 4 to 7 bytes more than its payload. */
  freeBytes(): number;
  /** Is given each erase to run. The chip sees no edges meanwhile. */
  aroundErase: ((erase: () => void) => void) | null;
}

export interface System {
  /** Differs from chip to chip. */
  readonly id: number;
  /** Differs with `salt`, even on ESP32, whose `hwRand` is the same at every boot. */
  randomSeed(salt: number): number;
  kickWatchdog(): void;
  onCrash(listener: (message: string) => void): void;
  /** Ends every timer and watch, so that no more of the program runs. */
  halt(): void;
  reboot(afterMs: number): void;
}

export interface HostPort {
  listen(listener: (chunk: string) => void): void;
  writeLine(line: string): void;
  /** Call it once a second, so that the port notices output that was cut. */
  check?(): void;
  /** Stops listening. Lines can still be written. */
  close(): void;
  handBack(): void;
}

/** A switch to ground. The chip can also close it itself, for test mode. */
export interface Contact {
  isClosed(): boolean;
  pull(low: boolean): void;
}

export interface WiredInput extends Contact {
  /** Told of each change in `isClosed`. */
  listener: (() => void) | null;
}

export interface Key extends Contact {
  /** Runs as soon as the button looks pressed, a few ms before the press counts. */
  reflex: (() => void) | null;
  /** Told true just after the reflex, and false if that was noise after all. */
  onReflex: ((isLit: boolean) => void) | null;
  /** How long the contact has been closed without a break. */
  closedForMs(): number;
  /** Call once a second. */
  tick(): "stuck" | "chatter" | null;
}

/** With `forMs`, the chip ends the pulse by itself, even while the program is held up. */
export type OutputLine = (on: boolean, forMs?: number) => void;

export interface Keypad {
  readonly buttons: readonly Key[];
  /** Says whether the press did anything. Set it before the first turn of the event loop. */
  listener: (index: number, atMs: number) => boolean;
  /** Whether a press from before this time may yet reach the listener. */
  mayPrecede(atMs: number): boolean;
}
