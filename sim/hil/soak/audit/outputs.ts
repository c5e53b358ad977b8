import type { OutputName } from "../../../../firmware/prop/messages.ts";
import type { BenchEvent } from "../../../board/events.ts";
import { ALLOWANCES, TURN_MS } from "./allowances.ts";
import { Violation, type Check } from "./check.ts";
import type { ExpectedState } from "./expected-state.ts";

const PULSE_MS = { solved: 500, strike: 250 };
const MINUTE_MS = 60_000;
const MOST_COIL_MS_A_MINUTE = 12_000;

/** One of the two wired outputs. Each time that it comes on uses up one reason to. */
export function outputCheck(expected: ExpectedState, name: OutputName): Check {
  const { conditions, pending } = expected;
  let isOn = false;
  let isPulse = false;
  let changedAtMs = 0;
  let pulses: { fromMs: number; untilMs: number }[] = [];
  let heldUntilMs = 0;
  /** A pulse also serves what is asked in the turn in which it ends. */
  let servesUntilMs = -Infinity;
  let unexplainedSinceMs: number | undefined;

  function isHeld(): boolean {
    return name === "solved" && expected.owner.unlocked;
  }

  function isSolenoid(): boolean {
    return name === "solved" && expected.owner.settings.get("lock") === "pulse";
  }

  function onEvent(event: BenchEvent): void {
    if (event.event !== "output" || event.name !== name) return;
    if (event.on) isPulse = name === "strike" || isSolenoid();
    if (!event.on && isPulse && name === "solved") checkCoil(event.t);
    // The line that gives the reason is written just after.
    if (event.on) unexplainedSinceMs ??= event.t;
    isOn = event.on;
    changedAtMs = event.t;
  }

  function onTime(): void {
    const { owedSinceMs, nowMs } = expected;
    if (unexplainedSinceMs !== undefined) explain(unexplainedSinceMs);
    else if (isOn) owedSinceMs[name] = undefined;
    if (isHeld() || unexplainedSinceMs !== undefined) heldUntilMs = nowMs;
    if (isOn) return checkEnd();
    if (isPulse && changedAtMs >= conditions.loop.turnStartMs) servesUntilMs = nowMs;
    const dueMs = isHeld() ? Math.max(changedAtMs, expected.cutAtMs) : owedSinceMs[name];
    const restMs = isSolenoid() ? ALLOWANCES.command.solenoidRestMs : 0;
    if (dueMs !== undefined && dueMs > servesUntilMs && conditions.isOver(dueMs, restMs))
      fail("is off when it should be on");
  }

  function explain(sinceMs: number): void {
    const { owedSinceMs } = expected;
    // `solve` on a solved prop has no event, and nor has what the firmware stopped just after.
    const isLock = name === "solved" && expected.isRoom;
    const mayRepeat = isLock && expected.isSolved && !expected.isTesting && !expected.disabled;
    if (owedSinceMs[name] === undefined && mayRepeat && pending.take("solve") !== undefined)
      expected.openLock();
    const isAsked = pending.has("solve") || pending.has("locktest");
    const mayTimeOut = expected.settings.get("signal") === "failure" && expected.match?.timeLimit;
    const hadCause = expected.verdictsAtStop.includes(name) || (isLock ? isAsked : mayTimeOut);
    if (owedSinceMs[name] !== undefined || (!conditions.isSteady && hadCause && expected.isRoom)) {
      owedSinceMs[name] = unexplainedSinceMs = undefined;
    } else if (conditions.loop.isOver(sinceMs)) {
      fail("came on with no cause");
    }
  }

  /** The hardware ends a pulse, so neither a stalled program nor a hang may stretch it. */
  function checkEnd(): void {
    const { nowMs } = expected;
    const { slip } = conditions.loop;
    const slipMs = slip.untilMs > changedAtMs ? slip.ms : 0;
    const isLate = isPulse
      ? nowMs - changedAtMs > conditions.atMost(PULSE_MS[name]) + TURN_MS + slipMs
      : conditions.halt?.by === "repl"
        ? conditions.loop.isOver(conditions.halt.atMs)
        : conditions.isOver(heldUntilMs);
    if (isLate) fail("stays on");
  }

  function checkCoil(untilMs: number): void {
    const sinceMs = untilMs - MINUTE_MS;
    pulses.push({ fromMs: changedAtMs, untilMs });
    pulses = pulses.filter((pulse) => pulse.untilMs > sinceMs);
    let onMs = 0;
    for (const pulse of pulses) onMs += pulse.untilMs - Math.max(pulse.fromMs, sinceMs);
    if (onMs > MOST_COIL_MS_A_MINUTE) fail(`fired for ${Math.round(onMs)} ms in one minute`);
  }

  function fail(what: string): never {
    const invariant = name === "solved" ? "lock" : "presses";
    throw new Violation(invariant, `the ${name} output ${what}`);
  }

  return { onEvent, onTime };
}
