// Joins the prop to the WiFi and the broker, and waits to see that it works.
import { isIPv4 } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import type { Status } from "../../firmware/prop/messages.ts";
import { NETWORK_SETTINGS } from "../../firmware/prop/settings-table.ts";
import type { Finding } from "../../host/doctor/finding.ts";
import { explainNetwork, settledStatus } from "../../host/doctor/network.ts";
import type { SerialLink } from "../../host/serial-link.ts";
import { checkSettings, type SettingValues } from "../../host/settings/file.ts";
import { applySettings } from "../../host/settings/prop.ts";
import type { Broker } from "../broker/connection.ts";
import { Problems } from "../advice.ts";
import type { StepParts } from "./job.ts";
import type { Answer, BrokerFields, StepQuestion } from "./view.ts";

const JOIN_SECONDS = 45;
/** A prop stays on its old connection for a second after its settings change. */
const CHANGEOVER_SECONDS = 3;
const POLL_MS = 250;

const NO_NETWORK = Object.fromEntries(
  Object.entries(NETWORK_SETTINGS).map(([name, { initial }]) => [name, initial]),
);

function suggestedFields({ board, replaced, isDemo }: StepParts, broker: Broker): BrokerFields {
  const { hostname, port, protocol } = new URL(broker.url);
  const had = replaced?.settings ?? board.settings;
  const isReachable = isDemo || (isIPv4(hostname) && !hostname.startsWith("127."));
  const plainPort = (protocol === "mqtt:" && port) || had["mqtt-port"];
  return {
    "mqtt-host": `${had["mqtt-host"] || (isReachable ? hostname : "")}`,
    "mqtt-port": `${had["mqtt-host"] ? had["mqtt-port"] : plainPort}`,
    "mqtt-user": board.status.name,
  };
}

/** All but a login on the built-in broker, which is not made until the prop is there to take it. */
function settingsFor(
  { secrets, builtin }: StepParts,
  broker: Broker,
  answer: Answer,
): SettingValues {
  const ssid = answer["wifi-ssid"];
  const known = secrets.stored.networks.find((network) => network.ssid === ssid);
  const password = answer["wifi-password"] || known?.password;
  if (!ssid) throw new Error("Give the network's name.");
  if (!password) {
    throw new Problems({
      what: `Give the password of ${ssid}.`,
      fixes: [
        "If it has none, give it one in your router, or use the USB cable only. On an open " +
          "network, anyone nearby could read the prop's login and open its lock.",
      ],
    });
  }
  if (builtin && !builtin.address) {
    throw new Error("A WiFi prop cannot reach the broker until you open it to the props' network.");
  }
  const host = builtin?.address ?? answer["mqtt-host"];
  if (!host?.trim()) throw new Error("Give the broker's IP address.");
  return checkSettings({
    "mqtt-host": host,
    "mqtt-port": builtin?.port ?? answer["mqtt-port"],
    "mqtt-user": answer["mqtt-user"]?.trim() ?? "",
    "mqtt-password": answer["mqtt-password"] ?? "",
    "mqtt-prefix": broker.prefix,
    "wifi-password": password,
    "wifi-ssid": ssid,
  });
}

async function statusAfterChangeover(link: SerialLink): Promise<Status> {
  const { uptime: before } = await link.status();
  // By the prop's own clock, which starts again if it reboots.
  while (Math.abs((await link.status()).uptime - before) < CHANGEOVER_SECONDS) {
    await sleep(POLL_MS);
  }
  return settledStatus(link, JOIN_SECONDS * 1000);
}

function aboutBuiltin({ what, fixes }: Finding, { network }: Status): Finding {
  const isAboutLogin = network === "login" || network === "topic";
  const again = "Try again, which gives the prop a new login.";
  return { what, fixes: isAboutLogin ? [again] : fixes.filter((fix) => !/Mosquitto/.test(fix)) };
}

async function join(parts: StepParts, link: SerialLink, given: SettingValues): Promise<void> {
  const { job, board, builtin, secrets } = parts;
  const values = { ...given, ...builtin?.logins.issue(board.status.id, board.status.name) };
  const [ssid, password] = [`${values["wifi-ssid"]}`, `${values["wifi-password"]}`];
  await applySettings(link, values);
  job.say(`Joining ${ssid}. This can take ${JOIN_SECONDS} seconds.`);
  const status = await statusAfterChangeover(link);
  if (status.network !== "wifi") {
    const others = secrets.stored.networks.filter((network) => network.ssid !== ssid);
    secrets.change({ networks: [{ ssid, password }, ...others] });
  }
  const found = explainNetwork(status, values);
  if (!found) return;
  const finding = builtin ? aboutBuiltin(found, status) : found;
  if (status.network !== "online") throw new Problems(finding);
  job.notes.push([finding.what, ...finding.fixes].join(" "));
}

/** A spare goes the way that its prop went, if the console has all that it takes. */
export function answerForSpare({ replaced, builtin, secrets }: StepParts): Answer | undefined {
  if (!replaced) return undefined;
  const ssid = replaced.settings["wifi-ssid"];
  if (!ssid) return { choice: "cable" };
  const isKnown = secrets.stored.networks.some((network) => network.ssid === ssid);
  return isKnown && builtin?.address ? { "wifi-ssid": `${ssid}` } : undefined;
}

export function wifiQuestion(parts: StepParts, broker: Broker, last: Answer): StepQuestion {
  const { board, builtin, secrets, replaced } = parts;
  const knownSsids = secrets.stored.networks.map(({ ssid }) => ssid);
  const had = (replaced?.settings ?? board.settings)["wifi-ssid"];
  const fields = Object.entries(suggestedFields(parts, broker));
  const typed = fields.map(([name, value]) => [name, last[name] ?? value]);
  return {
    kind: "wifi",
    ssid: last["wifi-ssid"] ?? `${had || (knownSsids[0] ?? "")}`,
    knownSsids,
    mayKeep: !replaced && Boolean(had),
    broker: builtin ? undefined : Object.fromEntries(typed),
  };
}

export async function setUpWifi(parts: StepParts, broker: Broker, answer: Answer): Promise<void> {
  const { job, board, builtin } = parts;
  if (answer.choice === "keep") return;
  if (answer.choice === "cable") {
    await board.withProp((link) => applySettings(link, NO_NETWORK));
    return builtin?.logins.revoke(board.status.id);
  }
  const values = settingsFor(parts, broker, answer);
  await board.withProp((link) => join(parts, link, values), job.stopped);
}
