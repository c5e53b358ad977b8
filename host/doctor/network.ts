// Finds the step at which a networked prop stops: WiFi, TCP, login or topic.
import { setTimeout as sleep } from "node:timers/promises";
import { BOARDS, type BoardName } from "../../firmware/boards/index.ts";
import { WEAK_SIGNAL_DBM, type Status } from "../../firmware/prop/messages.ts";
import { ESP32_MAX_SSID_BYTES } from "../../firmware/prop/settings-table.ts";
import type { BrokerRefusal } from "../../firmware/prop/topics.ts";
import type { SerialLink } from "../serial-link.ts";
import type { SettingValues } from "../settings/file.ts";
import type { Finding } from "./parts.ts";

const POLL_MS = 250;

/** The refusals that are not about the user or the password. */
const REFUSALS: Readonly<Partial<Record<BrokerRefusal, { says: string; fix: string }>>> = {
  unavailable: {
    says: "it is unavailable",
    fix: "Read the broker's log. It may be starting, or have as many clients as it allows.",
  },
  protocol: { says: "it does not speak MQTT 3.1.1", fix: "Switch MQTT 3.1.1 on in the broker." },
  "client-id": {
    says: "it does not take the prop's client id",
    fix: 'Let the broker take client ids that start with "stumbles".',
  },
};

const MOVE_NEARER = "Move the access point nearer, and keep metal away from the board's antenna.";

function stuckAt(step: string, cause: string, ...fixes: (string | false)[]): Finding {
  return {
    what: `Network, at the ${step} step: ${cause}.`,
    fixes: fixes.filter((fix) => fix !== false),
  };
}

/** A broker drops a forbidden message without a word, so the settings have to tell the cause. */
function explainTopics(name: string, settings: SettingValues): Finding {
  const { "mqtt-user": user, "mqtt-prefix": prefix } = settings;
  const byName =
    `The shipped access list goes by user name, letter case included, and the user is "${user}" ` +
    `while the name is "${name}". Run \`stumbles settings set name ${user}\`, or change mqtt-user.`;
  return stuckAt(
    "topic",
    "the prop logs in, but does not hear its own test messages",
    Boolean(user) && user !== name && byName,
    `In the broker's access list, let the prop read and write ${prefix}/${name}/#, and reload ` +
      "the broker. If the list is the stumbles.acl of version 0.1.0, copy the new one over it.",
  );
}

/** Asks for the prop's status until it `isSettled`, which is also told how long that has taken. */
export async function settledStatus(
  link: SerialLink,
  isSettled: (status: Status, seconds: number) => boolean,
): Promise<Status> {
  // By the prop's own clock, which starts again if it reboots.
  let { uptime } = await link.status();
  for (let seconds = 0; ; await sleep(POLL_MS)) {
    const status = await link.status();
    seconds += Math.max(status.uptime - uptime, 0);
    uptime = status.uptime;
    if (isSettled(status, seconds)) return status;
  }
}

export function explainNetwork(
  { network: step, refusal, board, name, rssi }: Status,
  settings: SettingValues,
): Finding | undefined {
  const { "wifi-ssid": ssid, "mqtt-host": host, "mqtt-port": port, "mqtt-user": user } = settings;
  if (ssid && !host) {
    const fix = "Run `stumbles settings set mqtt-host ADDRESS` with the broker's IP address.";
    return stuckAt("TCP", "no broker is set", fix);
  }
  if (host && !ssid) {
    const fix = "Run `stumbles settings set wifi-ssid NAME`, and the same for wifi-password.";
    return stuckAt("WiFi", "a broker is set, but no network to join", fix);
  }
  const isEsp32 = BOARDS[board as BoardName].radio === "on-chip";
  const refused = refusal && REFUSALS[refusal];
  if (refused) {
    const cause = `${host}:${port} turns the prop away, because ${refused.says}`;
    return stuckAt("login", cause, refused.fix);
  }
  if (isEsp32 && step === "wifi" && Buffer.byteLength(`${ssid}`) > ESP32_MAX_SSID_BYTES) {
    const fix = "Give the network a shorter name, and run `stumbles settings set wifi-ssid NAME`.";
    const cause = `an ESP32 cannot join a name of over ${ESP32_MAX_SSID_BYTES} bytes`;
    return stuckAt("WiFi", cause, fix);
  }
  switch (step) {
    case "wifi":
      return stuckAt(
        "WiFi",
        `the prop cannot join ${JSON.stringify(ssid)}`,
        "Check wifi-ssid, letter case included, and run `stumbles settings set wifi-password`.",
        "The radio needs a 2.4 GHz network with WPA2 and no sign-in page.",
        MOVE_NEARER,
      );
    case "tcp":
      return stuckAt(
        "TCP",
        `WiFi works, but nothing answers at ${host}:${port}`,
        `Check that the broker runs, and that ${host} is still its IP address. The prop takes ` +
          "no host name, so give that computer a fixed address.",
        `Mosquitto listens only on its own computer until it is given \`listener ${port}\`.`,
        isEsp32 && `An ESP32 is slow to try a host that ignores ping, so let ${host} answer it.`,
        `Open port ${port} in that computer's firewall. A guest network may keep devices apart.`,
      );
    case "login":
      return stuckAt(
        "login",
        `${host}:${port} answers, but does not let the prop in`,
        user
          ? `Check that the broker knows the user ${JSON.stringify(user)}, and run ` +
              "`stumbles settings set mqtt-password`."
          : "No mqtt-user is set, and most brokers want one. Set it, and mqtt-password.",
        `Check that port ${port} speaks plain MQTT, with no TLS or WebSocket.`,
      );
    case "topic":
      return explainTopics(name, settings);
    default:
      return rssi !== null && rssi < WEAK_SIGNAL_DBM
        ? { what: `The WiFi signal is weak, at ${rssi} dBm.`, fixes: [MOVE_NEARER] }
        : undefined;
  }
}
