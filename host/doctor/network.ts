// Finds the step at which a networked prop stops: WiFi, TCP, login or topic.
import { setTimeout as sleep } from "node:timers/promises";
import { BOARDS, type BoardName } from "../../firmware/boards/index.ts";
import { WEAK_SIGNAL_DBM, type Status } from "../../firmware/prop/messages.ts";
import { ESP32_MAX_SSID_BYTES } from "../../firmware/prop/settings-table.ts";
import type { BrokerRefusal } from "../../firmware/prop/topics.ts";
import type { SerialLink } from "../serial-link.ts";
import type { SettingValues } from "../settings/file.ts";
import type { Finding } from "./finding.ts";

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

/** A broker drops a forbidden message without a word, so the settings have to tell the cause. */
function explainTopics(name: string, settings: SettingValues): Finding {
  const { "mqtt-user": user, "mqtt-prefix": prefix } = settings;
  const byName =
    `The shipped access list goes by user name, letter case included, and the user is "${user}" ` +
    `while the name is "${name}". Run \`stumbles settings set name ${user}\`, or change mqtt-user.`;
  return {
    what: "Network, at the topic step: the prop logs in, but does not hear its own test messages.",
    fixes: [
      ...(user && user !== name ? [byName] : []),
      `In the broker's access list, let the prop read and write ${prefix}/${name}/#, and reload ` +
        "the broker. If the list is the stumbles.acl of version 0.1.0, copy the new one over it.",
    ],
  };
}

/** The prop's status once it is online, or else after it has had this long to get there. */
export async function settledStatus(link: SerialLink, patienceMs: number): Promise<Status> {
  const deadlineMs = performance.now() + patienceMs;
  for (;;) {
    const status = await link.status();
    const isSettled = status.network === "online" || status.network === "off";
    if (isSettled || performance.now() >= deadlineMs) return status;
    await sleep(POLL_MS);
  }
}

export function explainNetwork(
  { network: step, refusal, board, name, rssi }: Status,
  settings: SettingValues,
): Finding | undefined {
  const { "wifi-ssid": ssid, "mqtt-host": host, "mqtt-port": port, "mqtt-user": user } = settings;
  if (ssid && !host) {
    return {
      what: "Network, at the TCP step: no broker is set.",
      fixes: ["Run `stumbles settings set mqtt-host ADDRESS` with the broker's IP address."],
    };
  }
  if (host && !ssid) {
    return {
      what: "Network, at the WiFi step: a broker is set, but no network to join.",
      fixes: ["Run `stumbles settings set wifi-ssid NAME`, and the same for wifi-password."],
    };
  }
  const isEsp32 = BOARDS[board as BoardName].radio === "on-chip";
  const refused = refusal && REFUSALS[refusal];
  if (refused) {
    return {
      what: `Network, at the login step: ${host}:${port} turns the prop away, because ${refused.says}.`,
      fixes: [refused.fix],
    };
  }
  if (isEsp32 && step === "wifi" && Buffer.byteLength(`${ssid}`) > ESP32_MAX_SSID_BYTES) {
    return {
      what: `Network, at the WiFi step: an ESP32 cannot join a name of over ${ESP32_MAX_SSID_BYTES} bytes.`,
      fixes: ["Give the network a shorter name, and run `stumbles settings set wifi-ssid NAME`."],
    };
  }
  switch (step) {
    case "wifi":
      return {
        what: `Network, at the WiFi step: the prop cannot join ${JSON.stringify(ssid)}.`,
        fixes: [
          "Check wifi-ssid, letter case included, and run `stumbles settings set wifi-password`.",
          "The radio needs a 2.4 GHz network with WPA2 and no sign-in page.",
          "Move the access point nearer, and keep metal away from the board's antenna.",
        ],
      };
    case "tcp":
      return {
        what: `Network, at the TCP step: WiFi works, but nothing answers at ${host}:${port}.`,
        fixes: [
          `Check that the broker runs, and that ${host} is still its IP address. The prop takes ` +
            "no host name, so give that computer a fixed address.",
          `Mosquitto listens only on its own computer until it is given \`listener ${port}\`.`,
          ...(isEsp32
            ? [`An ESP32 is slow to try a host that ignores ping, so let ${host} answer it.`]
            : []),
          `Open port ${port} in that computer's firewall. A guest network may keep devices apart.`,
        ],
      };
    case "login":
      return {
        what: `Network, at the login step: ${host}:${port} answers, but does not let the prop in.`,
        fixes: [
          user
            ? `Check that the broker knows the user ${JSON.stringify(user)}, and run ` +
              "`stumbles settings set mqtt-password`."
            : "No mqtt-user is set, and most brokers want one. Set it, and mqtt-password.",
          `Check that port ${port} speaks plain MQTT, with no TLS or WebSocket.`,
        ],
      };
    case "topic":
      return explainTopics(name, settings);
    default:
      return rssi !== null && rssi < WEAK_SIGNAL_DBM
        ? {
            what: `The WiFi signal is weak, at ${rssi} dBm.`,
            fixes: ["Move the access point nearer, and keep metal away from the board's antenna."],
          }
        : undefined;
  }
}
