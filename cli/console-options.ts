// Reads the command line's values. No message here repeats one that could hold a password.
import { unescape } from "node:querystring";
import { NAME } from "../console/untrusted.ts";
import type { Broker } from "../console/broker/connection.ts";
import { readUserFile } from "../support/user-file.ts";

/** Each broker's option, and what its environment variables start with. */
const BROKERS = {
  broker: ["--broker", "STUMBLES_MQTT"],
  homeAssistantBroker: ["--home-assistant-broker", "STUMBLES_HA"],
} as const;
type Which = keyof typeof BROKERS;
type BrokerFlags = Partial<Record<`${Which}${"" | "User" | "PasswordFile"}`, string>>;

/** People leave out the scheme and the port. */
function parseAddress(text: string, schemes: string[]): URL | undefined {
  const whole = text.includes("://") ? text.trim() : `${schemes[0]}//${text.trim()}`;
  const url = URL.canParse(whole) ? new URL(whole) : undefined;
  return url?.hostname && schemes.includes(url.protocol) ? url : undefined;
}

function readPassword(path: string): string {
  const lines = readUserFile(path).match(/^.*\S.*$/gm);
  if (lines?.length === 1) return lines[0];
  throw new Error(`${path}: must hold the password on one line, and nothing else`);
}

export function topicLevel(flag: string, text: string): string {
  if (NAME.safeParse(text.trim()).success) return text.trim();
  throw new Error(`${flag} takes up to 32 letters, digits, - and _.`);
}

export function brokerFrom(
  flags: BrokerFlags & { prefix: string },
  env: NodeJS.ProcessEnv,
  which: Which = "broker",
): Broker | undefined {
  const [flag, variable] = BROKERS[which];
  const address = flags[which];
  const user = flags[`${which}User`];
  const file = flags[`${which}PasswordFile`];
  if (address === undefined) {
    if (user || file) throw new Error(`a broker's user and password need ${flag} ADDRESS.`);
    return undefined;
  }
  const url = parseAddress(address, ["mqtt:", "mqtts:"]);
  if (!url || url.pathname.length > 1 || url.search || url.hash) {
    throw new Error(`${flag} takes an address such as 192.168.1.10 or mqtt://192.168.1.10:1883.`);
  }
  const username = user ?? (unescape(url.username) || env[`${variable}_USER`] || undefined);
  const password = file
    ? readPassword(file)
    : unescape(url.password) || env[`${variable}_PASSWORD`] || undefined;
  if (password !== undefined && !username) {
    throw new Error(`a broker password needs a user name: give ${flag}-user.`);
  }
  const prefix = topicLevel("--prefix", flags.prefix);
  return { url: `${url.protocol}//${url.host}`, username, password, prefix };
}

export function houdiniOrigin(text: string, defaultPort: number): string {
  const url = parseAddress(text, ["http:"]);
  if (!url)
    throw new Error("--houdini takes an address such as 192.168.1.20 or 192.168.1.20:14999.");
  // A URL forgets a port of 80.
  return `http://${url.hostname}:${url.port || (/:80\/?\s*$/.test(text) ? 80 : defaultPort)}`;
}

export function xcapeRoom(text: string): string {
  if (text.trim() && !/[/+#\p{Cc}]/u.test(text)) return text.trim();
  throw new Error("--xcape takes the room's name, with no /, + or # in it.");
}
