// Once a second: feeds the watchdog, lets the clock run, and looks for faults.
import { BUTTONS } from "../engine/terms.ts";
import { noteAdapter, noteFault, noteStorage } from "./health.ts";
import type { Prop } from "./prop.ts";

const HEARTBEAT_MS = 1000;
const BEATS_PER_PLAYER_CHECK = 30;

export function startHeartbeat(prop: Prop): void {
  const core = prop.shutdown.core;
  let beats = 0;

  function lookForFaults(): void {
    noteStorage(prop);
    noteAdapter(prop);
    prop.parts.keypad.buttons.forEach((key, index) => {
      const trouble = key.tick();
      noteFault(prop, BUTTONS[index], trouble && `${trouble}-${BUTTONS[index]}`);
    });
    // In play, the words themselves show whether the player works.
    beats = (beats + 1) % BEATS_PER_PLAYER_CHECK;
    prop.parts.player.check(!beats && !["playing", "shuffling", "asleep"].includes(prop.state));
  }

  function beat(): void {
    // An interval would make up for every beat that a stall has cost, one after another.
    setTimeout(beat, HEARTBEAT_MS);
    core.system.kickWatchdog();
    if (core.host.check) core.host.check();
    prop.dispatch({ kind: "tick" });
    // Each half takes a chip 7 ms, and a press can be lit in between.
    setTimeout(lookForFaults, 0);
  }

  setTimeout(beat, HEARTBEAT_MS);
}
