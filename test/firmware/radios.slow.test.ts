import { expect, test } from "vitest";
import { startOnline } from "./networked-prop.ts";
import { outputsOf } from "./prop.ts";

const HOUR_MS = 3_600_000;

test("an ESP32 holds its lock through a week with no router, with no reboot", () => {
  const prop = startOnline("esp32", ["solve", "disable"]);
  expect(outputsOf(prop.run({ fault: "wifi-down" }, 7 * 24 * HOUR_MS))).toEqual([]);
  prop.run({ repair: "wifi-down" }, 60_000);
  expect(prop.state()).toMatchObject({ network: "online", unlocked: true });
  expect(prop.bench.inspect().boots).toBe(1);
});

test("an ESP32 whose router keeps failing is back each time, and loses no memory", () => {
  const prop = startOnline("esp32", ["solve", "disable"]);
  for (let outage = 0; outage < 300; outage++) {
    prop.run({ fault: "wifi-down" }, 20_000, { repair: "wifi-down" }, 30_000);
    expect(prop.status().network).toBe("online");
  }
  expect(outputsOf(prop.log)).toEqual(["solved on"]);
  expect(prop.bench.inspect().boots).toBe(1);
  // A join brings two events at once.
  expect(prop.bench.prop.espruino.radio.variables.peak).toBe(20);
});
