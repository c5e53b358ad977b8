// Buttons that are held down, which is how a tabletop prop is set up and dealt a new game.
import { BUTTONS, type Button } from "../engine/terms.ts";
import type { Key } from "../runtime/devices.ts";
import { startTimer, type Timer } from "../runtime/time.ts";
import type { Prop } from "./prop.ts";
import { changeSetting, type Session } from "./session.ts";
import { MAX_VOLUME } from "./settings-table.ts";
import type { Show } from "./show/show.ts";

const NEW_GAME_HOLD_MS = 3000;
const OPTION_HOLD_MS = 2000;
/** A hold is one unbroken closure, but for the bounce at its start. */
const BOUNCE_MS = 20;
const VOLUME_STEP = 3;
const POWER_ON_POLL_MS = 100;
/** Held for longer than 10 s from power-on, stumble is taken to be stuck. */
const POWER_ON_POLLS = 100;

/** Times a button that has just been pressed. */
export function watchHold(prop: Prop, timer: Timer, button: Button): void {
  const holdMs = button === "stumble" ? NEW_GAME_HOLD_MS : OPTION_HOLD_MS;
  startTimer(timer, holdMs, () => {
    const key = prop.parts.keypad.buttons[BUTTONS.indexOf(button)];
    if (key.closedForMs() > holdMs - BOUNCE_MS) prop.dispatch({ kind: "hold", button });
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
    changeSetting(
      session,
      "volume",
      Math.max(VOLUME_STEP, Math.min(settings.volume + step, MAX_VOLUME)),
    );
    show.option("volume", button);
  } else {
    const aid = button === "left" ? "colorblind" : "wordlights";
    changeSetting(session, aid, settings[aid] === "on" ? "off" : "on");
    show.option(aid, settings[aid]);
  }
}
