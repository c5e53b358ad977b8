// What the server tells the page about setting up a prop.
import type { Settings } from "../../firmware/prop/settings-table.ts";
import type { Finding } from "../../host/doctor/finding.ts";

export type Purpose = "new" | "update" | "replace";

export const STEPS = {
  upload: "Upload",
  name: "Name",
  lock: "Lock",
  wifi: "WiFi",
  selftest: "Self-test",
  locktest: "Lock test",
  done: "Done",
} as const;

export type StepName = keyof typeof STEPS;

/** How long the lock test holds a maglock open. A solenoid that was taken for one survives it. */
export const LOCK_TEST_SECONDS = 3;

/** What a prop needs to reach the venue's own broker, less the password. */
export type BrokerFields = Record<"mqtt-host" | "mqtt-port" | "mqtt-user", string>;

/** None holds a password. */
export type Question =
  | { kind: "upload"; purpose: Purpose; name: string; relay?: string }
  | { kind: "confirm"; text: string }
  | { kind: "name"; name: string }
  | { kind: "lock" }
  | { kind: "wifi"; ssid: string; knownSsids: string[]; mayKeep: boolean; broker?: BrokerFields }
  | { kind: "selftest" }
  | { kind: "locktest"; lock: Settings["lock"] }
  | { kind: "lock-verdict" }
  | { kind: "done"; name: string; notes: string[] };

/** The question with which a step starts. */
export type StepQuestion = Extract<Question, { kind: StepName }>;

/** A form's fields. `choice` is the button that was pressed, unless it was the main one. */
export type Answer = Partial<Record<string, string>>;

export interface JobView {
  title: string;
  step: StepName;
  /** What is happening, while no question is open. */
  doing: string;
  progress: number | null;
  /** Why the last try failed. */
  findings: readonly Finding[];
  /** An answer names its `turn`, so one from a second tab or a second click counts for nothing. */
  question: (Question & { turn: string }) | null;
}

export interface KeptProp {
  id: string;
  name: string;
  board: string;
  hasLogin: boolean;
}

export interface BrokerView {
  port: number;
  /** Null while it is on loopback alone. */
  address: string | null;
  /** This computer's. */
  addresses: string[];
}

export interface SetupView {
  /** Null if the console does not use USB. */
  ports: readonly string[] | null;
  kept: KeptProp[];
  /** Null unless it is the built-in one. */
  broker: BrokerView | null;
  job: JobView | null;
}
