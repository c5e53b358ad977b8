// All that the tools know of a board. A bundle holds only the `Board` part.
import type { Chip } from "./chip.ts";
import type { Pinout } from "./pinout.ts";
import type { Board, FlashArea } from "./wiring.ts";

/** The board as a physical thing, seen from above with its USB end up. */
export interface Header {
  /** The maker's name for the board that the drawings show. */
  readonly title: string;
  /** Whether every board sold as this one, clones too, has a diode between USB and its 5 V pin. */
  readonly hasDiode: boolean;
  readonly caution: string;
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

/** Where an upload puts things. docs/storage.md has the map. */
export interface FlashLayout {
  /** As an upload stores it, with one byte for each keyword. */
  readonly maxBundleBytes: number;
  /** Holds a copy of all that Storage must keep, while an upload rewrites Storage. */
  readonly backupArea: FlashArea;
  /** Once an upload is done with that area, the program fills it. A file in Storage has the rest. */
  readonly runsFromBackupArea: boolean;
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
