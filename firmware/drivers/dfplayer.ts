// A DFPlayer Mini, or any clone of it. Replies differ from chip to chip, so they are only hints:
// BUSY says that a clip has begun, that it is over, and that the player works. Only where a probe
// finds that BUSY tells nothing does the reply "finished" stand in for it.
import type { Heard, Player } from "../runtime/devices.ts";
import { cancelTimer, msAt, newTimer, nowMs, startTimer } from "../runtime/time.ts";
import * as frames from "./dfplayer-frames.ts";
import { SAFE_GAP_MS, endTrial, forgetGap, hasTrialLeft, newLine, send } from "./dfplayer-line.ts";
import { setLine } from "./line.ts";

/** It ignores commands while it starts, which takes up to 3 s. */
const START_UP_MS = 3000;
/** How long the slowest known chips take to sound, and twice what they take to reply. */
const SLOWEST_START_MS = 3000;
const SLOWEST_REPLY_MS = 1000;
/** On top of twice its last delay: for a clip that must be on the card, and for one that need not. */
const USUAL_START_MS = 1200;
const OPTIONAL_START_MS = 600;
/** A clip that is stopped before it sounds may still do so, this much after its usual delay. */
const STRAGGLER_MS = 45;
/** One clip may take this much longer to sound than the last. */
const DELAY_SPREAD_MS = 100;
const RETRY_MS = 1000;
/** The probe is this long too. */
const SHORTEST_CLIP_MS = 260;
/** A wedged player needs a reset. It is sent one in each kind of frame, in every round of misses. */
const resetAtMisses = (): number[] => [2, 5];
const MISSES_PER_ROUND = 20;

export interface Card {
  /** Where a track is played from if the chosen folder lacks it. */
  readonly folder: number;
  /** A silent track, played to see whether the player works. */
  readonly probeTrack: number;
  /** Tracks after this one may be missing. */
  readonly lastRequiredTrack: number;
  longestMs(track: number): number;
}

interface Request {
  readonly track: number;
  /** A trial is a probe that is sent after a shorter gap, and so may well be dropped. */
  readonly kind: "clip" | "optional" | "probe" | "trial";
  readonly onStart?: (heard: Heard) => void;
  readonly mustAnswer?: boolean;
  /** The folder that has once given silence for it. */
  missedIn?: number;
  /** The folder that lacks it. */
  lackedIn?: number;
}

