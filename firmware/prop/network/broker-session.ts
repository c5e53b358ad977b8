// The prop's side of one connection to a broker: commands in, and events, replies and state out.
import { startCalmly } from "../../runtime/calm.ts";
import { createInbox } from "../../runtime/inbox.ts";
import type { BrokerMessage, NetworkParts } from "../../runtime/network-devices.ts";
import { CANCEL } from "../../runtime/serial-marks.ts";
import { cancelTimer, newTimer, startTimer } from "../../runtime/time.ts";
import { takeLine } from "../command-port.ts";
import { statusForLink } from "../link.ts";
import { MAX_LINE_LENGTH, replyTypes } from "../messages.ts";
import type { NetworkStep, Reply, StampedEvent } from "../messages.ts";
import type { Prop } from "../prop.ts";
import type { NetworkSettings } from "../settings-table.ts";
import { joined, nameOf } from "../status.ts";
import { OFFLINE, ONLINE, isFreshCommand, needsErasing, probeOf, topicsOf } from "../topics.ts";
import type { Topics } from "../topics.ts";

/** The state follows the events closely, but in a turn of its own. */
const STATE_DELAY_MS = 10;
/** The first state gives the probe this long to come back. */
const FIRST_STATE_MS = 250;
/** So that its clock and signal strength do not go stale. */
const STATE_REFRESH_MS = 10000;
const MAX_WAITING = 8;
/** More messages than a press or a command makes. */
const BEHIND = 4;
/** Commands wait behind this much output, since replies are made faster than they are sent. */
const BACKED_UP_BYTES = 2048;
const BACKED_UP_MS = 100;

export interface BrokerSession {
  publish(event: StampedEvent): void;
  leave(): void;
}

export interface SessionRequest {
  onStep(step: NetworkStep): void;
  onLost(returnCode: number): void;
}

export function networkSettingsOf(prop: Prop): NetworkSettings {
  return prop.sessions.owner.settings as unknown as NetworkSettings;
}

function topicsFor(prop: Prop): Topics {
  return topicsOf(networkSettingsOf(prop)["mqtt-prefix"], nameOf(prop));
}

function isEvent(message: StampedEvent | Reply): boolean {
  return !replyTypes().includes(message.type);
}

/** No part of a message that is not whole is run: it counts as one line, which is refused. */
function linesIn(message: BrokerMessage): string {
  if (message.isTooLong) return "-".repeat(MAX_LINE_LENGTH + 1);
  return message.isDamaged ? CANCEL : message.payload;
}

