// Joins the prop to the WiFi and the broker, and waits to see that it works.
import { isIPv4 } from "node:net";
import type { Status } from "../../firmware/prop/messages.ts";
import { NETWORK_SETTINGS } from "../../firmware/prop/settings-table.ts";
import type { Finding } from "../../host/doctor/parts.ts";
import { explainNetwork, settledStatus } from "../../host/doctor/network.ts";
import type { SerialLink } from "../../host/serial-link.ts";
import type { SettingValues } from "../../host/settings/file.ts";
import type { Broker } from "../broker/connection.ts";
import { Problems, inPageWords } from "../advice.ts";
import { checkFields, withLabels } from "./fields.ts";
import { FormerNetwork, storedPassword } from "./former-network.ts";
import type { StepParts } from "./job.ts";
import type { Answer, BrokerFields, StepQuestion } from "./view.ts";

const JOIN_SECONDS = 45;
/** A prop stays on its old connection for a second after its settings change. */
const CHANGEOVER_SECONDS = 3;

const NO_NETWORK = Object.fromEntries(
  Object.entries(NETWORK_SETTINGS).map(([name, { initial }]) => [name, initial]),
);

type WifiParts = StepParts & { broker: Broker; former: FormerNetwork };

function suggestedFields({ board, replaced, isDemo, broker, former }: WifiParts): BrokerFields {
  const { hostname, port, protocol } = new URL(broker.url);
  const had = replaced?.settings ?? board.settings;
  const isReachable = isDemo || (isIPv4(hostname) && !hostname.startsWith("127."));
  const plainPort = (protocol === "mqtt:" && port) || had["mqtt-port"];
  return {
    "mqtt-host": `${had["mqtt-host"] || (isReachable ? hostname : "")}`,
    "mqtt-port": `${had["mqtt-host"] ? had["mqtt-port"] : plainPort}`,
    "mqtt-user": `${former.had["mqtt-user"] || board.status.name}`,
  };
}

/** All but a login on the built-in broker, which is not made until the prop is there to take it. */
function settingsFor(parts: WifiParts, answer: Answer): SettingValues {
  const { builtin, broker, former } = parts;
  const ssid = answer["wifi-ssid"];
  // The prop's own may be newer than the console's.
  const isHeld = ssid === former.holds("wifi-ssid");
  const password = answer["wifi-password"] || (!isHeld && storedPassword(parts, ssid));
  if (!ssid) throw new Error("Give the network's name.");
  if (!password && !isHeld) {
    throw new Problems({
      what: `Give the password of ${ssid}.`,
      fixes: [
        "If it has none, give it one in your router, or use the USB cable only. On an open " +
          "network, anyone nearby could read the prop's login and open its lock.",
      ],
    });
  }
  if (builtin && !builtin.address) {
    const what = "A WiFi prop cannot reach the broker until you open it to the props' network.";
    throw new Problems({ what, fixes: [] }).until(() => Boolean(builtin.address));
  }
  const host = builtin?.address ?? answer["mqtt-host"];
  if (!host?.trim()) throw new Error("Give the broker's IP address.");
  const user = answer["mqtt-user"]?.trim() ?? "";
  const keepsLogin = !answer["mqtt-password"] && user === former.holds("mqtt-user");
  return checkFields({
    "mqtt-host": host,
    "mqtt-port": builtin?.port ?? answer["mqtt-port"],
    "mqtt-user": user,
    ...(keepsLogin ? {} : { "mqtt-password": (user && answer["mqtt-password"]) ?? "" }),
    "mqtt-prefix": broker.prefix,
    ...(password ? { "wifi-password": password } : {}),
    "wifi-ssid": ssid,
  });
}

function aboutBuiltin({ what, fixes }: Finding, { network }: Status): Finding {
  const isAboutLogin = network === "login" || network === "topic";
  const again = "Try again, which gives the prop a new login.";
  return { what, fixes: isAboutLogin ? [again] : fixes.filter((fix) => !/Mosquitto/.test(fix)) };
}

