import { flashNumbered } from "../../../../firmware/engine/chance.ts";
import type { Button } from "../../../../firmware/engine/terms.ts";
import type { Fault, Status } from "../../../../firmware/prop/messages.ts";
import type { BenchEvent, ProbeEvent } from "../../../board/events.ts";
import type { LineOf, PropLine } from "../../../bench/lines.ts";
import { DIFFICULTIES, type Puzzle } from "../rulebook.ts";
import { ALL_RED, ALL_WHITE, sightOf, strengthOf } from "../sight.ts";
import { ALLOWANCES } from "./allowances.ts";
import { Violation, failing, type Check, type Fail } from "./check.ts";
import type { ExpectedMatch, ExpectedState } from "./expected-state.ts";

const fail: Fail = failing("game");
const LOCK_TEST_SECONDS = 300;
const { tickMs } = ALLOWANCES.clock;

/** Follows deals, boots, endings and the clock, and checks what the prop says of them. */
export function gameCheck(expected: ExpectedState): Check {
  const { conditions, pending, closures, player, faults: reportedFaults } = expected;
  let countedAtMs = 0;
  /** The game whose clock was running at the last instant. */
  let lastTimed: ExpectedMatch | undefined;
  /** How long it has seemed to be stopping for a `reboot`. If it was not, its clock ran on. */
  let haltedMs = 0;
  let outOfTimeSinceMs = Infinity;
  let isShowingFindings = false;
  /** For each % of brightness: the last light, and the dim white that a self-test begins with. */
  let [strength, dimStrength] = [0, 0];

  function onProbe(probe: ProbeEvent): void {
    if (probe.probe === "clock-slip" && lastTimed) lastTimed.blurMs += probe.ms;
  }

  /** With no event, the game comes back after the self-test's findings, or a second `solve`. */
  function onEvent(event: BenchEvent): void {
    if (event.event !== "leds") return;
    strength = strengthOf(event.up) / Number(expected.settings.get("brightness"));
    const maySolve = expected.isSolved && strength > 2 * dimStrength && pending.has("solve");
    if (!conditions.inSelfTest || !(isShowingFindings || maySolve)) return;
    const { layout, hues } = sightOf(event);
    const ending = expected.isSolved ? ALL_WHITE : ALL_RED;
    if (expected.match?.result ? hues === ending : layout) expected.enter();
  }

  function onLine(line: PropLine): void {
    if (line.type === "check" || line.type === "checked")
      isShowingFindings = line.type === "checked";
    if (line.type === "game" && line.game === expected.match?.number) {
      if (!expected.redeal(puzzleOf(line))) fail(`game ${line.game} came again`);
      return;
    }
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
      if (expected.isRoom && !isAsked) fail("a room began a self-test");
      if (expected.isInPlay || expected.disabled)
        fail("a self-test began in play, or while disabled");
      [conditions.inSelfTest, dimStrength] = [true, strength];
    }
    const isByPress = "by" in line && (line.by === "play" || line.by === "strikes");
    if (["boot", "game", "solved", "failed", "disabled"].includes(line.type) && !isByPress)
      expected.enter(line.type === "boot");
  }

  function onTime(): void {
    const { match, nowMs, disabled, isInPlay, isAsleep } = expected;
    const isRunning = isInPlay && !disabled && !isAsleep;
    const passedMs = nowMs - countedAtMs;
    const timed = isRunning && conditions.isSteady ? match : undefined;
    countedAtMs = nowMs;
    if (!expected.isRoom) expected.tabletopAtMs = nowMs;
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
    haltedMs = conditions.halt && isRunning ? haltedMs + passedMs : 0;
    const isOut = timed?.timeLimit && timed.elapsedMs - timed.blurMs > timed.timeLimit * 1000;
    outOfTimeSinceMs = isOut ? Math.min(outOfTimeSinceMs, nowMs) : Infinity;
    if (!conditions.isOver(outOfTimeSinceMs, tickMs)) return;
    fail(`it went on past its limit of ${timed?.timeLimit} s`);
  }

  function boot({ resumed }: LineOf<"boot">): void {
    const { match, owedSinceMs } = expected;
    if (match && expected.isRoom && !resumed) throw new Violation("memory", "the game was lost");
    reportedFaults.clear();
    match?.book.restartStage();
    if (match) Object.assign(match, { isHelped: true, isBest: undefined });
    const isOwed = expected.unlocked || owedSinceMs.solved !== undefined;
    owedSinceMs.solved = resumed && isOwed ? expected.nowMs : undefined;
    owedSinceMs.strike = undefined;
    if (resumed) return;
    expected.startDisabledIf(false);
    expected.expect("reset");
  }

  function puzzleOf({ colors, stages, level, ruleSet, flashes }: LineOf<"game">): Puzzle {
    return { initial: colors, stages, level, ruleSet, flashes: flashes.map(flashNumbered) };
  }

  function deal(line: LineOf<"game">): void {
    const { game: number, stages, level, ruleSet } = line;
    const { settings, match: last, nowMs } = expected;
    const isByHand = pending.take("deal") !== undefined;
    const isMenuDone =
      conditions.inMenu && (expected.isPressed("stumble") || nowMs >= expected.menuMayCloseAtMs);
    const autoResetMs = conditions.atLeast(Number(settings.get("auto-reset")) * 1000);
    const isDue = last?.result && !expected.isSolved && nowMs - expected.failedAtMs >= autoResetMs;
    // With another cause, a `reset` that is on its way may be yet to have its own deal.
    const isTeams = Boolean(isDue) || isMenuDone || expected.isNewGameHeld;
    const team = expected.nextTeam(isByHand || expected.isNewGameAsked, isTeams);
    if (!isByHand && !isTeams && pending.take("reset") === undefined)
      fail("a new game was dealt that nobody asked for");
    const usual = { level: settings.get("level"), stages: Number(settings.get("stages")) };
    const fits = team.difficulty
      .map((name) => DIFFICULTIES[name] ?? usual)
      .some((rules) => level === rules.level && (isByHand || stages === rules.stages));
    const isRandom = settings.get("rule-set") === "random" && !expected.isRoom;
    if (!fits || !(isRandom || `${ruleSet}` === settings.get("rule-set")))
      fail(`a deal has ${stages} stages at ${level} in set ${ruleSet}, against the settings`);
    if (last && number <= last.number) fail(`game ${number} came again`);
    const limit = (name: string): number => Number(settings.get(name)) || 0;
    const [strikeLimit, timeLimit] = [limit("strike-limit"), limit("time-limit")];
    expected.deal(puzzleOf(line), { number, team, strikeLimit, timeLimit });
    expected.cancelPulse();
  }

  function end(line: LineOf<"solved" | "failed">): void {
    const { match } = expected;
    if (!match) fail("a game ended before one was dealt");
    if (line.by === "override") {
      if (expected.disabled || pending.take("solve") === undefined)
        throw new Violation("lock", "it was solved by an override that nobody had just given");
      match.result = "override";
      expected.openLock();
    } else if (line.by === "time" && expected.isInPlay && match.timeLimit) {
      if (match.elapsedMs + match.blurMs >= match.timeLimit * 1000) match.result = "time";
    }
    if (line.type === "failed") expected.failedAtMs = conditions.loop.turnStartMs;
    if (line.by === "time") expected.signal("failure");
    if (match.result !== line.by) fail(`it was ${line.type} by ${line.by} with no cause`);
    match.seconds = line.seconds;
    if (line.strikes === match.book.strikes && expected.fitsClock(match, line.seconds)) return;
    fail(`it gave a false score, ${line.seconds} s and ${line.strikes} strikes`);
  }

  function testLock({ on }: LineOf<"testing" | "locktest">): void {
    if (!on) return expected.endLockTest();
    const { match, disabled, nowMs } = expected;
    // One that was refused may still seem to be on its way, so there is no telling which this is.
    const lengthsS = pending.restsOf("locktest").map((rest) => Number(rest) || LOCK_TEST_SECONDS);
    if (pending.take("locktest") === undefined || disabled || match?.started || match?.result)
      throw new Violation("lock", "a lock test began that had no right to");
    expected.lockTest = { sinceMs: nowMs, forMs: 1000 * Math.max(...lengthsS) };
    expected.openLock();
    expected.enter();
  }

  function checkLockTest(): void {
    const { lockTest, settings } = expected;
    const restMs = settings.get("lock") === "pulse" ? ALLOWANCES.command.solenoidRestMs : 0;
    if (lockTest && conditions.isOver(lockTest.sinceMs, lockTest.forMs + restMs))
      throw new Violation("lock", `a lock test of ${lockTest.forMs} ms went on`);
  }

  function help({ how }: LineOf<"helped">): void {
    (expected.match as ExpectedMatch).isHelped = true;
    const argument = expected.disabled ? undefined : pending.take(how);
    if (argument !== undefined && (how === "say" || expected.help(how, Number(argument)))) return;
    fail(`"${how}" took effect when it should not have`);
  }

  function warn({ of }: LineOf<"warning">): void {
    const { book, strikeLimit, timeLimit, elapsedMs, blurMs } = expected.match as ExpectedMatch;
    expected.warnedAtMs = expected.nowMs;
    const lateMs = elapsedMs - (timeLimit - (of === "minute" ? 60 : 10)) * 1000;
    // The second that it falls in may have had stalls in it.
    const latestMs = blurMs + expected.nowMs - conditions.loop.ago(tickMs);
    const isOnTime = timeLimit > 0 && lateMs >= -blurMs && lateMs <= latestMs;
    if (of === "laststrike" ? book.strikes + 1 === strikeLimit : isOnTime) return;
    fail(`it gave a false warning, "${of}"`);
  }

  function compare(status: Status): void {
    const difference = expected.differenceFrom(status);
    if (difference) fail(`status has ${difference}`);
    if (expected.match && !expected.fitsClock(expected.match, status.seconds)) {
      const truth = (expected.match.elapsedMs / 1000).toFixed(1);
      fail(`the clock has ${status.seconds} s, and not ${truth}`);
    }
    checkFaults(status.faults);
  }

  function checkFaults(faults: Iterable<Fault>): void {
    for (const fault of faults) {
      if (!mayStand(fault)) fail(`it has the fault ${fault}, and nothing is wrong`);
    }
  }

  function mayStand(fault: Fault): boolean {
    const [kind, button] = fault.split("-") as [string, Button];
    const { lookMs } = ALLOWANCES.mending;
    if (kind === "chatter") return closures.mayBeMasked(button, lookMs);
    if (kind === "stuck")
      return closures.wasHeld(button, 0, lookMs) || closures.mayBeMasked(button, lookMs);
    if (kind === "language" && !player.hasReported(player.lackedUntilMs)) return true;
    return kind !== "storage" && !player.isWell;
  }

  return { onProbe, onEvent, onLine, onTime };
}
