// All that the tools know of a board. A bundle holds only the `Board` part.
import type { Chip } from "./chip.ts";
import type { FlashLayout } from "./flash-layout.ts";
import type { Pinout } from "./pinout.ts";
import type { Board } from "./wiring.ts";

/** The board as a physical thing, seen from above with its USB end up. */
export interface Header {
  /** The maker's name for the board that the drawings show. */
  readonly title: string;
  readonly fiveVolts: string;
  readonly threeVolts: string;
  /** Whether every board sold as this one, clones too, has a diode between USB and its 5 V pin. */
  readonly hasDiode: boolean;
  /** Turns Espruino's name for a pin into the printed one. */
  readonly printedName: (pin: string) => string;
  readonly caution: string;
  readonly sizeMm: readonly [width: number, length: number];
  /** From the USB end to the first pin of each row. */
  readonly firstPinMm: number;
  /** Where the antenna starts and ends, measured from the USB end. */
  readonly antennaMm: readonly [from: number, to: number] | null;
  /** The cable's molded end: its size, and how far right of the board's middle it sits. */
  readonly plugMm: { readonly width: number; readonly height: number; readonly offset: number };
}

/** docs/wiring.md gives the source of each figure. */
export interface Power {
  /** What the board can pass on from USB. */
  readonly limitMa: number;
  readonly radioOffMa: number;
  readonly radioOnMa: number;
  /** The most that lies between USB and the 5 V pin. */
  readonly fuseOhms: number;
  readonly diodeVolts: number;
}

export interface BoardSpec extends Board, FlashLayout {
  readonly title: string;
  /** `process.env.BOARD` in the Espruino build that the bundle is for. */
  readonly espruinoBuild: string;
  readonly radio: "at-commands" | "on-chip" | null;
  readonly chip: Chip;
  readonly pinout: Pinout;
  readonly header: Header;
  readonly power: Power;
}
