import type { Button } from "../../firmware/engine/terms.ts";
import type { AnyClip } from "../../firmware/prop/clips.ts";
import type { OutputName } from "../../firmware/prop/messages.ts";
import type { Rgb } from "../../firmware/prop/palettes.ts";
import type { Language } from "../../hardware/language/messages.ts";
import type { ResetCause } from "./espruino/reset-flags.ts";
import type { FlashImage } from "./parts/flash.ts";

export type Lights = Readonly<Record<Button, Rgb>>;

/** What someone beside the prop would notice. `t` is virtual time, in ms. */
export type BenchEvent =
  | ({ event: "leds"; t: number } & Lights)
  /** A physical prop does not know the language of its card's first folder. */
  | { event: "sound"; t: number; clip: AnyClip; language?: Language }
  | { event: "output"; t: number; name: OutputName; on: boolean }
  | { event: "serial"; t: number; line: string }
  | { event: "crash"; t: number; message: string }
  /** The board published this on the virtual broker, or the broker published the board's will. */
  | { event: "mqtt"; t: number; topic: string; payload: string; retain: boolean }
  /** Only for a cut that no `power` step asked for: one in the middle of a flash operation. */
  | { event: "power"; t: number; on: false };

/** What only a logic analyzer would see. */
export type ProbeEvent =
  /** An ESP32's program is held up for `ms`, connecting to a host that does not answer. */
  | { probe: "connect-stall"; t: number; ms: number }
  /**
   * The event loop has work until then, or with Infinity until the next of these, which may give a
   * time that is past. For `stallMs` of that it only waits, as for an erase. `lostInputs` counts
   * what its queue has dropped since boot, which a chip does not show.
   */
  | { probe: "busy"; t: number; untilMs: number; stallMs: number; lostInputs: number }
  /**
   * A chip's timers slip by `ms`, as Espruino changes from the clock that it starts on. For
   * `stallMs` of that it sees no edges.
   */
  | { probe: "clock-slip"; t: number; ms: number; stallMs: number }
  | { probe: "power"; t: number; on: boolean }
  /** The chip is about to start, from this flash. */
  | { probe: "start"; t: number; after: "power" | ResetCause; memory: FlashImage }
  /** `signal` is what the pin is wired to, such as `up`, `solved` or `busy`. */
  | { probe: "pin"; t: number; pin: string; signal: string; level: boolean }
  /** The program starts a write to the host's port, whether or not anyone will read it. */
  | { probe: "written"; t: number; text: string }
  | { probe: "pixels"; t: number; bytes: readonly number[] }
  /** `t` is when the first byte starts, at 9600 baud. */
  | { probe: "frame"; t: number; to: "player" | "board"; bytes: readonly number[]; meaning: string }
  /** The speaker starts a clip, `silence` too, or stops with a `clip` of null. */
  | { probe: "speaker"; t: number; clip: AnyClip | null; language: Language; volume: number }
  | {
      probe: "flash";
      t: number;
      operation: "write" | "erase";
      address: number;
      bytes: number;
      torn: boolean;
    };

/** One kind of event: `EventOf<"leds">`. */
export type EventOf<Kind extends BenchEvent["event"]> = Extract<BenchEvent, { event: Kind }>;

/** The last line that `stumbles bench` writes for each step. */
export type StepEnd = { event: "done"; t: number } | { event: "error"; message: string };