export function openPlayer(uart: Serial, busyPin: Pin, card: Card): Player {
  const line = newLine(uart);
  const timer = newTimer();
  // "resting" waits to probe, "sending" for its turn on the line, and "starting" for the sound.
  let state: "resting" | "idle" | "sending" | "starting" | "sounding" | "stopping" = "resting";
  /** The first is the one being started. */
  let queue: Request[] = [];
  /** Of the last clip that was sent. */
  let kind: Request["kind"] = "probe";
  let sentTrack = 0;
  /** 0 for the card's own. */
  let sentFolder = 0;
  let playedAtMs = 0;
  /** Whether a refusal may still be on its way for an earlier clip. */
  let mayReplyLate = false;
  let wasStopped = false;
  let working = false;
  let hasBusy = true;
  let delayMs = 0;
  let nextMostDelayMs = Infinity;
  let misses = 0;
  let suspect: "player" | "card" = "player";
  let provenWithSum = true;
  let volume = 0;
  let isVolumeOwed = true;
  let chosenFolder = card.folder;
  /** The last track that the chosen folder lacked, or 0. If that is the probe, it lacks them all. */
  let lackedTrack = 0;
  let isFolderInDoubt = false;

  function takesChosen(request: Request): boolean {
    const isProbe = request.kind === "probe" || request.kind === "trial";
    // A silence that is waited for marks the end of a clip, and must not wait for a folder's test.
    if (request.track === card.probeTrack && request.onStart) return false;
    const isAbsent = lackedTrack === card.probeTrack && request.track !== lackedTrack;
    return !isProbe && !isAbsent && request.lackedIn !== chosenFolder;
  }

  function startNext(): void {
    state = "sending";
    if (isVolumeOwed) {
      send(line, frames.SET_VOLUME, volume, () => {
        isVolumeOwed = false;
        startNext();
      });
    } else if (queue.length) {
      // With no BUSY, a stall may have spoilt the one probe so far. A trial times the player again.
      if (!hasBusy && !line.trials && queue[0].onStart)
        queue.unshift({ track: card.probeTrack, kind: "trial" });
      const isChosen = chosenFolder !== card.folder && /* @__NOINLINE__ */ takesChosen(queue[0]);
      sentFolder = isChosen ? chosenFolder : 0;
      const value = ((sentFolder || card.folder) << 8) | queue[0].track;
      send(line, frames.PLAY_IN_FOLDER, value, awaitStart, queue[0].kind === "trial");
    } else if (isFolderInDoubt) {
      isFolderInDoubt = false;
      player.play(card.probeTrack);
      startNext();
    } else if (hasTrialLeft(line)) {
      probe("trial");
    } else {
      cancelTimer(line.timer);
      state = "idle";
    }
  }

  function probe(probeKind: "probe" | "trial"): void {
    cancelTimer(timer);
    queue = [{ track: card.probeTrack, kind: probeKind }];
    isVolumeOwed = true;
    startNext();
  }

  function awaitStart(): void {
    state = "starting";
    kind = queue[0].kind;
    sentTrack = queue[0].track;
    mayReplyLate = line.sentAtMs - playedAtMs < SLOWEST_REPLY_MS;
    playedAtMs = line.sentAtMs;
    wasStopped = false;
    // A player that browns out comes back at full volume, and some clones do not say so. Sent
    // after the clip, this delays nothing, and still gets there before the sound on most.
    send(line, frames.SET_VOLUME, volume);
    const mayFail = kind === "optional" || kind === "trial";
    const allowedMs = working
      ? (mayFail || sentFolder ? OPTIONAL_START_MS : USUAL_START_MS) + 2 * delayMs
      : Infinity;
    if (hasBusy || kind === "probe" || kind === "trial") {
      startTimer(timer, Math.min(allowedMs, SLOWEST_START_MS), mayFail ? skip : missed);
    } else {
      startTimer(timer, delayMs, () => started(playedAtMs + delayMs));
    }
    player.listener.onSent(sentTrack, sentFolder || card.folder);
  }

  function answer(count: number, heard: Heard): void {
    queue.splice(0, count).forEach((request) => request.onStart && request.onStart(heard));
  }

  function drop(): void {
    queue = queue.filter((request) => request.mustAnswer);
    answer(queue.length, false);
  }

  function started(atMs: number): void {
    if (kind === "trial") endTrial(line, true);
    delayMs = Math.max(atMs - playedAtMs, 0);
    working = true;
    misses = 0;
    suspect = "player";
    provenWithSum = line.withSum;
    if (queue[0].lackedIn === chosenFolder) lackedTrack = sentTrack;
    if (sentFolder && sentTrack === lackedTrack) lackedTrack = 0;
    // The card may have been changed, unless this probe is one between two tries.
    if (kind === "probe" && chosenFolder !== card.folder && queue.length < 2)
      isFolderInDoubt = true;
    awaitEnd(card.longestMs(sentTrack));
    answer(1, hasBusy || "unknown");
    player.listener.onFault(lackedTrack ? "language" : null);
  }

  function awaitEnd(leftMs: number): void {
    state = "sounding";
    startTimer(timer, leftMs + SLOWEST_START_MS, missed);
  }

  /** After every clip, too: on some clones the next one starts late unless stop comes between. */
  function stop(): void {
    // Its BUSY must not be taken for the next clip's.
    const dueMs = state === "starting" ? playedAtMs + delayMs + STRAGGLER_MS : 0;
    state = "stopping";
    cancelTimer(timer);
    send(line, frames.STOP, 0, () => {
      wasStopped = true;
      startTimer(timer, dueMs - nowMs(), () =>
        hasBusy && !busyPin.read() ? awaitEnd(0) : startNext(),
      );
    });
  }

  function fallBack(isRefused?: boolean): void {
    // With no BUSY, it has been taken to have started.
    if (state !== "starting") queue.unshift({ track: sentTrack, kind });
    const request = queue[0];
    // Silence may also be a brown-out, so it counts only if it comes again after a probe.
    if (isRefused || request.missedIn === sentFolder) request.lackedIn = sentFolder;
    else queue.unshift({ track: card.probeTrack, kind: "probe" });
    request.missedIn = sentFolder;
    isVolumeOwed = true;
    stop();
  }

  function skip(): void {
    if (sentFolder) return fallBack();
    const unanswered = state === "starting" ? 1 : 0;
    if (kind === "trial") endTrial(line, false);
    stop();
    answer(unanswered, false);
  }

  function missed(): void {
    forgetGap(line);
    // A gap that was proved on a slow clock is too short. The probe guards against a brown-out.
    if (state === "starting" && kind === "clip" && line.usedGapMs < SAFE_GAP_MS) {
      queue[0].missedIn = sentFolder;
      queue.unshift({ track: card.probeTrack, kind: "probe" });
      return startNext();
    }
    if (sentFolder && (state === "starting" || !hasBusy)) return fallBack();
    const needsReset = resetAtMisses().includes(++misses % MISSES_PER_ROUND);
    cancelTimer(line.timer);
    if (needsReset) send(line, frames.RESET, 0);
    // Failed probes take turns with the two kinds of frame, so a fault needs two misses.
    if (!working) line.withSum = !line.withSum;
    working = false;
    state = "resting";
    // A clip that is merely late has time to show itself, and is not taken for the probe.
    const restMs = needsReset
      ? START_UP_MS
      : Math.max(playedAtMs + SLOWEST_START_MS - nowMs(), RETRY_MS);
    startTimer(timer, restMs, () => probe("probe"));
    answer(queue.length, false);
    if (misses > 1) player.listener.onFault(suspect);
  }

  function busyChanged(edge: WatchEvent): void {
    if (state === "starting" && !edge.state) {
      hasBusy = true;
      started(msAt(edge.time));
    } else if (state === "sounding" && edge.state && hasBusy) {
      cancelTimer(timer);
      if (wasStopped) startNext();
      else stop();
    }
    player.listener.onBusy(!edge.state);
  }

  function finished(): void {
    const mostDelayMs = nowMs() - SHORTEST_CLIP_MS - playedAtMs;
    // Too soon, or while BUSY works, this is the late reply to an earlier clip.
    if (mostDelayMs < 0 || (working && hasBusy)) return;
    if (state === "starting") {
      hasBusy = false;
      // A stall makes a reply look late, so a known delay grows only after two, and by a little.
      started(playedAtMs + Math.min(mostDelayMs, nextMostDelayMs));
      nextMostDelayMs = Math.min(mostDelayMs, delayMs + STRAGGLER_MS);
    }
    if (state !== "sounding") return;
    // The first probe's reply may have looked late too.
    delayMs = Math.min(delayMs, mostDelayMs);
    stop();
  }

  function refused(error: number): void {
    const isAwaited = state === "starting" || (state === "sounding" && !hasBusy);
    if (frames.isFrameError(error)) {
      if (state === "idle") probe("probe");
    } else if (sentFolder && error === frames.NO_SUCH_FILE) {
      // This one has its time to sound only if the reply may be a late one, to an earlier clip.
      if (isAwaited && hasBusy && !mayReplyLate) playedAtMs = -Infinity;
      const dueMs = hasBusy ? playedAtMs + delayMs + DELAY_SPREAD_MS - nowMs() : 0;
      if (isAwaited) startTimer(timer, dueMs, () => fallBack(true));
    } else if (kind === "optional") {
      if (isAwaited) skip();
    } else {
      // It is alive, and cannot play.
      suspect = "card";
      if (isAwaited && kind === "clip" && !hasBusy) missed();
    }
  }

  function replied(command: number, value: number): void {
    if (frames.isFinished(command)) finished();
    if (command === frames.ERROR) refused(value);
    if (command === frames.CARD_OUT) suspect = "card";
    if (command !== frames.READY && command !== frames.CARD_IN) return;
    // With no BUSY, nothing else tells that its clip has died.
    if (state === "sounding" && !hasBusy) stop();
    if (working) return oweVolume();
    line.withSum = provenWithSum;
    probe("probe");
  }

  function oweVolume(): void {
    isVolumeOwed = true;
    if (state === "idle" || state === "sending") startNext();
  }

  uart.on("data", frames.createFrameReader(replied));
  setLine(busyPin, false);
  setWatch(busyChanged, busyPin, { repeat: true, edge: "both" });
  setLine(busyPin, false);
  startTimer(timer, START_UP_MS, () => probe("probe"));

  const player = {
    play(track, onStart, mustAnswer) {
      if (!working) return onStart && onStart(false);
      queue.push({
        track,
        kind: track > card.lastRequiredTrack ? "optional" : "clip",
        onStart,
        mustAnswer,
      });
      if (state === "idle") startNext();
    },
    hush() {
      if (!working) return;
      if (queue.length) drop();
      if (state === "sending") startNext();
      else if ((state === "starting" || state === "sounding") && !wasStopped) stop();
    },
    check(mayProbe) {
      // A stall can overflow Espruino's queue, and lose the edge that ends a clip.
      if (state === "sounding" && hasBusy && busyPin.read()) busyChanged({ state: true, time: 0 });
      else if (mayProbe && state === "idle") probe("probe");
    },
    setVoice(newVolume, folder) {
      if (folder !== chosenFolder) {
        chosenFolder = folder;
        lackedTrack = 0;
        isFolderInDoubt = true;
      } else if (newVolume === volume) return;
      volume = newVolume;
      oweVolume();
    },
    isWorking: () => working,
    queued: () => queue.length,
    latencyMs: () => (working ? delayMs : 0),
    close: () => uart.removeAllListeners("data"),
  } as Player;
  return player;
}
