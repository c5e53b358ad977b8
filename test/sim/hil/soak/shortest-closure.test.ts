import { expect, test } from "vitest";
import { readBundle } from "../../../../support/package-files.ts";
import { Run } from "../../../../sim/hil/soak/run.ts";

/** How many of 20 such closures counted. Rounding decides those that are a microsecond short. */
function countedOf(forMs: number, bundle = readBundle("esp32")) {
  const run = new Run({ board: "esp32", bundle, seed: 1 });
  run.wait(5000);
  const closures = Array.from({ length: 20 }, () => [
    ...run.step({ hold: { button: "up", for: forMs } }),
    ...run.step({ wait: 1100.001 }),
  ]);
  return closures.filter((events) => events.some(({ line }) => line?.includes('"press"'))).length;
}

test("a closure that is a microsecond short of 1 ms need not count", () => {
  expect(countedOf(0.999)).toBeLessThan(20);
});

test("but one of 1 ms must, and a prop that wants a microsecond more is caught", () => {
  expect(countedOf(1)).toBe(20);
  const stricter = readBundle("esp32").replaceAll("999e-6", "1001e-6");
  expect(() => countedOf(1, stricter)).toThrow("a press of up was lost");
});
