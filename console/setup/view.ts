// What the server tells the page about setting up a prop.
import type { Settings } from "../../firmware/prop/settings-table.ts";
import type { Finding } from "../../host/doctor/parts.ts";
import type { PropRecord } from "./records.ts";

export type Purpose = "new" | "update" | "replace";

export const STEPS = {
  upload: "Upload",
  name: "Name",
  lock: "Lock",
  difficulty: "Difficulty",
  wifi: "WiFi",
  selftest: "Self-test",
  locktest: "Lock test",
  done: "Done",
} as const;

export type StepName = keyof typeof STEPS;

/** How long the lock test holds a maglock open. A solenoid that was taken for one survives it. */
export const LOCK_TEST_SECONDS = 3;

/** The page's words for the settings that it asks for. */
export const LABELS = {
  name: "The prop's name",
  "wifi-ssid": "WiFi network",
  "wifi-password": "WiFi password",
  "mqtt-host": "Your broker's IP address",
  "mqtt-port": "Your broker's port",
  "mqtt-user": "The prop's user",
  "mqtt-password": "That user's password",
} as const;

/** What a prop needs to reach the venue's own broker, less the password. */
export type BrokerFields = Record<"mqtt-host" | "mqtt-port" | "mqtt-user", string>;

/** None holds a password. The `notes` of a WiFi question say what an empty one stands for. */
export type Question =
  | { kind: "upload"; purpose: Purpose; name: string; relay?: string; configName?: string }
  | { kind: "confirm"; text: string }
  | { kind: "name"; name: string }
  | { kind: "lock"; lock?: string }
  | ({ kind: "difficulty"; chosen?: string } & Pick<Settings, "level" | "stages">)
  | { kind: "wifi"; ssid: string; notes: Answer; keep?: "network" | "as is"; broker?: BrokerFields }
  | { kind: "selftest" }
  | { kind: "locktest"; lock: Settings["lock"] }
  | { kind: "lock-verdict" }
  | { kind: "done"; name: string; tests: TestOutcomes; notes: string[] };

/** Why each test failed when it was last run: nothing if it passed. One that was skipped is absent. */
export type TestOutcomes = Partial<Record<"selftest" | "locktest", readonly Finding[]>>;

/** The question with which a step starts. */
export type StepQuestion = Extract<Question, { kind: StepName }>;

/** A form's fields. `choice` is the button that was pressed, unless it was the main one. */
export type Answer = Partial<Record<string, string>>;

export interface JobView {
  title: string;
  /** The board's chip, from the upload on. */
  id: string | null;
  step: StepName;
  /** What is happening, while no question is open. */
  doing: string;
  progress: number | null;
  /** Why the last try failed. */
  findings: readonly Finding[];
  /** The last try failed, but its cause has gone. */
  isMended: boolean;
  /** An answer names its `turn`, so one from a second tab or a second click counts for nothing. */
  question: (Question & { turn: string }) | null;
}

export interface KeptProp extends Pick<PropRecord, "id" | "name" | "board"> {
  hasLogin: boolean;
  /** False once its board has become another prop. */
  hasBoard: boolean;
}

/** A board that the console knows, but which is no prop just now. */
export interface IdleBoard {
  name: string;
  standing: "replaced" | "no firmware";
}

export interface BrokerView {
  port: number;
  /** Null while it is on loopback alone. */
  address: string | null;
  /** This computer's. */
  addresses: string[];
  /** The shell command that prints room software's login. */
  loginCommand: string;
}

export interface SetupView {
  /** Null if the console does not use USB. */
  ports: readonly string[] | null;
  /** By port. */
  idle: Record<string, IdleBoard | undefined>;
  kept: KeptProp[];
  /** Null unless it is the built-in one. */
  broker: BrokerView | null;
  job: JobView | null;
}