export function openBrokerSession(
  prop: Prop,
  network: NetworkParts,
  request: SessionRequest,
): BrokerSession {
  const settings = networkSettingsOf(prop);
  const id = prop.shutdown.core.system.id;
  const topics = topicsFor(prop);
  const outboxTimer = newTimer();
  const stateTimer = newTimer();
  let isSubscribed = false;
  let mustErase = false;
  /** The topics on which the prop has yet to hear itself: one proves the way in, one the way out. */
  let unproven = [topics.command, topics.online];
  /** In order. Events from while the prop was away are not kept: the state tells. */
  const outbox: (StampedEvent | Reply)[] = [];

  function post(message: StampedEvent | Reply): void {
    const count = isSubscribed && outbox.push(message);
    if (count === 1 || count === BEHIND) startCalmly(outboxTimer, 0, sendSome, count > 1);
  }

  /** One message in a turn keeps the buttons quick, unless that falls behind. */
  function sendSome(): void {
    outbox.splice(0, Math.max(1, outbox.length - MAX_WAITING)).forEach(send);
    if (isSubscribed && outbox.length)
      startCalmly(outboxTimer, 0, sendSome, outbox.length >= BEHIND);
  }

  function send(message: StampedEvent | Reply): void {
    const isNews = isEvent(message);
    // An ignored press changes nothing, and a state for each one of a masher's would outrun the radio.
    if (isSubscribed && isNews && (message.type !== "press" || message.result !== "ignored")) {
      startCalmly(stateTimer, STATE_DELAY_MS, sendState);
    }
    connection.publish(isNews ? topics.event : topics.reply, JSON.stringify(message), false);
    if (!isNews) erase();
  }

  /** This leaves with the reply, since its echo can cost the Espruino WiFi its connection. */
  function erase(): void {
    if (mustErase) connection.publish(topics.command, "", true);
    mustErase = false;
  }

  function sendState(): void {
    // States are most of the output, and only the newest matters.
    if (connection.unsentBytes > BACKED_UP_BYTES)
      return startTimer(stateTimer, BACKED_UP_MS, sendState);
    const status = statusForLink(prop);
    // A state never gets ahead of the events that led to it.
    if (outbox.some(isEvent)) return startCalmly(stateTimer, STATE_DELAY_MS, sendState);
    // Bound, so that only the text outlives this turn.
    startCalmly(stateTimer, 0, () =>
      startTimer(stateTimer, 0, publishState.bind(null, JSON.stringify(joined(status)))),
    );
  }

  function publishState(text: string): void {
    startTimer(stateTimer, STATE_REFRESH_MS, refresh);
    connection.publish(topics.state, text, true);
  }

  function refresh(): void {
    startCalmly(stateTimer, 0, sendState);
    network.radio.check(() => {});
    if (unproven.length) announce();
  }

  function announce(): void {
    if (unproven.includes(topics.online)) connection.publish(topics.online, ONLINE, true);
    connection.publish(topics.command, probeOf(id), false);
  }

  function goOffline(): void {
    isSubscribed = false;
    cancelTimer(outboxTimer);
    cancelTimer(stateTimer);
  }

  const feedCommands = createInbox(MAX_LINE_LENGTH, (line) => {
    if (isSubscribed && connection.unsentBytes > BACKED_UP_BYTES) return "busy";
    // A command that was waiting when the connection fell is stale.
    takeLine(prop, line, true, post, () => !isSubscribed);
  });

  function onMessage(message: BrokerMessage): void {
    const isCommand = message.topic === topics.command;
    if (isCommand && needsErasing(linesIn(message))) {
      mustErase = true;
      if (isFreshCommand(message)) feedCommands(linesIn(message) + "\n");
      else erase();
    } else if (message.retain || (isCommand && !unproven.length)) {
      return;
    } else if (message.payload === (isCommand ? probeOf(id) : ONLINE)) {
      unproven = unproven.filter((topic) => topic !== message.topic);
      if (!unproven.length) request.onStep("online");
    } else if (message.topic === topics.online) {
      // A late will, or that of another prop with this name.
      connection.publish(topics.online, ONLINE, true);
    }
  }

  const connection = network.connectToBroker({
    login: () => ({
      host: settings["mqtt-host"],
      port: settings["mqtt-port"],
      clientId: `stumbles${id}`,
      user: settings["mqtt-user"],
      password: settings["mqtt-password"],
      will: { topic: topics.online, payload: OFFLINE },
    }),
    subscriptions: [topics.command, topics.online],
    onStep: request.onStep,
    onSubscribed() {
      isSubscribed = true;
      startCalmly(stateTimer, FIRST_STATE_MS, sendState);
      announce();
    },
    onMessage,
    onLost(returnCode) {
      goOffline();
      request.onLost(returnCode);
    },
  });

  return {
    publish: post,
    leave() {
      if (isSubscribed) {
        const state = JSON.stringify(joined(statusForLink(prop)));
        outbox.forEach(send);
        // A prop that was renamed leaves no ghost behind.
        const isRenamed = topicsFor(prop).state !== topics.state;
        connection.publish(topics.state, isRenamed ? "" : state, true);
        connection.publish(topics.online, isRenamed ? "" : OFFLINE, true);
      }
      goOffline();
      connection.close();
    },
  };
}
