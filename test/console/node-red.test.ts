import { readFileSync } from "node:fs";
import { afterEach, expect, test, vi } from "vitest";
import { packagePath } from "../../support/package-files.ts";
import { LOCK_TEST, OLD_LOCK_TEST, SOLVED, statusWith } from "./support.ts";

const flow = JSON.parse(readFileSync(packagePath("integrations/node-red/flow.json"), "utf8"));
const node = new Function("msg", "context", "os", flow.find((n: any) => n.outputs === 2).func);
const kept = { retain: true };
const unopened = { ...SOLVED, opened: false };
const twin = { id: "2" };

afterEach(() => void vi.useRealTimers());

/** The time of day steps 14 hours before each state, and `after` seconds truly pass. */
function toldOf(states: any[]) {
  const context = new Map();
  let seconds = 0;
  return states.flatMap(
    ({ after = 10, retain = false, topic = "stumbles/crypt/state", ...changes }) => {
      seconds += after;
      vi.setSystemTime(Date.now() + 14 * 3600_000);
      const [solved, reset] =
        node({ payload: statusWith(changes), retain, topic }, context, { uptime: () => seconds }) ??
        [];
      return [reset && "reset", solved && "solved"].filter(Boolean);
    },
  );
}

test.each<[string, any[], string[]]>([
  ["a live solve, repeated, and a reset", [{}, SOLVED, SOLVED, { game: 2 }], ["solved", "reset"]],
  ["a solve just after a deploy", [kept, SOLVED], ["solved"]],
  ["a solve during an outage", [{}, { ...SOLVED, ...kept }, SOLVED], ["solved"]],
  ["a tabletop solve in an outage, then room mode", [{}, unopened], []],
  ["the Solve that then opens the lock", [{}, unopened, SOLVED, unopened, SOLVED], ["solved"]],
  ["a solve from before the deploy", [{ ...SOLVED, ...kept }, SOLVED], []],
  ["a solve an hour after the retained state", [kept, { ...SOLVED, uptime: 3600 }], []],
  ["a new solve at the end of a long outage", [{}, { ...SOLVED, after: 3600, ago: 5 }], ["solved"]],
  ["an old solve at the end of one", [{}, { ...SOLVED, after: 3600, ago: 601 }], []],
  ["an old solve just after a state that was held up", [{}, { ...SOLVED, ago: 660 }], []],
  [
    "an old tabletop solve that opens now",
    [
      { ...unopened, ago: 660 },
      { ...SOLVED, ago: 670 },
    ],
    ["solved"],
  ],
  ["a reset in one", [{}, { game: 2, after: 3600 }], []],
  ["a solve just before a power cut", [{}, { ...SOLVED, uptime: 5, ago: null }], ["solved"]],
  ["a solve before a night with no power", [{}, { ...SOLVED, after: 30_000, ago: null }], []],
  ["a solve from before the boot, after a retained state", [kept, { ...SOLVED, ago: null }], []],
  [
    "an old solve since an unseen restart",
    [{ uptime: 100 }, { ...SOLVED, after: 700, uptime: 665, ago: 660 }],
    [],
  ],
  ["a test's solve", [{}, { ...SOLVED, testing: true }], []],
  ["a lock test", [{}, LOCK_TEST, {}, LOCK_TEST, { game: 2 }], []],
  ["a real solve in a lock test", [{}, LOCK_TEST, SOLVED], ["solved"]],
  ["firmware 0.2.0's lock test", [{}, OLD_LOCK_TEST, { game: 2 }], []],
  ["a status on another prop's topic", [{}, { ...SOLVED, topic: "stumbles/vault/state" }], []],
  ["two namesakes", [{}, { ...SOLVED, ...twin }, {}, { ...SOLVED, ...twin }], []],
])("the Node-RED flow, given %s", (_case, states, expected) => {
  expect(toldOf(states)).toEqual(expected);
});

test("the flow's commands are never retained or queued", () => {
  expect(flow.find((n: any) => n.type === "mqtt out")).toMatchObject({ qos: "0", retain: "false" });
});
