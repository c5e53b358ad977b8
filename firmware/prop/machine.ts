// The prop's one state machine: every transition of the diagram in docs/architecture.md is here.
// Everything that happens goes through `dispatch`, and only `enter` changes the state.
import type { Result } from "../engine/rules.ts";
import { BUTTONS, type Button } from "../engine/terms.ts";
import { cancelTimer, newTimer, nowMs, startTimer } from "../runtime/time.ts";
import { answer } from "./answers.ts";
import { readDeal } from "./arguments.ts";
import type { Command } from "./command-line.ts";
import { checkSender } from "./command-port.ts";
import { changeOption, holdMsIn, watchHold } from "./holds.ts";
import { endLockTest, openForTest, readLockTestMs } from "./lock-test.ts";
import { coolingMs, isWarm } from "./lock.ts";
import { isOnLastStrike } from "./match.ts";
import { runMenu } from "./menu.ts";
import type { Reply, StateName } from "./messages.ts";
import type { Prop, PropParts } from "./prop.ts";
import * as referee from "./referee.ts";
import { resumeOrDeal } from "./resume.ts";
import { runSelfTest } from "./self-test.ts";
import { cancelPulse, type Session } from "./session.ts";
import { SHUFFLE_MS, STRIKE_QUIET_MS, type Cue } from "./show/show.ts";
import { stopByCommand } from "./shutdown.ts";
import { isSleepy, putGameAside } from "./sleep.ts";
import { helpTeam } from "./staff-help.ts";
import { actsOnGame, checkState, isEndedBy, isTimed, restingState } from "./states.ts";
import { makeRoom, type Saved } from "./store.ts";
import { obeyTest } from "./test-mode.ts";
import { oneOf, refuse } from "./words.ts";

/** From a game's end until its lights have settled. */
const LEISURE_AFTER_MS = 5000;
/** The menu closes when it is left alone, and in the end even if a button chatters. */
const MENU_QUIET_MS = 30000;
const MAX_MENU_MS = 300000;

export interface Press {
  readonly button: Button;
  readonly atMs: number;
}

/** `atMs` is when it came about, which after a stall is well before now. */
export type Stimulus = { atMs?: number } & (
  | ({ kind: "press" } & Press)
  | { kind: "hold"; button: Button; isPair: boolean }
  | { kind: "command"; command: Command; atMs: number }
  | { kind: "boot"; saved: Saved }
  | { kind: "lock-test-may-open"; forMs: number }
  | { kind: "reset-input" | "disable-input" | "time-up"; atMs: number }
  | { kind: "tick" | "timeout" | "lock-cooled" }
  | { kind: "power-on-hold" | "selftest-done" | "menu-done" | "test-host-silent" }
);

export interface Machine {
  state: StateName;
  /** When the match's clock was last brought up to date. */
  clockAtMs: number;
  /** A press gives whether it did anything, and a command its reply. A refusal is thrown. */
  dispatch(stimulus: Stimulus): boolean | Reply | undefined;
}

