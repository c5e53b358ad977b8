import { expect, test } from "vitest";
import { lacksFeaturesOf } from "../../host/old-firmware.ts";

test.each([
  ["0.1.0", true],
  ["0.2.11", true],
  ["0.3.0", false],
  ["0.10.0", false],
  ["1.0.0", false],
])("firmware %s lacks the features of 0.3.0: %s", (version, lacks) => {
  expect(lacksFeaturesOf("0.3.0", { version })).toBe(lacks);
});
