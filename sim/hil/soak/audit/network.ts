import type { Status } from "../../../../firmware/prop/messages.ts";
import type { BenchEvent, ProbeEvent } from "../../../board/events.ts";
import { BROKER_PASSWORD, WIFI_PASSWORD } from "../../../bench/network/index.ts";
import type { PropLine } from "../../../bench/lines.ts";
import { ALLOWANCES } from "./allowances.ts";
import { Violation, failing, type Check, type Fail } from "./check.ts";
import { NETWORK_OUTAGES } from "./conditions.ts";
import type { ExpectedState } from "./expected-state.ts";

const fail: Fail = failing("network");
const { brokerMs, wifiMs } = ALLOWANCES.outage;
const WIFI_OUTAGES = ["wifi-down", "radio-stuck"] as const;
/** What room software would act on. */
const GAME_EVENTS = ["game", "press", "strike", "stage", "solved", "failed", "opened"];

/** Once a prop has been online, it must get back there, with its retained state up to date. */
export function networkCheck(expected: ExpectedState): Check {
  const { conditions, pending } = expected;
  let wasEverOnline = false;
  let changedAtMs = 0;
  let state = "{}";
  let isStateChecked = false;
  const testEvents = new Set<string>();

  function onLine(line: PropLine): void {
    if (line.type === "testing" && line.on) testEvents.clear();
    if (expected.isTesting && GAME_EVENTS.includes(line.type)) testEvents.add(JSON.stringify(line));
    if (line.type !== "status" && line.type !== "trace") noteChange();
    if (line.type !== "boot" && line.type !== "network") return;
    if (line.type === "network" && conditions.isLinkSettled)
      fail("the prop dropped a sound connection");
    conditions.isOnline = line.type === "network" && line.step === "online";
    wasEverOnline ||= conditions.isOnline;
  }

  /** An ESP32 cannot connect without blocking, so in play it may only if the host has just answered. */
  function onProbe(probe: ProbeEvent): void {
    if (probe.probe !== "connect-stall") return;
    const { isInPlay, cutAtMs } = expected;
    const isPlayed = isInPlay && probe.t - cutAtMs < ALLOWANCES.absentHost.leftMs;
    if (!isPlayed || !conditions.isOver(conditions.lastChangeMs(NETWORK_OUTAGES))) return;
    throw new Violation("running", "a connection to an absent host held up a game");
  }

  function onEvent(event: BenchEvent): void {
    if (event.event !== "mqtt" && event.event !== "serial") return;
    const text = event.event === "mqtt" ? event.payload : event.line;
    if (text.includes(BROKER_PASSWORD) || text.includes(WIFI_PASSWORD))
      fail(`a password went out by ${event.event}`);
    if (event.event !== "mqtt") return;
    if (testEvents.has(text)) fail(`test mode published ${text}`);
    // The state waits its turn behind replies.
    if (event.topic.endsWith("/reply")) noteChange();
    if (!event.topic.endsWith("/state")) return;
    state = text;
    isStateChecked = false;
  }

  function onTime(): void {
    if (!wasEverOnline) return;
    if (!conditions.isOnline) return checkOffline();
    if (isStateChecked || expected.isTesting || pending.any()) return;
    if (!conditions.isOver(changedAtMs, conditions.remoteMs) || !conditions.isLinkSettled) return;
    isStateChecked = true;
    const difference = expected.differenceFrom(JSON.parse(state) as Status);
    if (difference) fail(`the retained state has ${difference}`);
  }

  function checkOffline(): void {
    if (!conditions.isOver(conditions.lastOnMs(NETWORK_OUTAGES), brokerMs)) return;
    if (!conditions.loop.isOver(conditions.lastOnMs(WIFI_OUTAGES), wifiMs)) return;
    fail("the prop is still offline, long after the last outage");
  }

  function noteChange(): void {
    changedAtMs = expected.nowMs;
    isStateChecked = false;
  }

  return { onLine, onProbe, onEvent, onTime };
}