export function createMachine(parts: PropParts): Prop {
  const prop = Object.assign(parts, { state: "booting", clockAtMs: 0 }) as PropParts & Machine;
  const sessions = parts.sessions;
  const show = parts.show;
  /** For whatever the state waits for: its end, or a hold. */
  const timer = newTimer();
  /** For what an ending waits for, whatever the state: the last presses, or the coil. */
  const endingTimer = newTimer();
  /** A hold of stumble outlasts the shuffle or the strike that its press brings. */
  const stumbleTimer = newTimer();
  let inLockTest: Session | null = null;
  /** The self-test and the menu take the presses for themselves. */
  let takePress: ((button: Button) => void) | null = null;
  /** The press that last cleared a stage. Its double would answer the next before it is shown. */
  let clearing: Press | null = null;
  let usedAtMs = 0;
  let timedOutFrom: StateName | null = null;
  let enteredAtMs = 0;
  let hasRested = false;
  let leavesAtMs = Infinity;

  function enter(state: StateName, atMs: number, cue: Cue): void {
    const session = sessions.current;
    const cameFrom = prop.state;
    timedOutFrom = cue === "timeout" ? cameFrom : null;
    prop.state = state;
    enteredAtMs = atMs;
    hasRested = false;
    leavesAtMs = Infinity;
    cancelTimer(timer);
    takePress = null;
    if (cameFrom === "menu" || cameFrom === "asleep") session.emit({ type: cameFrom, on: false });
    if (cameFrom === "locktest" && state !== "locktest") endLockTest(inLockTest as Session);
    inLockTest = state === "locktest" ? session : null;
    if (state === "shuffling" || state === "struck")
      leaveAt(atMs + (state === "struck" ? STRIKE_QUIET_MS : SHUFFLE_MS));
    show.enter(inLockTest ? "solved" : state, cue);
    const isStarting = state === "waiting" || (state === "shuffling" && cameFrom === "dealt");
    if (isStarting && isOnLastStrike(session.match)) show.warn("laststrike");
    if (state === "dealt") makeRoom(session.store);
    if (state === "disabled") cancelPulse(session);
  }

  function leaveAt(atMs: number): void {
    leavesAtMs = atMs;
    startTimer(timer, atMs - nowMs(), () => dispatch({ kind: "timeout" }));
  }

  /** Enters the state that the match calls for. */
  function settle(cue: Cue): void {
    usedAtMs = nowMs();
    enter(restingState(prop, sessions.current.match), usedAtMs, cue);
  }

  function awaitCoil(session: Session): void {
    if (!session.match.isPulseOwed) return;
    startTimer(endingTimer, coolingMs(session.lock), () => dispatch({ kind: "lock-cooled" }));
  }

  function timeOut(): void {
    if (inLockTest) settle(null);
    else if (prop.state === "menu") deal({ keepsAids: true });
    else enter(prop.state === "struck" ? "waiting" : "playing", leavesAtMs, "timeout");
  }

  function runClock(atMs?: number): void {
    const passedMs = nowMs() - prop.clockAtMs;
    prop.clockAtMs += passedMs;
    if (!isTimed(prop.state)) return;
    const news = referee.runClock(sessions.current, passedMs);
    if (typeof news === "number") /* @__NOINLINE__ */ runOut(news, atMs ?? -Infinity);
    else if (news) show.warn(news);
  }

  /** The clock stands at the limit until each press that was made before it has been judged. */
  function runOut(overMs: number, atMs: number): void {
    prop.clockAtMs -= overMs;
    if (atMs < prop.clockAtMs || parts.parts.keypad.mayPrecede(prop.clockAtMs)) {
      // By the next turn, Espruino will have passed on every edge up to now.
      return startTimer(endingTimer, 0, dispatch.bind(null, { kind: "time-up", atMs: nowMs() }));
    }
    referee.end(sessions.current, "time");
    enter("failed", nowMs(), "ended");
  }

  function press(button: Button, atMs: number, isDouble?: boolean): Result {
    usedAtMs = atMs;
    if (takePress) {
      takePress(button);
      return "ignored";
    }
    if (atMs >= leavesAtMs) timeOut();
    const state = prop.state;
    const session = sessions.current;
    // A press belongs to the state that its player saw, even if it is delivered in the next.
    const isLate = atMs < enteredAtMs;
    const isMashing = state === "struck" || (isLate && timedOutFrom === "struck");
    if (isLate || isDouble || (state !== "playing" && state !== "waiting" && state !== "dealt")) {
      if (isMashing) enter("struck", atMs, "timeout");
      if (state === "asleep") settle(null);
      if (state === "solved" && button === "stumble") show.repeatClue();
      // Its reflex may have lit the button just before the state changed.
      show.redraw();
      referee.reportPress(session, button, "ignored");
      return "ignored";
    }

    show.acknowledge(button);
    const layout = session.match.game.layout;
    const result = referee.judge(session, button, prop.clockAtMs - atMs);
    const cue = { button, layout, result };
    if (session.match.result) settle(cue);
    else if (result === "strike") enter("struck", atMs, cue);
    else if (button === "stumble") enter("shuffling", atMs, cue);
    else show.enter(state, cue);
    if (result === "stage") clearing = { button, atMs };
    if (result === "solved") awaitCoil(session);
    return result;
  }

  /** Gives whether it did anything. */
  function pressByHand(made: Press): boolean {
    const button = made.button;
    const state = prop.state;
    const isDouble =
      clearing !== null && clearing.button === button && made.atMs < clearing.atMs + SHUFFLE_MS;
    const result = press(button, made.atMs, isDouble);
    const heldIn = state === "dealt" ? prop.state : state;
    // In a room, nothing that players do has such power. Nor is the solving press a hold.
    const holdMs = sessions.current.settings.mode === "tabletop" && holdMsIn(heldIn, button);
    if (holdMs && result !== "solved")
      watchHold(prop, button === "stumble" ? stumbleTimer : timer, made, holdMs);
    return result !== "ignored" || state === "selftest" || state === "menu";
  }

  function hold(button: Button, isPair: boolean): void {
    const session = sessions.current;
    const state = prop.state;
    if (session.settings.mode !== "tabletop" || !holdMsIn(state, button)) return;
    if (button === "stumble") {
      if (isTimed(state)) show.owe("newgame");
      deal({ keepsAids: true });
    } else if (isPair) {
      enter("menu", nowMs(), null);
      leaveAt(nowMs() + MENU_QUIET_MS);
      session.emit({ type: "menu", on: true });
      const choose = runMenu(prop);
      takePress = (chosen) => {
        leaveAt(Math.min(nowMs() + MENU_QUIET_MS, enteredAtMs + MAX_MENU_MS));
        choose(chosen);
      };
    } else if (state === "dealt") {
      changeOption(session, show, button);
    } else {
      show.repeatScore();
    }
  }

  function sleepIfUnused(): void {
    if (!isSleepy(prop, nowMs() - usedAtMs, nowMs() - enteredAtMs)) return;
    putGameAside(sessions.current);
    enter("asleep", nowMs(), null);
    sessions.current.emit({ type: "asleep", on: true });
  }

  /** True once after each game. An erase sees no press, and holds up lights and pulses. */
  function isAtLeisure(): boolean {
    if (hasRested || (prop.state !== "solved" && prop.state !== "failed")) return false;
    const isQuiet = show.hasSettled() && !isWarm(sessions.current.lock);
    return (hasRested = isQuiet && nowMs() - enteredAtMs >= LEISURE_AFTER_MS);
  }

  function deal(request: referee.DealRequest): void {
    // A lock test leaves the aids as they were, however it ends.
    referee.deal(
      sessions.current,
      inLockTest ? Object.assign({ keepsAids: true }, request) : request,
    );
    settle(null);
  }

  function testLock(session: Session, forMs: number): void {
    if (!forMs) return void (inLockTest && settle(null));
    if (session.match.started || session.match.result)
      refuse("a lock test needs a new game: reset first");
    enter("locktest", nowMs(), "ended");
    session.emit({ type: "locktest", on: true });
    openTestedLock(forMs);
  }

  function openTestedLock(forMs: number): void {
    const restMs = openForTest(sessions.current);
    if (restMs) startTimer(timer, restMs, () => dispatch({ kind: "lock-test-may-open", forMs }));
    else leaveAt(nowMs() + forMs);
  }

  function followDisabling(): void {
    const resting = restingState(prop, sessions.current.match);
    const isDisabled = resting === "disabled";
    if (isDisabled === (prop.state === "disabled")) return;
    if (resting === "dealt") show.owe("intro");
    settle(null);
    sessions.current.emit({ type: isDisabled ? "disabled" : "enabled" });
  }

  function startSelfTest(): void {
    enter("selftest", nowMs(), null);
    takePress = runSelfTest(prop);
  }

  function shutDown(forUpload: boolean): void {
    obeyTest(prop, ["off"]);
    stopByCommand(prop.shutdown, sessions.owner, forUpload);
  }

  function obey(command: Command): Reply {
    const name = command.name;
    const session = sessions.current;
    checkSender(prop, command);
    if (actsOnGame(name)) {
      usedAtMs = nowMs();
      if (prop.state === "asleep") settle(null);
    }
    checkState(prop.state, name);
    switch (name) {
      case "press": {
        const result = press(oneOf(BUTTONS, command.words[0]), nowMs());
        return { type: "ok", result, ignored: result === "ignored" };
      }
      case "reset":
      case "deal":
        deal(readDeal(command));
        break;
      case "solve":
        if (command.words.length) testLock(session, readLockTestMs(command.words));
        else if (referee.override(session)) settle("ended");
        else if (prop.state === "selftest") settle(null);
        awaitCoil(session);
        break;
      case "forgive":
      case "skip":
      case "addtime":
        if (helpTeam(session, command)) settle(null);
        break;
      case "enable":
      case "disable":
        referee.setDisabled(session, name === "disable");
        followDisabling();
        break;
      case "selftest":
        startSelfTest();
        break;
      case "test":
        if (obeyTest(prop, command.words)) settle(null);
        return { type: "ok", t: prop.reporter.uptimeMs() };
      case "reboot":
      case "repl":
        enter("halted", nowMs(), null);
        // After the reply, which may need the link that this closes.
        setTimeout(shutDown, 0, name === "repl");
        break;
      case "set":
        if (isEndedBy(prop.state, command.words[0])) settle(null);
        return answer(prop, command);
      default:
        return answer(prop, command);
    }
    return { type: "ok" };
  }

  function tick(): void {
    const session = sessions.current;
    const resetSeconds = session.settings["auto-reset"];
    if (isAtLeisure()) makeRoom(session.store, true);
    if (session.settings.mode === "tabletop") sleepIfUnused();
    if (prop.state !== "failed" || resetSeconds === "off") return;
    if (nowMs() - enteredAtMs >= resetSeconds * 1000) deal({ keepsAids: true });
  }

  /** All that seldom happens. */
  function react(stimulus: Stimulus): void {
    const session = sessions.current;
    switch (stimulus.kind) {
      case "boot":
        resumeOrDeal(prop, stimulus.saved);
        settle(null);
        awaitCoil(session);
        break;
      case "lock-cooled":
        if (session.match.isPulseOwed) referee.unlock(session);
        awaitCoil(session);
        break;
      case "lock-test-may-open":
        openTestedLock(stimulus.forMs);
        break;
      case "hold":
        hold(stimulus.button, stimulus.isPair);
        break;
      case "menu-done":
        deal({ keepsAids: true });
        break;
      case "power-on-hold":
        if (prop.state === "dealt" && session.settings.mode === "tabletop") startSelfTest();
        break;
      case "reset-input":
        deal({});
        break;
      case "disable-input":
        followDisabling();
        break;
      case "test-host-silent":
        if (obeyTest(prop, ["off"])) settle(null);
        break;
      case "selftest-done":
        settle(null);
    }
  }

  // Inlined, the text of what it calls would be skipped over at every press and tick.
  function dispatch(stimulus: Stimulus): boolean | Reply | undefined {
    runClock(stimulus.atMs);
    if (stimulus.kind === "press") return /* @__NOINLINE__ */ pressByHand(stimulus);
    if (stimulus.kind === "command") return /* @__NOINLINE__ */ obey(stimulus.command);
    if (prop.state === "halted") return;
    if (stimulus.kind === "tick") tick();
    else if (stimulus.kind !== "timeout") /* @__NOINLINE__ */ react(stimulus);
    // The time limit may have ended the state just now.
    else if (leavesAtMs < Infinity) timeOut();
  }

  prop.dispatch = dispatch;
  return prop;
}
