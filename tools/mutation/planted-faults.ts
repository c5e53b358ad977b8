import type { BoardName } from "../../firmware/boards/index.ts";
import type { Invariant } from "../../sim/hil/soak/audit/check.ts";
import type { Patch } from "./build.ts";

export interface PlantedFault extends Patch {
  readonly board?: BoardName;
  readonly target?: "chip";
  /** For a fault that the storm of seed 1 shows through another invariant first. */
  readonly seed?: number;
  /** The invariant that the soak should name, or those of which it may meet either first. */
  readonly breaks: Invariant | readonly Invariant[];
  /** Whether the ready suite should fail too, as it can if the fault needs no mishap to show. */
  readonly isPlain?: boolean;
}

/** The mode in which a hold counts, which is asked as it begins and as it ends. */
const HOLDS_MODE = { file: "prop/machine.ts", from: /"tabletop"(?= .. !?holdMsIn)/g };

export const PLANTED_FAULTS: Readonly<Record<string, PlantedFault>> = {
  "No debounce": {
    breaks: "presses",
    isPlain: true,
    file: "drivers/button.ts",
    from: "BOUNCE_S = 0.0166",
    to: "BOUNCE_S = 0",
  },
  "A spike counts as a press": {
    breaks: "presses",
    isPlain: true,
    file: "drivers/button.ts",
    from: "MIN_CLOSURE_S = 0.000999",
    to: "MIN_CLOSURE_S = 0.0005",
  },
  "Red and green are swapped": {
    breaks: "lights",
    isPlain: true,
    file: "boards/pico/board.ts",
    from: 'order: "GRB"',
    to: 'order: "RGB"',
  },
  "The lock glitches at boot": {
    breaks: "lock",
    isPlain: true,
    file: "drivers/output.ts",
    from: 'pinMode(pin, "output");',
    to: 'pinMode(pin, "output"); pin.write(activeHigh); pin.write(!activeHigh);',
  },
  "A retained command runs": {
    breaks: "lock",
    board: "wifi",
    file: "prop/topics.ts",
    from: "!flags.retain && !flags.dup",
    to: "!flags.dup",
  },
  "A strike is not saved": {
    breaks: "memory",
    isPlain: true,
    file: "prop/referee.ts",
    from: "saveMatch(session.store, match);\n      reportStrike();",
    to: "reportStrike();",
  },
  "A solenoid fires again at boot": {
    breaks: "lock",
    isPlain: true,
    file: "prop/resume.ts",
    from: "if (isHeldOpen(owner)) openLock(owner, false);",
    to: "if (owner.match.opened) openLock(owner, !isHeldOpen(owner));",
  },
  "Mashing costs a strike a second": {
    breaks: ["presses", "flashes", "lights"],
    isPlain: true,
    file: "prop/machine.ts",
    from: 'if (isMashing) enter("struck", atMs, "timeout");',
    to: "if (isMashing) show.redraw();",
  },
  "Stumble brightens when it is owed": {
    breaks: "lights",
    isPlain: true,
    file: "prop/show/show.ts",
    from: "if (game.answered) return",
    to: "if (game.stumbleOwed) return invite();\n if (game.answered) return",
  },
  "Each strike leaks a timer": {
    breaks: "running",
    file: "prop/referee.ts",
    from: "logStrike(match, game.stage, rule);",
    to: "logStrike(match, game.stage, rule);\n setInterval(() => {}, 1000);",
  },
  "The journal is erased with no spare copy": {
    breaks: ["memory", "game"],
    file: "drivers/journal.ts",
    from: "const moved = emptyIndex();",
    to: "const moved = emptyIndex();\n flash.write(E.toString(new Uint8Array(2 * STAMP_BYTES)), current);",
  },
  "A memory outlives an owed stumble": {
    breaks: "presses",
    isPlain: true,
    file: "engine/rules.ts",
    from: "erased ? null :",
    to: "erased ? memory[game.answered] :",
  },
  "No watchdog": {
    breaks: "running",
    file: "drivers/system.ts",
    from: "E.enableWatchdog(watchdogSeconds, false);",
    to: "",
  },
  "A player that has failed is never tried again": {
    breaks: "flashes",
    file: "drivers/dfplayer.ts",
    from: 'startTimer(timer, restMs, () => probe("probe"));',
    to: "startTimer(timer, restMs, () => {});",
  },
  "A command that is a second late runs": {
    breaks: "lock",
    file: "prop/command-port.ts",
    from: "prop.reporter.uptimeMs() >=",
    to: "prop.reporter.uptimeMs() - 1000 >=",
  },
  "A lock test runs in a game that has begun": {
    breaks: "lock",
    file: "prop/machine.ts",
    from: "session.match.started || session.match.result",
    to: "session.match.result",
  },
  "A lock test lasts a second too long": {
    breaks: "lock",
    file: "prop/machine.ts",
    from: "leaveAt(nowMs() + forMs)",
    to: "leaveAt(nowMs() + forMs + 1000)",
  },
  "A power cut loses a pulse that was owed": {
    breaks: "lock",
    file: "prop/match-bytes.ts",
    from: ', "isPulseOwed"]',
    to: "]",
  },
  "`repl` leaves the lock open": {
    breaks: "lock",
    file: "prop/shutdown.ts",
    from: "if (forUpload) lockAndSave(owner);",
    to: "if (forUpload) void 0;",
  },
  "Test mode's events reach the broker": {
    board: "wifi",
    breaks: "network",
    file: "prop/session.ts",
    from: "reporter.emit.bind(reporter, !isTest)",
    to: "reporter.emit.bind(reporter, true)",
  },
  "Rule set 12 has the table of set 11": {
    breaks: "presses",
    file: "engine/rules.ts",
    from: "RLDU DURL",
    to: "RLDU RLDU",
  },
  "A double tap counts": {
    breaks: "presses",
    file: "prop/machine.ts",
    from: "isLate || isDouble ||",
    to: "isLate ||",
  },
  "A solved room has a menu": {
    breaks: "tabletop",
    ...HOLDS_MODE,
    to: '(state === "solved" && button !== "stumble" ? "room" : "tabletop")',
  },
  "A room's team can give up": {
    breaks: "game",
    ...HOLDS_MODE,
    to: '(isTimed(state) ? "room" : "tabletop")',
  },
  "A room sleeps": {
    breaks: "tabletop",
    file: "prop/machine.ts",
    from: "sleepIfUnused();",
    to: "void 0; sleepIfUnused();",
  },
  "The press that wakes it counts": {
    breaks: "presses",
    file: "prop/machine.ts",
    from: 'if (state === "asleep") settle(null);',
    to: 'if (state === "asleep") return settle(null), press(button, nowMs());',
  },
  "The clock runs in its sleep": {
    breaks: "game",
    file: "prop/machine.ts",
    from: "if (!isTimed(prop.state)) return;",
    to: 'if (!isTimed(prop.state) && prop.state !== "asleep") return;',
  },
  "A restart loses the bests": {
    breaks: "tabletop",
    file: "prop/store.ts",
    from: "const found = journal.load();",
    to: 'const found = journal.load(); journal.write({ kind: BESTS, payload: "none" });',
  },
  "A team's language outlasts staff's reset": {
    breaks: ["voice", "game"],
    file: "prop/referee.ts",
    from: "match.disabled = last.disabled;",
    to: "match.disabled = last.disabled; match.teamLanguage = last.teamLanguage;",
  },
  "A clip that a language lacks is left out": {
    breaks: "voice",
    file: "drivers/dfplayer.ts",
    from: "() => fallBack(true)",
    to: '() => (kind === "optional" ? (stop(), answer(1, false)) : fallBack(true))',
  },
  "The voice ignores a team's language": {
    breaks: "voice",
    file: "prop/show/show.ts",
    from: "session.match.teamLanguage ?? ",
    to: "",
  },
  "Rounds never slow down": {
    breaks: "flashes",
    file: "prop/show/flash-loop.ts",
    from: "LONG_PAUSE_MS = 15000",
    to: "LONG_PAUSE_MS = 2300",
  },
};
