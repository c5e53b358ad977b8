import type { BenchEvent, ProbeEvent } from "../../../board/events.ts";
import type { Step } from "../../../bench/steps.ts";
import { commandsIn, type PropLine } from "../../../bench/lines.ts";
import { DIFFICULTIES } from "../rulebook.ts";
import { ALLOWANCES } from "./allowances.ts";
import { failing, type Check, type Fail } from "./check.ts";
import { NETWORK_OUTAGES } from "./conditions.ts";
import type { ExpectedState } from "./expected-state.ts";
import type { PendingCommand } from "./pending-commands.ts";

const fail: Fail = failing("game");

/** The 100 ms for which an input must hold, less rounding. */
const INPUT_HOLD_MS = 99.5;
const TEST_SILENCE_MS = 5000 + ALLOWANCES.command.serialMs;
const BY_HELD_BUTTON = ["volume", "colorblind", "wordlights"];

/** Notes the commands and inputs that are pending, and follows settings and disabling. */
export function staffCheck(expected: ExpectedState): Check {
  const { conditions, pending } = expected;
  let isSubscribed = false;
  /** A boot does not say whether the prop is disabled, so its first light has to. */
  let isJustBooted = false;
  let lastSentAtMs = 0;
  /** A spike too starts the wait for a steady level again. */
  const edgeAtMs: Record<string, number> = { reset: -Infinity, disable: -Infinity };
  let resetClosedAtMs: number | undefined;
  let disable = { isClosed: false, sinceMs: -Infinity, heldUntilMs: -Infinity };

  function onStep(step: Step): void {
    if ("send" in step && conditions.powered && !conditions.faults.has("usb-unplugged")) {
      add(step.send, false);
      lastSentAtMs = conditions.nowMs;
    }
    // Even a retained command is live to a prop that is listening as it is published.
    if ("publish" in step && isSubscribed) add(step.publish.payload, true);
    if ("close" in step) moveInput(step.close, true);
    if ("open" in step) moveInput(step.open, false);
  }

  function onProbe(probe: ProbeEvent): void {
    if (probe.probe === "pin") edgeAtMs[probe.signal] = probe.t;
    const mergedSinceMs = conditions.mergedSinceMs(probe);
    if (edgeAtMs.reset >= mergedSinceMs) expected.expect("reset");
    if (edgeAtMs.disable >= mergedSinceMs) disable.heldUntilMs = probe.t;
  }

  function onEvent(event: BenchEvent): void {
    if (event.event !== "leds" || !isJustBooted || conditions.isDark) return;
    // The light may be test mode's, whose line comes after it.
    if (!expected.disabledByCommand || !pending.has("test on")) enable();
  }

  function onLine(line: PropLine): void {
    if (line.type === "setting") change(line.name);
    else if (line.type === "testing") switchSession(line.on);
    else if (line.type === "enabled") {
      // Only here: a boot's first light is not the effect of an `enable` that is still on its way.
      pending.take("enable");
      expected.cancelPulse();
      enable();
    } else if (line.type === "disabled") {
      const isByInput = disable.isClosed || !conditions.loop.isOver(disable.heldUntilMs);
      if (!isByInput && pending.take("disable") === undefined) fail("it disabled itself");
      if (!isByInput && !pending.has("enable")) expected.disabledByCommand = true;
      expected.disabled = true;
      expected.cancelPulse();
    } else if (line.type === "boot") isJustBooted = expected.disabled = true;

    if (line.type !== "boot" && line.type !== "network") return;
    isSubscribed = line.type === "network" && ["topic", "online"].includes(line.step);
    if (isSubscribed) return;
    const mayWait = line.type === "network" && pending.has("solve") && expected.mayOwePulse;
    // But for `reboot`, which closes the link before its effect shows.
    pending.drop(({ isRemote, command }) => isRemote && command !== "reboot");
    if (mayWait && !pending.has("solve")) expected.expect("solve");
  }

  function onTime(): void {
    const { disabled, disabledByCommand } = expected;
    pending.drop(isStale);
    const { halt, powered, loop } = conditions;
    const isAtPrompt = halt?.by === "repl" && powered && loop.isOver(halt.atMs);
    if (isAtPrompt) expected.owner.unlocked = false;
    if (conditions.isOver(conditions.bootedAtMs)) isJustBooted = false;
    if (isAtPrompt || (disabled && !isJustBooted)) expected.cancelPulse();
    const heardAtMs = Math.max(lastSentAtMs, conditions.lastOnMs(["serial-noise", "serial-flood"]));
    if (expected.isTesting && conditions.isOver(heardAtMs, TEST_SILENCE_MS))
      fail("test mode has outlasted its host");
    const { isClosed } = disable;
    if (!conditions.isOver(edgeAtMs.disable, INPUT_HOLD_MS)) return;
    if (isClosed && !disabled) fail("the disable input has no effect");
    if (!isClosed && disabled && disabledByCommand === false)
      fail("it stays dark with nothing to disable it");
  }

  /** A command that has had no effect by now was lost, or had none to have. */
  function isStale({ command, isRemote, sentAtMs }: PendingCommand): boolean {
    const { serialMs, solenoidRestMs } = ALLOWANCES.command;
    const sinceMs = Math.max(sentAtMs, isRemote ? conditions.lastOnMs(NETWORK_OUTAGES) : 0);
    const restMs = command === "solve" && expected.mayOwePulse ? solenoidRestMs : 0;
    return conditions.isOver(sinceMs, (isRemote ? conditions.remoteMs : serialMs) + restMs);
  }

  function add(text: string, isRemote: boolean): void {
    for (const line of commandsIn(text)) {
      const words = line.trim().split(/\s+/);
      const [, guard = ""] = words[0].toLowerCase() === "if" ? words.splice(0, 2) : [];
      const clauses = guard.toLowerCase().split(",");
      const [verb = "", name = "", ...value] = words;
      const unquoted = value.join(" ").replace(/^"(.*)"$/, "$1");
      const typed = [verb.toLowerCase(), name.toLowerCase(), unquoted].join(" ").trim();
      // So that it can never account for a solve.
      const command = typed.replace(/^solve test/, "locktest");
      const isAsItIs = command === `set ${name} ${expected.settings.get(name)}` && !pending.any();
      if (verb === "status" || verb === "result" || (isAsItIs && !expected.isAsleep)) continue;
      if (isRemote && /^(repl|test)\b/.test(command)) continue;
      if (typed.startsWith("set difficulty ") && unquoted in DIFFICULTIES) {
        const { level, stages } = DIFFICULTIES[unquoted];
        add(`set level ${level}\nset stages ${stages}`, isRemote);
      }
      if (command === "enable" || command === "disable") expected.disabledByCommand = undefined;
      const sentAtMs = expected.nowMs;
      const applies = (): boolean =>
        !(isRemote && expected.isTesting) && clauses.every((clause) => holds(clause, sentAtMs));
      pending.add({ command, isRemote, sentAtMs, applies });
    }
  }

  /** Whether a command's condition may have held in this turn, or before the firmware stopped. */
  function holds(condition: string, sentAtMs: number): boolean {
    const { match } = expected;
    const [key, value] = condition.split("=");
    if (key === "game") return Number(value) === match?.number;
    if (key === "stage" || key === "strikes") return Number(value) === match?.book[key];
    const ranAtMs = conditions.isSteady ? conditions.loop.turnStartMs : sentAtMs;
    // `before` goes by the prop's own uptime, which never regains what a chip's clock has slipped.
    const { slip } = conditions.loop;
    const lostMs = slip.fromMs > conditions.bootedAtMs ? slip.lostMs : 0;
    const uptimeMs = ranAtMs - conditions.bootedAtMs - lostMs;
    return key !== "before" || conditions.atLeast(uptimeMs) < Number(value) * 1000;
  }

  /** No event says whether the other session is disabled, so the lights have to. */
  function switchSession(isTest: boolean): void {
    if (isTest && pending.take("test on") === undefined)
      fail("test mode began, and nobody had asked");
    expected.cancelPulse();
    if (!isTest && !expected.isTesting) return;
    expected.endLockTest();
    if (isTest) expected.startTest();
    else expected.endTest();
    expected.disabled = true;
    if (conditions.isDark) expected.enter();
    else enable();
  }

  function moveInput(contact: string, isClosed: boolean): void {
    const { nowMs } = expected;
    if (contact === "disable" && isClosed !== disable.isClosed) {
      const wasHeld = !isClosed && nowMs - disable.sinceMs >= conditions.atLeast(INPUT_HOLD_MS);
      const heldUntilMs = wasHeld ? nowMs : disable.heldUntilMs;
      disable = { isClosed, sinceMs: nowMs, heldUntilMs };
    }
    if (contact !== "reset" || isClosed === (resetClosedAtMs !== undefined)) return;
    if (isClosed) expected.expect("reset");
    else if (nowMs - (resetClosedAtMs as number) < conditions.atLeast(INPUT_HOLD_MS))
      pending.take("reset");
    resetClosedAtMs = isClosed ? nowMs : undefined;
  }

  function enable(): void {
    const { isClosed, sinceMs } = disable;
    const isInputHeld = isClosed && conditions.isOver(sinceMs, INPUT_HOLD_MS);
    if (isInputHeld || expected.disabledByCommand)
      fail("it came to life while it was meant to be disabled");
    if (!pending.has("disable")) expected.disabledByCommand = false;
    expected.disabled = isJustBooted = false;
    expected.enter();
  }

  function change(name: string): void {
    const { settings, match } = expected;
    if (name === "mode" || name === "lock") {
      expected.unlocked = false;
      expected.cancelPulse();
    }
    const isByButton = expected.isOptionHeld() && !expected.isRoom && BY_HELD_BUTTON.includes(name);
    const value = pending.take(`set ${name}`);
    if (isByButton) settings.delete(name);
    else if (value !== undefined) settings.set(name, value);
    else {
      const chosen = pending.take(`assist ${name}`);
      if (chosen === undefined || !match) fail(`the setting ${name} changed, and nobody had asked`);
      if (name === "language") match.team = { ...match.team, language: [chosen] };
    }
    if (expected.isRoom && settings.get("rule-set") === "random") expected.expect("set rule-set 1");
  }

  return { onStep, onProbe, onEvent, onLine, onTime };
}
