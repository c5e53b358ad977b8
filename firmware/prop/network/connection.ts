// Gets the prop onto its broker and keeps it there: WiFi, TCP, login, topic. Each step has a time
// limit, and a failure goes back to the step that it calls into doubt.
import type { NetworkParts } from "../../runtime/network-devices.ts";
import { newTimer, nowMs, startTimer } from "../../runtime/time.ts";
import type { NetworkLink } from "../link.ts";
import type { NetworkStep } from "../messages.ts";
import type { Prop } from "../prop.ts";
import { refusalOf, type BrokerRefusal } from "../topics.ts";
import { networkSettingsOf, openBrokerSession, type BrokerSession } from "./broker-session.ts";
import { mayStall, newQuietTimes, noteActivity, putOffStalls } from "./quiet.ts";
import { giveUp, later, newWaiter, within } from "./waiter.ts";

/** Lets a reply leave, and a run of `set` commands finish, before the connection is remade. */
const SETTLE_MS = 1000;
const JOIN_MS = 30000;
const APPROACH_MS = 3000;
/** The question may have to wait behind a connection attempt, which a radio gives 10 s. */
const CHECK_MS = 12000;
const FIRST_RETRY_MS = 250;
/** Short enough that a console is right within 10 s of its broker's return. */
const MAX_RETRY_MS = 3000;
const MAX_REJOIN_MS = 16000;
/** A radio that says it is joined, and reaches nothing this many times, is restarted anyway. */
const FAILURES_PER_RESTART = 40;
/** A connection that blocked for this long is not tried again while players would notice. */
const STALL_MS = 500;

export function startNetwork(prop: Prop, network: NetworkParts): NetworkLink {
  const radio = network.radio;
  const sessions = prop.sessions;
  const settings = networkSettingsOf(prop);
  const waiter = newWaiter();
  const changeTimer = newTimer();
  let quiet = newQuietTimes();
  let step: NetworkStep = "off";
  let refusal: BrokerRefusal | null = null;
  let session: BrokerSession | null = null;
  let failures = 0;
  /** Doubles with each restart that does not help, as the fault is then most likely elsewhere. */
  let restartAfter = FAILURES_PER_RESTART;
  let triedAtMs = 0;
  /** In a row. One may be a host that had just gone, but two are a firewall. */
  let stallsDespitePing = 0;

  function setStep(newStep: NetworkStep): void {
    if (newStep === step) return;
    step = newStep;
    refusal = null;
    sessions.current.emit({ type: "network", step });
  }

  /** Retries pass through steps that worked before, and do not hide the one that fails. */
  function advanceTo(newStep: NetworkStep): void {
    const steps: NetworkStep[] = ["off", "wifi", "tcp", "login", "topic", "online"];
    if (steps.indexOf(newStep) > steps.indexOf(step)) setStep(newStep);
  }

  function backOffMs(mostMs: number): number {
    return Math.min(FIRST_RETRY_MS << Math.min(failures++, 8), mostMs);
  }

  function join(): void {
    within(
      waiter,
      JOIN_MS,
      (answer) => radio.join(settings["wifi-ssid"], settings["wifi-password"], answer),
      (joined) => {
        if (!joined) return restartRadio(backOffMs(MAX_REJOIN_MS));
        failures = 0;
        advanceTo("tcp");
        within(waiter, CHECK_MS, radio.check, approach);
      },
    );
  }

  function restartRadio(afterMs: number): void {
    setStep(settings["wifi-ssid"] ? "wifi" : "off");
    if (!radio.stop()) later(waiter, FIRST_RETRY_MS, () => restartRadio(afterMs));
    else if (settings["wifi-ssid"]) later(waiter, afterMs, join);
  }

  function approach(): void {
    if (!settings["mqtt-host"]) return;
    if (stallsDespitePing > 1 && !mayStall(quiet, prop))
      return later(waiter, MAX_RETRY_MS, approach);
    triedAtMs = nowMs();
    within(
      waiter,
      APPROACH_MS,
      (answer) => radio.approach(settings["mqtt-host"], () => answer(true)),
      (isThere) => {
        if (!isThere && !mayStall(quiet, prop)) return failedAt("tcp", 0);
        const startMs = nowMs();
        /* @__NOINLINE__ */ connect();
        const stalled = nowMs() - startMs > STALL_MS;
        stallsDespitePing = isThere && stalled ? stallsDespitePing + 1 : 0;
        if (isThere || stalled) putOffStalls(quiet, isThere && stallsDespitePing < 2);
      },
    );
  }

  function connect(): void {
    let reached: NetworkStep = "tcp";
    try {
      session = /* @__NOINLINE__ */ openBrokerSession(prop, network, {
        onStep(newStep) {
          advanceTo((reached = newStep));
        },
        onLost(returnCode) {
          // Some brokers hang up on a client that oversteps its rights, which fails it at "topic".
          if (reached !== "online") return failedAt(returnCode ? "login" : reached, returnCode);
          forgetFailures();
          failedAt("tcp", 0);
        },
      });
    } catch (noSocket) {
      failedAt("tcp", 0);
    }
  }

  function failedAt(failedStep: NetworkStep, returnCode: number): void {
    session = null;
    setStep(failedStep);
    refusal = returnCode ? refusalOf(returnCode) : null;
    within(waiter, CHECK_MS, radio.check, (joined) => {
      const mayBeStuck = failures >= restartAfter;
      if (mayBeStuck) restartAfter *= 2;
      if (!joined || mayBeStuck) return restartRadio(FIRST_RETRY_MS);
      // Counted from the start of the last try, since one that timed out was pause enough.
      later(waiter, triedAtMs + backOffMs(MAX_RETRY_MS) - nowMs(), approach);
    });
  }

  function forgetFailures(): void {
    failures = 0;
    restartAfter = FAILURES_PER_RESTART;
  }

  function leave(): void {
    if (session) session.leave();
    session = null;
  }

  function startOver(): void {
    leave();
    forgetFailures();
    quiet = newQuietTimes();
    setStep(settings["wifi-ssid"] ? "wifi" : "off");
    // The farewell has to get out before the radio stops.
    later(waiter, SETTLE_MS, () => restartRadio(FIRST_RETRY_MS));
  }

  if (settings["wifi-ssid"]) {
    step = "wifi";
    later(waiter, FIRST_RETRY_MS, join);
  }

  return {
    publish(event) {
      if (session) session.publish(event);
      if (event.type !== "network") noteActivity(quiet);
      const name = event.type === "setting" ? event.name : "";
      if (name === "name" || name.startsWith("wifi-") || name.startsWith("mqtt-")) {
        startTimer(changeTimer, SETTLE_MS, startOver);
      }
    },
    step: () => step,
    refusal: () => refusal,
    rssi: radio.rssi,
    stop() {
      // An answer from the radio that is still to come must start nothing.
      giveUp(waiter);
      leave();
    },
  };
}
