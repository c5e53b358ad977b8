// No game of the storm is left for so long in an outage, so this fault is planted here.
import { expect, test } from "vitest";
import * as network from "../../../../sim/bench/network/index.ts";
import { setTo } from "../../../../sim/hil/soak/recovery.ts";
import { Run } from "../../../../sim/hil/soak/run.ts";
import { readBundle } from "../../../../support/package-files.ts";
import { bundleWith } from "../../../../tools/mutation/build.ts";

function stallsInLeftGame(bundle: string) {
  const run = new Run({ board: "esp32", bundle, seed: 1 });
  let stalls = 0;
  run.bench.onProbe(({ probe }) => (stalls += Number(probe === "connect-stall")));
  run.wait(3000);
  run.step({ tap: "stumble" });
  run.step({ fault: "broker-unreachable" });
  const { WIFI_SSID, WIFI_PASSWORD, BROKER_ADDRESS } = network;
  setTo(run, "mqtt-host", BROKER_ADDRESS);
  setTo(run, "wifi-password", WIFI_PASSWORD);
  setTo(run, "wifi-ssid", WIFI_SSID);
  run.wait(700_000);
  return stalls;
}

test("an ESP32 may freeze in a game that has been left for ten minutes, and no sooner", async () => {
  expect(stallsInLeftGame(readBundle("esp32"))).toBeGreaterThan(0);
  const fault = { file: "prop/network/quiet.ts", from: "= 600000", to: "= 580000" };
  const hasty = await bundleWith(fault, "esp32");
  expect(() => stallsInLeftGame(hasty)).toThrow("absent host");
});
