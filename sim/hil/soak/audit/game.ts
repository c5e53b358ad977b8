import { flashNumbered } from "../../../../firmware/engine/chance.ts";
import type { Button } from "../../../../firmware/engine/terms.ts";
import type { Fault, Status } from "../../../../firmware/prop/messages.ts";
import type { BenchEvent, ProbeEvent } from "../../../bench/events.ts";
import type { PropLine } from "../../../bench/lines.ts";
import { ALL_RED, ALL_WHITE, sightOf } from "../sight.ts";
import { ALLOWANCES } from "./allowances.ts";
import { Violation, type Check } from "./check.ts";
import type { ExpectedMatch, ExpectedState } from "./expected-state.ts";

const NEW_GAME_HOLD_MS = 2990;
const LOCK_TEST_SECONDS = 300;
const { tickMs } = ALLOWANCES.clock;

type Line<Type> = Extract<PropLine, { type: Type }>;

/** Follows deals, boots, endings and the clock, and checks what the prop says of them. */
export function gameCheck(expected: ExpectedState): Check {
  const { conditions, pending, closures, player } = expected;
  let countedAtMs = 0;
  /** The game whose clock was running at the last instant. */
  let lastTimed: ExpectedMatch | undefined;
  /** How long it has seemed to be stopping for a `reboot`. If it was not, its clock ran on. */
  let haltedMs = 0;
  let outOfTimeSinceMs = Infinity;
  let isShowingFindings = false;
  /** Those that an event has reported, and none has taken back. */
  const reportedFaults = new Set<Fault>();

  function onProbe(probe: ProbeEvent): void {
    if (probe.probe === "clock-slip" && lastTimed) lastTimed.blurMs += probe.ms;
  }

  /** The self-test shows its findings for a while, and is over when the game is back. */
  function onEvent(event: BenchEvent): void {
    if (event.event !== "leds" || !conditions.inSelfTest || !isShowingFindings) return;
    const { layout, hues } = sightOf(event);
    const ending = expected.isSolved ? ALL_WHITE : ALL_RED;
    if (expected.match?.result ? hues === ending : layout) expected.enter();
  }

  function onLine(line: PropLine): void {
    if (line.type === "check" || line.type === "checked")
      isShowingFindings = line.type === "checked";
    if (line.type === "boot") boot(line);
    else if (line.type === "game") deal(line);
    else if (line.type === "solved" || line.type === "failed") end(line);
    else if (line.type === "locktest") testLock(line);
    else if (line.type === "helped") help(line);
    else if (line.type === "warning") warn(line);
    else if (line.type === "status") compare(line);
    else if (line.type === "fault") reportedFaults.add(line.fault);
    else if (line.type === "mended") reportedFaults.delete(line.fault);
    else if (line.type === "strike" && line.strikes !== expected.match?.book.strikes) {
      throw new Violation("presses", `strike ${line.strikes} came with no wrong press`);
    } else if (line.type === "check" && !conditions.inSelfTest) {
      const isAsked = pending.take("selftest") !== undefined;
      if (expected.isRoom && !isAsked) throw new Violation("game", "a room began a self-test");
      if (expected.isInPlay || expected.disabled)
        throw new Violation("game", "a self-test began in play, or while disabled");
      conditions.inSelfTest = true;
    }
    // `solve` on a solved prop ends a self-test with no event.
    const isBack = line.type === "press" || (line.type === "status" && line.state !== "selftest");
    if (isBack) conditions.inSelfTest = false;
    const isByPress = "by" in line && (line.by === "play" || line.by === "strikes");
    if (["boot", "game", "solved", "failed", "disabled"].includes(line.type) && !isByPress)
      expected.enter(line.type === "boot");
  }

  function onTime(): void {
    const { match, nowMs, disabled, isInPlay } = expected;
    const passedMs = nowMs - countedAtMs;
    const timed = isInPlay && !disabled && conditions.isSteady ? match : undefined;
    countedAtMs = nowMs;
    checkLockTest();
    if (reportedFaults.size > 0 && conditions.isSteady) checkFaults(reportedFaults);
    if (timed !== lastTimed) {
      const blurMs = conditions.loop.lagMs + conditions.loop.scriptMs;
      for (const game of [timed, lastTimed]) if (game) game.blurMs += blurMs;
      lastTimed = timed;
    }
    if (timed) {
      timed.elapsedMs += passedMs + haltedMs;
      timed.blurMs += (passedMs + haltedMs) * conditions.clockError;
    }
    haltedMs = conditions.halt && isInPlay && !disabled ? haltedMs + passedMs : 0;
    const isOut = timed?.timeLimit && timed.elapsedMs - timed.blurMs > timed.timeLimit * 1000;
    outOfTimeSinceMs = isOut ? Math.min(outOfTimeSinceMs, nowMs) : Infinity;
    if (!conditions.isOver(outOfTimeSinceMs, tickMs)) return;
    throw new Violation("game", `it went on past its limit of ${timed?.timeLimit} s`);
  }

  function boot({ resumed }: Line<"boot">): void {
    const { match, owedSinceMs } = expected;
    if (match && expected.isRoom && !resumed) throw new Violation("memory", "the game was lost");
    reportedFaults.clear();
    match?.book.restartStage();
    const isOwed = expected.unlocked || owedSinceMs.solved !== undefined;
    owedSinceMs.solved = resumed && isOwed ? expected.nowMs : undefined;
    owedSinceMs.strike = undefined;
    if (resumed) return;
    expected.disabledByCommand = false;
    expected.expect("reset");
  }

  function deal({ game: number, stages, level, colors, flashes }: Line<"game">): void {
    const { settings, match: last } = expected;
    const isByHand = pending.take("deal") !== undefined;
    const isHeld = closures.wasHeld("stumble", NEW_GAME_HOLD_MS);
    const autoResetMs = conditions.atLeast(Number(settings.get("auto-reset")) * 1000);
    const isDue =
      last?.result && !expected.isSolved && expected.nowMs - expected.failedAtMs >= autoResetMs;
    // With another cause, a `reset` that is on its way may be yet to have its own deal.
    const hasCause = isByHand || isDue || (isHeld && last?.result && !expected.isRoom);
    if (!hasCause && pending.take("reset") === undefined) {
      throw new Violation("game", "a new game was dealt that nobody asked for");
    }
    if (level !== settings.get("level") || !(isByHand || `${stages}` === settings.get("stages"))) {
      throw new Violation("game", `a deal has ${stages} stages at ${level}, against the settings`);
    }
    if (last && number <= last.number) throw new Violation("game", `game ${number} came again`);
    const puzzle = { initial: colors, stages, level, flashes: flashes.map(flashNumbered) };
    const limit = (name: string): number => Number(settings.get(name)) || 0;
    expected.deal(number, puzzle, limit("strike-limit"), limit("time-limit"));
    expected.cancelPulse();
  }

  function end(line: Line<"solved" | "failed">): void {
    const { match } = expected;
    if (!match) throw new Violation("game", "a game ended before one was dealt");
    if (line.by === "override") {
      if (expected.disabled || pending.take("solve") === undefined)
        throw new Violation("lock", "it was solved by an override that nobody had just given");
      match.result = "override";
      expected.openLock();
    } else if (line.by === "time" && expected.isInPlay && match.timeLimit) {
      if (match.elapsedMs + match.blurMs >= match.timeLimit * 1000) match.result = "time";
    }
    if (line.type === "failed") expected.failedAtMs = conditions.loop.turnStartMs;
    if (match.result === line.by) return;
    throw new Violation("game", `it was ${line.type} by ${line.by} with no cause`);
  }

  function testLock({ on }: Line<"testing" | "locktest">): void {
    if (!on) return expected.endLockTest();
    const { match, disabled, nowMs } = expected;
    const seconds = pending.take("locktest");
    if (seconds === undefined || disabled || match?.started || match?.result)
      throw new Violation("lock", "a lock test began that had no right to");
    expected.lockTest = { sinceMs: nowMs, forMs: 1000 * (Number(seconds) || LOCK_TEST_SECONDS) };
    expected.openLock();
    expected.enter();
  }

  function checkLockTest(): void {
    const { lockTest, settings } = expected;
    const restMs = settings.get("lock") === "pulse" ? ALLOWANCES.command.solenoidRestMs : 0;
    if (lockTest && conditions.isOver(lockTest.sinceMs, lockTest.forMs + restMs))
      throw new Violation("lock", `a lock test of ${lockTest.forMs} ms went on`);
  }

  function help({ how }: Line<"helped">): void {
    const argument = expected.disabled ? undefined : pending.take(how);
    if (argument !== undefined && (how === "say" || expected.help(how, Number(argument)))) return;
    throw new Violation("game", `"${how}" took effect when it should not have`);
  }

  function warn({ of }: Line<"warning">): void {
    const { book, strikeLimit, timeLimit, elapsedMs, blurMs } = expected.match as ExpectedMatch;
    expected.warnedAtMs = expected.nowMs;
    const lateMs = elapsedMs - (timeLimit - (of === "minute" ? 60 : 10)) * 1000;
    // The second that it falls in may have had stalls in it.
    const latestMs = blurMs + expected.nowMs - conditions.loop.ago(tickMs);
    const isOnTime = timeLimit > 0 && lateMs >= -blurMs && lateMs <= latestMs;
    if (of === "laststrike" ? book.strikes + 1 === strikeLimit : isOnTime) return;
    throw new Violation("game", `it gave a false warning, "${of}"`);
  }

  function compare(status: Status): void {
    const difference = expected.differenceFrom(status);
    if (difference) throw new Violation("game", `status has ${difference}`);
    if (expected.match && !expected.fitsClock(expected.match, status.seconds)) {
      const truth = (expected.match.elapsedMs / 1000).toFixed(1);
      throw new Violation("game", `the clock has ${status.seconds} s, and not ${truth}`);
    }
    checkFaults(status.faults);
  }

  function checkFaults(faults: Iterable<Fault>): void {
    for (const fault of faults) {
      if (!mayStand(fault))
        throw new Violation("game", `it has the fault ${fault}, and nothing is wrong`);
    }
  }

  function mayStand(fault: Fault): boolean {
    const [kind, button] = fault.split("-") as [string, Button];
    const { lookMs } = ALLOWANCES.mending;
    if (kind === "chatter") return closures.mayBeMasked(button, lookMs);
    if (kind === "stuck")
      return closures.wasHeld(button, 0, lookMs) || closures.mayBeMasked(button, lookMs);
    return kind !== "storage" && !player.isWell;
  }

  return { onProbe, onEvent, onLine, onTime };
}