async function join(parts: WifiParts, link: SerialLink, given: SettingValues): Promise<void> {
  const { job, board, builtin, secrets, former } = parts;
  const values = { ...given, ...builtin?.logins.issue(board.status.id, board.status.name) };
  const [ssid, password] = [`${values["wifi-ssid"]}`, `${values["wifi-password"] ?? ""}`];
  await former.overwrite(link, values);
  job.say(`Joining ${ssid}. This can take ${JOIN_SECONDS} seconds.`);
  const status = await settledStatus(link, ({ network }, seconds) => {
    const isOnline = network === "online" && seconds >= CHANGEOVER_SECONDS;
    return isOnline || seconds >= JOIN_SECONDS || job.stopped.aborted;
  });
  if (job.stopped.aborted) return former.restore(link);
  if (status.network !== "wifi" && password) {
    const others = secrets.stored.networks.filter((network) => network.ssid !== ssid);
    secrets.change({ networks: [{ ssid, password }, ...others] });
  }
  const found = explainNetwork(status, values);
  if (!found || status.network === "online") return;
  const { what, fixes } = builtin ? aboutBuiltin(found, status) : found;
  const advice = fixes.map((fix) => withLabels(inPageWords(fix)));
  if (former.losses()) advice.push(`The prop no longer has ${former.losses()}.`);
  else if (former.wayBack) advice.push("The prop has its former network back.");
  await former.restore(link);
  throw new Problems({ what, fixes: advice });
}

/** A spare goes the way that its prop went, if the console has all that it takes. */
function answerForSpare(parts: StepParts): Answer | undefined {
  if (!parts.replaced) return undefined;
  const ssid = parts.replaced.settings["wifi-ssid"];
  if (!ssid) return { choice: "cable" };
  const isKnown = storedPassword(parts, ssid) && parts.builtin?.address;
  return isKnown ? { "wifi-ssid": `${ssid}` } : undefined;
}

function wifiQuestion(parts: WifiParts, last: Answer): StepQuestion {
  const { board, builtin, secrets, replaced, former } = parts;
  const stored = secrets.stored.networks.map(({ ssid }) => ssid);
  const had = (replaced?.settings ?? board.settings)["wifi-ssid"];
  const fields = Object.entries(suggestedFields(parts));
  const typed = fields.map(([name, value]) => [name, last[name] ?? value]);
  const note = (secret: string, ...owners: (string | undefined)[]): Answer => {
    const known = [...new Set(owners)].filter(Boolean).join(" or ");
    const meant = last[secret] ? "the one that you typed last" : known;
    return { [secret]: meant && `Leave it empty for ${meant}.` };
  };
  const hasNetwork = former.had["wifi-ssid"] && !former.losses();
  return {
    kind: "wifi",
    ssid: last["wifi-ssid"] ?? `${had || (stored[0] ?? "")}`,
    notes: {
      ...note("wifi-password", former.holds("wifi-ssid"), ...stored),
      ...note("mqtt-password", former.holds("mqtt-user")),
    },
    keep: hasNetwork ? "network" : "wifi-ssid" in last ? "as is" : undefined,
    broker: builtin ? undefined : Object.fromEntries(typed),
  };
}

async function applyAnswer(parts: WifiParts, answer: Answer): Promise<void> {
  const { board, builtin, former } = parts;
  if (answer.choice === "keep")
    return former.wayBack && board.withProp((link) => former.restore(link));
  const values = answer.choice === "cable" ? NO_NETWORK : settingsFor(parts, answer);
  await former.askToOverwrite(values);
  if (values !== NO_NETWORK) return board.withProp((link) => join(parts, link, values));
  await board.withProp((link) => former.overwrite(link, values));
  builtin?.logins.revoke(board.status.id);
}

export async function setUpWifi(given: StepParts, broker: Broker): Promise<void> {
  const parts = { ...given, broker, former: new FormerNetwork(given) };
  const { job, board, venue, former } = parts;
  try {
    await job.run(
      (last) => wifiQuestion(parts, last),
      (answer) => applyAnswer(parts, answer),
      answerForSpare(parts),
    );
  } finally {
    if (job.stopped.aborted && former.hasNewPassword) {
      const what = `${board.status.name} may now hold the new WiFi password, as its setup was stopped.`;
      venue.report("setup", `${what} If it stays off the WiFi, choose Update, then Join.`);
    }
  }
}
