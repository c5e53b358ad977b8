// Which board is at the prompt, and whether its Espruino can run the firmware.
import { BOARDS, BOARD_NAMES, type BoardName } from "../../firmware/boards/index.ts";
import { TESTED_ESPRUINO } from "../../support/espruino-files.ts";

/** From the board's `process.env`. */
export interface Environment {
  readonly BOARD: string;
  readonly VERSION: string;
  readonly SERIAL: string;
}

/** Espruino on a computer, which has no chip to harm and may stand in for any board. */
const DESKTOP_BUILD = "LINUX";

/** 2v26 cannot watch many of the ESP32's pins, and 2v25 cannot join a network on the WiFi board. */
const OLDEST_ESPRUINO = "2v27";

/** A version is such as 2v29, or 2v29.41 for a build on the way to the next release. */
const compareVersions = new Intl.Collator("en", { numeric: true }).compare;

export function untestedNotice({ VERSION }: Environment): string | undefined {
  return compareVersions(VERSION, TESTED_ESPRUINO) > 0
    ? `This board's Espruino ${VERSION} is newer than ${TESTED_ESPRUINO}, the one that the firmware ` +
        `is tested on. Try the prop well, and install ${TESTED_ESPRUINO} if it misbehaves.`
    : undefined;
}

export function checkSameBoard(found: BoardName, wanted: BoardName | undefined): void {
  if (wanted && wanted !== found) {
    throw new Error(
      `This board is an ${BOARDS[found].title}, not an ${BOARDS[wanted].title}. ` +
        "Check --port, or leave out --board.",
    );
  }
}

export function identify({ BOARD, VERSION }: Environment, wanted?: BoardName): BoardName {
  // A bundle writes to fixed flash addresses, which on another chip could hold Espruino itself.
  const board =
    BOARD === DESKTOP_BUILD
      ? wanted
      : BOARD_NAMES.find((name) => BOARDS[name].espruinoBuild === BOARD);
  if (!board) {
    throw new Error(
      BOARD === DESKTOP_BUILD
        ? "This is Espruino on a computer. Say which board it stands for with --board."
        : `This board runs Espruino's ${BOARD} build. The firmware needs an Espruino Pico, ` +
            "an Espruino WiFi, or a classic ESP32 with the plain ESP32 build: see docs/flashing.md.",
    );
  }
  checkSameBoard(board, wanted);
  if (!/^\d+v/.test(VERSION) || compareVersions(VERSION, OLDEST_ESPRUINO) < 0) {
    throw new Error(
      `This board's Espruino ${VERSION} is too old: the firmware needs ${OLDEST_ESPRUINO} or later. ` +
        "Update Espruino from https://www.espruino.com/Download, as docs/flashing.md describes.",
    );
  }
  return board;
}
