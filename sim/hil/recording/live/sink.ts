import type { RecordingHead } from "../format.ts";

/** Where a live prop's lines go. Whatever feeds it sends nothing that changes the game. */
export interface Sink {
  /** Called once, before any line. */
  begin(head: RecordingHead, propName: string): void;
  line(text: string): void;
  /** Lines may be missing from here on, until the next one. */
  lost(why: string): void;
}
