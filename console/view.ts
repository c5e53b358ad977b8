// What the console's server tells its page.
import type { Button } from "../firmware/engine/terms.ts";
import type { AnyClip } from "../firmware/prop/clips.ts";
import type { StampedEvent, Status } from "../firmware/prop/messages.ts";
import { NETWORK_SETTINGS, type SettingName } from "../firmware/prop/settings-table.ts";
import type { BrokerRefusal } from "../firmware/prop/topics.ts";
import type { HintSteps } from "../hardware/language/hints.ts";
import type { Language } from "../hardware/language/messages.ts";
import type { SettingValues } from "../host/settings/file.ts";
export { isSolved } from "../firmware/prop/match.ts";

export interface PropView {
  /** Stays the same through a rename. `/api/props/@KEY` reaches this prop and no other. */
  key: string;
  name: string;
  online: boolean;
  /** Its firmware is too old: it takes no command, and its status lacks the newer fields. */
  needsUpdate: boolean;
  /** Whether another prop that is online has this name. */
  hasNamesake: boolean;
  /** Whether the broker hears its own radio, even while its cable is in. */
  isOnBroker: boolean;
  /** The serial port, if that is how it was last reached. */
  usb: string | null;
  /** Whether the console would hear of it through the broker. */
  networked: boolean;
  /** The last one heard, and what presses have changed since. For an offline prop it may be old. */
  status: Status;
  /** How old it is, or was when the prop was lost. A page needs no agreement on the time of day. */
  statusAgeMs: number;
  /** Goes up whenever its settings may have changed. */
  settingsRevision: number;
  /** As last read, while its game has not begun. */
  settings?: SettingValues;
  hint: { button: Button; steps: HintSteps } | null;
  lastPress: Extract<StampedEvent, { type: "press" }> | null;
}

export interface Nudge {
  clip: AnyClip;
  words: string;
  /** The one that it plays in, which is another if the theme lacks it in the team's. */
  language: Language;
}

/** The theme in one language, as far as the staff need it. */
export interface TeamWords {
  language: Language;
  /** What players call the middle button. */
  button: string;
  /** Any intro comes first, and any closing clue last. */
  nudges: Nudge[];
}

/** In the language that the props' cards are taken to have, and in all of them. */
export interface RoomWords extends TeamWords {
  title: string;
  all: Record<Language, TeamWords>;
}

/** Older firmware gives no language, and speaks its card's. */
export function wordsFor({ language = "card" }: Status, room: RoomWords): TeamWords {
  return language === "card" ? room : room.all[language];
}

/** A message on the feed. The first has every prop, and later ones those that changed. */
export interface Update {
  changed: PropView[];
  /** Every prop's name, in order. */
  names: string[];
  /** Their keys, in the same order. */
  keys: string[];
  /** What is wrong beyond any one prop, such as a lost broker. */
  problems: string[];
  /** While this is true, the silence of a networked prop says nothing about it. */
  brokerAway: boolean;
  /** Goes up whenever the log of games changes. */
  logRevision: number;
  demo: boolean;
  /** Only in the first message. */
  room?: RoomWords;
}

/** The feed speaks at least this often, so that a page can tell when it has gone deaf. */
export const HEARTBEAT_MS = 2000;

/** The feed's WebSocket closes with this code if the token is wrong. */
export const WRONG_TOKEN_CODE = 4401;

/** A command runs within this long of being given, or never. */
export const COMMAND_LIFETIME_MS = 5000;

/** The `before` of a command given `ageMs` after this status. An uptime is rounded down. */
export function deadlineOf(status: Status, ageMs: number): number {
  return status.uptime + Math.floor((ageMs + COMMAND_LIFETIME_MS) / 1000);
}

/** By key, whether each prop that was asked has answered. */
export type ReadyAnswers = Record<string, boolean | undefined>;

/** How other programs reach one prop. */
export interface Connection {
  title: string;
  addresses: { label: string; value: string }[];
}

export function clockRuns(status: Status): boolean {
  const isPaused = status.phase === "disabled" || status.state === "asleep";
  return status.started && status.result === null && !isPaused;
}

/** Whether it is set up to join a broker by itself. */
export function hasWifi(status: Status): boolean {
  return (status.network ?? "off") !== "off";
}

/** The console's answer to `say`, once the prop has told what came of it. Silence is an error. */
export interface SayReply {
  type: "ok";
  heard: true | "unknown";
}

/** What came of saving a form or loading a file. */
export interface SettingsOutcome {
  changed: SettingName[];
  /** Those that differ, but need the cable. */
  skipped: SettingName[];
  /** The passwords that go with what a file changed. An export never holds them. */
  missing: SettingName[];
  /** How a file's wiring differs from the prop's, which only an upload can change. */
  otherWiring?: string;
}

/** The answer to a file with another name in it. Nothing has been changed yet. */
export interface NameQuestion {
  otherName: string;
  isInUse: boolean;
}

/** A password must not cross the broker, and any of these set wrong would cut the prop off. */
export function needsCable(name: SettingName): boolean {
  return name === "name" || name in NETWORK_SETTINGS;
}

export const REFUSAL_WORDS: Readonly<Record<BrokerRefusal, string>> = {
  login: "It refuses the user name or password.",
  unavailable: "It says that it is unavailable.",
  "client-id": "It refuses the client id.",
  protocol: "It does not take MQTT 3.1.1.",
};
