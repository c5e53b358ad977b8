// Lets a host test the prop through its own pins. The owner's session is set aside, and a
// stand-in that has no flash and no outputs takes its place. That does not outlast a power cut,
// so `test watch` gives the same traces and pulls on the owner's own session.
import { BUTTONS, type Button } from "../engine/terms.ts";
import type { Contact } from "../runtime/devices.ts";
import { cancelTimer, startTimer } from "../runtime/time.ts";
import { releaseOutputs } from "./lock.ts";
import type { InputName } from "./messages.ts";
import type { Prop } from "./prop.ts";
import { deal } from "./referee.ts";
import { cancelPulse, isUnlocked, openSession } from "./session.ts";
import { newStore } from "./store.ts";
import { oneOf, refuse } from "./words.ts";

const HOST_SILENCE_MS = 5000;

type Line = Button | InputName;

/** The host has shown that it is still there. */
export function keepTestAlive(prop: Prop): void {
  if (!prop.reporter.traced) return;
  startTimer(
    prop.hostSilence,
    HOST_SILENCE_MS,
    prop.dispatch.bind(null, { kind: "test-host-silent" }),
  );
}

/** Runs a `test` command. True if another session is now the current one. */
export function obeyTest(prop: Prop, words: string[]): boolean {
  const sessions = prop.sessions;
  const session = sessions.current;
  const reporter = prop.reporter;
  const parts = prop.parts;
  const contacts = (parts.keypad.buttons as readonly Contact[]).concat(Object.values(parts.inputs));

  function leaveSession(): void {
    contacts.forEach((contact) => contact.pull(false));
    cancelPulse(session);
    if (session.isTest) releaseOutputs(session);
  }

  function start(): void {
    leaveSession();
    session.emit({ type: "testing", on: true });
    const standIn = openSession(parts, prop.shutdown, newStore(null), null);
    deal((reporter.traced = sessions.current = standIn), {});
  }

  function watch(): void {
    reporter.traced = session;
    prop.show.redraw();
    reporter.trace({ output: "solved", on: isUnlocked(session) });
  }

  function stop(): void {
    if (!reporter.traced) return;
    leaveSession();
    reporter.traced = null;
    cancelTimer(prop.hostSilence);
    sessions.current = sessions.owner;
    sessions.owner.emit({ type: "testing", on: false });
  }

  function pull(low: boolean): void {
    const lines = (BUTTONS as readonly Line[]).concat(Object.keys(parts.inputs) as Line[]);
    const closed = oneOf(lines, words[1]);
    contacts[lines.indexOf(closed)].pull(low);
    reporter.trace({ closed, on: low });
  }

  const action = oneOf(["on", "watch", "off", "time", "close", "open"], words[0]);
  const pulls = action === "close" || action === "open";
  if (pulls !== words.length > 1) refuse("usage: test on|watch|off|time, or test close|open LINE");
  if (action === "off") stop();
  else if (action === "on") start();
  else if (action === "watch") watch();
  else if (!reporter.traced) refuse("test mode is off");
  else if (pulls) pull(action === "close");
  keepTestAlive(prop);
  return sessions.current !== session;
}
