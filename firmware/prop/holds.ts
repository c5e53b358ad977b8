// Buttons that are held down, which is how a tabletop prop is set up and dealt a new game.
import { BUTTONS, POSITIONS, type Button } from "../engine/terms.ts";
import type { Key } from "../runtime/devices.ts";
import { nowMs, startTimer, type Timer } from "../runtime/time.ts";
import type { Press } from "./machine.ts";
import type { StateName } from "./messages.ts";
import type { Prop } from "./prop.ts";
import { changeSettings, type Session } from "./session.ts";
import { MAX_VOLUME } from "./settings-table.ts";
import type { Show } from "./show/show.ts";
import { isTimed } from "./states.ts";

const NEW_GAME_HOLD_MS = 3000;
const GIVE_UP_HOLD_MS = 5000;
const OPTION_HOLD_MS = 2000;
/** Two buttons that go down within this long of each other are held as a pair. */
const TOGETHER_MS = 1000;
/** A hold is one unbroken closure, but for the bounce at its start. */
const BOUNCE_MS = 20;
/** The button is looked at just before its time is up, so that an exact hold counts. */
const EARLY_MS = 8;
const VOLUME_STEP = 3;
const POWER_ON_POLL_MS = 100;
/** Held for longer than 10 s from power-on, stumble is taken to be stuck. */
const POWER_ON_POLLS = 100;

/** How long this button must be held in this state to do something, or 0 if it never does. */
export function holdMsIn(state: StateName, button: Button): number {
  if (state === "solved" || state === "failed")
    return button === "stumble" ? NEW_GAME_HOLD_MS : OPTION_HOLD_MS;
  if (button === "stumble") return isTimed(state) ? GIVE_UP_HOLD_MS : 0;
  return state === "dealt" ? OPTION_HOLD_MS : 0;
}

/** Times a press that has just been judged. Any later move in the game makes it no hold. */
export function watchHold(prop: Prop, timer: Timer, press: Press, holdMs: number): void {
  const game = prop.sessions.current.match.game;
  const keys = prop.parts.keypad.buttons;
  const button = press.button;
  startTimer(timer, press.atMs + holdMs - EARLY_MS - nowMs(), () => {
    const heldMs = keys.map((key) => key.closedForMs());
    const ownMs = heldMs[BUTTONS.indexOf(button)];
    if (ownMs < holdMs - 2 * BOUNCE_MS || game !== prop.sessions.current.match.game) return;
    // One that went down long before is stuck, and must not stand in the way of the others.
    const together = heldMs
      .slice(0, POSITIONS.length)
      .filter((ms) => ms && Math.abs(ms - ownMs) < TOGETHER_MS);
    prop.dispatch({ kind: "hold", button, isPair: together.length > 1 });
  });
}

/** It counts when the button is let go, so one that is merely stuck starts nothing. */
export function watchPowerOnHold(key: Key, dispatch: Prop["dispatch"]): void {
  function poll(pollsLeft: number): void {
    if (!key.isClosed()) dispatch({ kind: "power-on-hold" });
    else if (pollsLeft) setTimeout(poll, POWER_ON_POLL_MS, pollsLeft - 1);
  }

  if (key.isClosed()) poll(POWER_ON_POLLS);
}

export function changeOption(session: Session, show: Pick<Show, "option">, button: Button): void {
  const settings = session.settings;
  if (button === "up" || button === "down") {
    // Never down to silence, which would look like a broken prop.
    const step = button === "up" ? VOLUME_STEP : -VOLUME_STEP;
    const volume = Math.max(VOLUME_STEP, Math.min(settings.volume + step, MAX_VOLUME));
    changeSettings(session, { volume });
    show.option("volume", button);
  } else {
    const aid = button === "left" ? "colorblind" : "wordlights";
    const value = settings[aid] === "on" ? "off" : "on";
    changeSettings(session, button === "left" ? { colorblind: value } : { wordlights: value });
    show.option(aid, settings[aid]);
  }
}
