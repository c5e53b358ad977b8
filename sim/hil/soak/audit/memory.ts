import { flashNumbered } from "../../../../firmware/engine/chance.ts";
import { BUTTONS } from "../../../../firmware/engine/terms.ts";
import type { GameSnapshot, Status } from "../../../../firmware/prop/messages.ts";
import { Bench } from "../../../bench/bench.ts";
import type { ProbeEvent } from "../../../board/events.ts";
import { messagesIn, type PropLine } from "../../../bench/lines.ts";
import { ALLOWANCES } from "./allowances.ts";
import { failing, type Check, type Fail } from "./check.ts";
import type { ExpectedMatch, ExpectedState } from "./expected-state.ts";

const fail: Fail = failing("memory");
const POLL_MS = 50;
const TWIN_PATIENCE_MS = 5000;

type Start = Extract<ProbeEvent, { probe: "start" }>;

/**
 * At each start, a twin starts from a copy of the flash and is asked what it holds. That must be
 * the expected state. If the firmware stopped in the middle of a change, it may also have that change.
 */
export function memoryCheck(expected: ExpectedState): Check {
  const { conditions, pending } = expected;
  const { board, bundle, wiring } = expected.options;
  let wroteAtMs = -Infinity;
  /** What was written from then on may not have been reported. Unset while the firmware runs. */
  let untoldFromMs: number | undefined = Infinity;
  let testWriteAtMs = Infinity;

  function isMidChange(): boolean {
    return wroteAtMs >= (untoldFromMs ?? Infinity);
  }

  function onLine({ type }: PropLine): void {
    if (type === "boot") untoldFromMs = undefined;
    if (type === "testing") testWriteAtMs = Infinity;
    noteStop();
  }

  function onProbe(probe: ProbeEvent): void {
    const { isSteady } = conditions;
    noteStop();
    if (probe.probe === "start" && probe.t > 0) compare(probe);
    if (probe.probe !== "flash") return;
    wroteAtMs = probe.t;
    if (expected.isTesting) testWriteAtMs = Math.min(testWriteAtMs, probe.t);
    const mayErase =
      !expected.isInPlay || expected.isNewGameAsked || expected.isNewGameHeld || expected.isTesting;
    if (probe.operation === "erase" && isSteady && !mayErase) fail("flash was erased during play");
  }

  function onTime(): void {
    if (!expected.isTesting) testWriteAtMs = Infinity;
    if (conditions.isOver(testWriteAtMs)) fail("test mode wrote to flash");
  }

  function noteStop(): void {
    const { match } = expected;
    if (conditions.isSteady && untoldFromMs !== Infinity) untoldFromMs = undefined;
    if (conditions.isSteady || untoldFromMs !== undefined) return;
    untoldFromMs = conditions.loop.turnStartMs;
    const pressed = BUTTONS.filter((at) => expected.isPressed(at));
    const isLive = match && !match.result && !expected.isTesting && !expected.lockTest;
    expected.verdictsAtStop = isLive ? pressed.map((button) => match.book.verdictOn(button)) : [];
  }

  function compare({ memory, after }: Start): void {
    expected.endLockTest();
    expected.endTest();
    expected.isAsleep = expected.isWaking = conditions.inMenu = false;
    const { owedSinceMs, verdictsAtStop } = expected;
    const firstReset = after === "power" ? undefined : after;
    const twin = new Bench({ board, bundle, wiring, memory, firstReset, blank: true });
    const lines = messagesIn(twin.step({ send: "status\nposition\nsettings" }));
    while (!lines.some(({ type }) => type === "settings")) {
      if (twin.nowMs > TWIN_PATIENCE_MS) fail("the firmware does not start from what is in flash");
      lines.push(...messagesIn(twin.step({ wait: POLL_MS })));
    }
    const find = <Line>(type: string): Line => lines.find((line) => line.type === type) as Line;
    compareSettings(find("settings"));
    if (find<{ resumed: boolean }>("boot").resumed) {
      compareGame(find("status"), find("position"));
    } else if (expected.match) {
      // A tabletop deals anew, and keeps the old game with the clock as it was last saved.
      expected.match.unsavedMs = ALLOWANCES.clock.unsavedMs;
      expected.match.isUncertain ||= isMidChange();
    }
    // A second `solve` has no event, and a pulse is paid in flash just before the coil is on.
    const mayOwe =
      pending.has("solve") ||
      (isMidChange() && (owedSinceMs.solved !== undefined || verdictsAtStop.includes("solved")));
    if (after === "power") pending.drop(() => true);
    if (isMidChange()) expected.cancelPulse();
    if (mayOwe && expected.mayOwePulse) expected.expect("solve");
    // A command can wait in the host through a restart.
    expected.startDisabledIf(expected.disabledByCommand);
  }

  function compareSettings(stored: object): void {
    const { isRoom } = expected;
    for (const [name, value] of Object.entries(stored)) {
      const known = expected.settings.get(name) ?? String(value);
      const isAsked = pending.has(`set ${name} ${value}`) || !isRoom;
      if (known !== String(value) && !(isMidChange() && isAsked))
        fail(`${name} came back as ${value}, and not ${known}`);
      expected.settings.set(name, String(value));
    }
  }

  function compareGame(status: Status, position: GameSnapshot): void {
    if (isMidChange()) acceptUnreportedChange(status, position);
    const { match } = expected;
    if (!match) return fail("a game came back that was never dealt");
    match.book.restartStage();
    expected.disabled = expected.disabledByCommand ??= status.phase === "disabled";
    const difference = expected.differenceFrom(status);
    if (difference) fail(`the game came back with ${difference}`);
    const { initial, flashes } = match.book.puzzle;
    const dealt = JSON.stringify([position.initial, position.flashes.map(flashNumbered)]);
    if (dealt !== JSON.stringify([initial, flashes])) fail("another deal came back");

    const unsavedMs = ALLOWANCES.clock.unsavedMs - 1000;
    if (!expected.fitsClock({ ...match, unsavedMs }, status.seconds))
      fail(`the clock came back at ${status.seconds} s, from ${match.elapsedMs / 1000}`);
    Object.assign(match, { elapsedMs: status.seconds * 1000, blurMs: 0, unsavedMs: 0 });
    if (match.result) match.seconds ??= status.seconds;
  }

  /** Takes from the twin each change for which there was a cause. */
  function acceptUnreportedChange(status: Status, position: GameSnapshot): void {
    const { verdictsAtStop: verdicts } = expected;
    const mayAutoReset = expected.match?.result && expected.settings.get("auto-reset") !== "off";
    const mayDeal = expected.isNewGameAsked || mayAutoReset || !expected.isRoom || !expected.match;
    const { game: number, stages, level, ruleSet, strikeLimit, timeLimit, language } = status;
    const flashes = position.flashes.map(flashNumbered);
    const puzzle = { initial: position.initial, stages, level, ruleSet, flashes };
    if (number !== expected.match?.number && mayDeal) {
      const team = expected.nextTeam(expected.isNewGameAsked, true);
      return expected.deal(puzzle, { number, team, strikeLimit, timeLimit });
    }
    const match = expected.match as ExpectedMatch;
    const { team } = match;
    expected.redeal(puzzle);
    // A choice that is the same as the setting may or may not have been saved.
    const asked = pending.has(`assist language ${language}`) ? [language] : [];
    match.team = {
      difficulty: [...team.difficulty, ...match.team.difficulty],
      language: [...team.language, ...asked],
    };
    const { book } = match;
    const addedSeconds = status.timeLimit - match.timeLimit;
    if (status.strikes < book.strikes && pending.has("forgive")) expected.help("forgive", 0);
    if (status.stage > book.stage && pending.has("skip")) expected.help("skip", 0);
    if (pending.has(`addtime ${addedSeconds}`)) expected.help("addtime", addedSeconds);
    if (verdicts.includes("started")) match.started ||= status.started;
    if (verdicts.includes("stage") && status.stage > book.stage) book.stage++;
    if (verdicts.includes("strike") && status.strikes > book.strikes) book.strikes++;
    const causes = {
      play: verdicts.includes("solved"),
      override: pending.has("solve"),
      strikes: book.strikes === match.strikeLimit,
      time: match.timeLimit > 0 && match.elapsedMs + match.blurMs >= match.timeLimit * 1000,
    };
    if (status.result && causes[status.result]) match.result = status.result;
    if (status.unlocked && expected.isSolved && (causes.play || causes.override))
      expected.openLock();
    if (!status.unlocked && ["set mode", "set lock", "repl"].some((one) => pending.has(one))) {
      expected.unlocked = false;
    }
  }

  return { onStep: noteStop, onLine, onProbe, onTime };
}
