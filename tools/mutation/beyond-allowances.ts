// For each of the soak's allowances, firmware that takes just a little more than it allows.
import type { Allowance } from "../../sim/hil/soak/audit/allowances.ts";
import type { PlantedFault } from "./planted-faults.ts";

export const BEYOND_ALLOWANCES: Readonly<Record<Allowance, readonly PlantedFault[]>> = {
  work: [
    {
      name: "Events wait for 7 ms",
      breaks: "presses",
      file: "prop/reporter.ts",
      from: "this.timer.start(0,",
      to: "this.timer.start(7,",
    },
    {
      name: "The heartbeat takes 44 ms",
      breaks: "running",
      file: "prop/heartbeat.ts",
      from: "noteStorage(prop);",
      to: "for (let calls = 110; calls--; ) getTime();",
    },
    {
      name: "On a chip that is online, a state takes 400 ms more",
      board: "wifi",
      target: "chip",
      breaks: "running",
      file: "prop/network/broker-session.ts",
      from: "const status = statusForLink(prop);",
      to: "const status = statusForLink(prop); for (const endS = getTime() + 0.4; getTime() < endS; );",
    },
  ],
  change: [
    {
      name: "A new state is deaf for 10 ms",
      breaks: "presses",
      file: "prop/machine.ts",
      from: "sessions.current.match), nowMs(), cue)",
      to: "sessions.current.match), nowMs() + 10, cue)",
    },
  ],
  bounce: [
    {
      name: "A button is deaf for 18 ms",
      breaks: "presses",
      file: "drivers/button.ts",
      from: "BOUNCE_S = 0.0166",
      to: "BOUNCE_S = 0.018",
    },
  ],
  chatter: [
    {
      name: "A button is masked after 39 presses",
      breaks: ["presses", "game"],
      file: "drivers/keypad.ts",
      from: "MAX_RUN_PRESSES = 40",
      to: "MAX_RUN_PRESSES = 38",
    },
  ],
  overflow: [
    {
      name: "A press that has waited for 1 s is dropped, with no overflow",
      breaks: "presses",
      file: "drivers/button.ts",
      from: "this.onPress(this, msAt(closedAtS));",
      to: "if (getTime() - closedAtS < 1) this.onPress(this, msAt(closedAtS));",
    },
  ],
  erase: [
    {
      name: "The buttons stay lit through an erase",
      breaks: "lights",
      file: "prop/start.ts",
      from: "lights.darkDuring(erase)",
      to: "erase()",
    },
  ],
  blink: [
    {
      name: "One spike blinks a button",
      breaks: "flashes",
      file: "drivers/button.ts",
      from: "if (isPolling) {",
      to: "this.sample(true); if (isPolling) {",
    },
  ],
  command: [
    {
      name: "A command waits for 310 ms",
      breaks: "replies",
      file: "prop/command-port.ts",
      from: "  }, 0);",
      to: "  }, 310);",
    },
  ],
  cutLine: [
    {
      name: "On USB, a line joins the one that was cut",
      breaks: "replies",
      file: "drivers/usb-port.ts",
      from: 'lead = "\\n";',
      to: "",
    },
  ],
  restart: [
    {
      name: "The watchdog takes 11 s",
      breaks: "running",
      file: "drivers/stm32.ts",
      from: "STM32_WATCHDOG_SECONDS = 8",
      to: "STM32_WATCHDOG_SECONDS = 11",
    },
    {
      name: "Presses are lost for 10 ms before a `reboot` is obeyed",
      breaks: "presses",
      file: "prop/command-port.ts",
      from: "  }, 0);",
      to: '  }, parsed.name === "reboot" ? (clearWatch(), 200) : 0);',
    },
  ],
  unreported: [
    {
      name: "A stage is saved 10 ms after it is reported",
      breaks: "memory",
      file: "prop/referee.ts",
      from: "match.started = true;\n      saveProgress(session.store, match);",
      to: "match.started = true;\n setTimeout(() => saveProgress(session.store, match), 10);",
    },
  ],
  clock: [
    {
      name: "The clock is saved every 32 s",
      breaks: "memory",
      file: "prop/referee.ts",
      from: "CLOCK_SAVE_SECONDS = 28",
      to: "CLOCK_SAVE_SECONDS = 32",
    },
  ],
  oscillator: [
    {
      name: "A fast Pico stays 2% fast",
      breaks: ["presses", "game"],
      file: "drivers/stm32.ts",
      from: "setClockRate(rate);",
      to: "setClockRate(1 + 0.8 * (rate - 1));",
    },
  ],
  upset: [
    {
      name: "The WiFi board drops presses for 4 s after power-on",
      board: "wifi",
      target: "chip",
      breaks: "presses",
      file: "drivers/button.ts",
      from: "private deafUntilS = -1;",
      to: "private deafUntilS = getTime() + 2.8;",
    },
  ],
  player: [
    {
      name: "The player is first tried after 4.5 s",
      breaks: "flashes",
      file: "drivers/dfplayer.ts",
      from: 'timer.start(START_UP_MS, () => probe("probe"));',
      to: 'timer.start(4500, () => probe("probe"));',
    },
  ],
  noBusy: [
    {
      name: "With no BUSY, the guess is 60 ms late",
      breaks: "flashes",
      file: "drivers/dfplayer.ts",
      from: "timer.start(delayMs, () => started(",
      to: "timer.start(delayMs + 60, () => started(",
    },
  ],
  straggler: [
    {
      name: "A prop speaks 200 ms after it was disabled",
      breaks: "lights",
      file: "prop/show/show.ts",
      from: "      scene.afterRound = null;\n      isStageCleared = false;",
      to: 'scene.afterRound = null; isStageCleared = false; if (state === "disabled") setTimeout(scene.say, 100, "off");',
    },
  ],
  outage: [
    {
      name: "A broker is tried again only after 16 s",
      board: "wifi",
      breaks: "network",
      file: "prop/network/connection.ts",
      from: "triedAtMs + backOffMs(MAX_RETRY_MS) - nowMs()",
      to: "16000",
    },
  ],
  absentHost: [
    {
      name: "An ESP32 connects in play to a host that did not answer",
      board: "esp32",
      breaks: "running",
      file: "prop/network/connection.ts",
      from: "!isThere && !mayStall(quiet, sessions)",
      to: "!isThere && !isInPlay(sessions.owner.match)",
    },
  ],
  mending: [
    {
      name: "A button's fault stays for a second more",
      breaks: "game",
      file: "prop/heartbeat.ts",
      from: "noteFault(prop, BUTTONS[index], ",
      to: "setTimeout(noteFault, 1000, prop, BUTTONS[index], ",
    },
  ],
};
