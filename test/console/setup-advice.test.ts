import { expect, test } from "vitest";
import { Problems, findingsOf } from "../../console/advice.ts";
import { checkFields, withLabels } from "../../console/setup/fields.ts";
import { BOARDS } from "../../firmware/boards/index.ts";
import { explainStatus } from "../../host/doctor/health.ts";
import { explainNetwork } from "../../host/doctor/network.ts";
import { explainProblems } from "../../host/doctor/parts.ts";
import { explainNoFirmware } from "../../host/serial-link.ts";
import { explainOpenError } from "../../host/serial-ports.ts";
import { statusWith } from "./support.ts";

test("the page advises no command that would need the port", () => {
  const { wiring } = BOARDS.wifi;
  const settings = { "wifi-ssid": "Office", "mqtt-host": "10.0.0.2", "mqtt-user": "vault" };
  const steps = ["wifi", "tcp", "login", "topic"] as const;
  const findings = [
    ...explainStatus(statusWith({ crash: "Oops", faults: ["storage"] }) as any, wiring),
    ...explainProblems([{ problem: "order" }, { problem: "order", found: "RGB" }], wiring),
    ...steps.map((network) => explainNetwork(statusWith({ network }) as any, settings)!),
    { what: explainNoFirmware("COM3", "espruino"), fixes: [explainOpenError("COM3", "no such")] },
  ];
  const commands = /stumbles (flash|settings|doctor)|--port/;
  expect(JSON.stringify(findings)).toMatch(commands);
  expect(JSON.stringify(findingsOf(new Problems(...findings)))).not.toMatch(commands);
});

test("a field is named by its label, and the owner's text is left alone", () => {
  expect(() => checkFields({ name: "a b" })).toThrow(/^“The prop's name” takes letters/);
  expect(() => checkFields({ "mqtt-host": "mqtt-user" })).toThrow(
    /^“Your broker's IP address” takes .*, not "mqtt-user"\.$/,
  );
  expect(withLabels("Check wifi-ssid, and type the wifi-password again.")).toBe(
    "Check “WiFi network”, and type “WiFi password” again.",
  );
});
