// The function node of the flow that we ship, as it treats one prop. Its clock and timers go by
// that prop's time, which is the true one.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { StormProp } from "./prop.ts";

/** The function that it gives says whether a state comes out as a solve. */
export function nodeRed(build: string, { bench }: StormProp) {
  const flow = JSON.parse(readFileSync(join(build, "integrations/node-red/flow.json"), "utf8"));
  const { func } = flow.find(({ name }: any) => name === "Once per game");
  const { clock } = bench.prop.world;
  const globals = {
    context: new Map(),
    Date: { now: () => bench.nowMs },
    setTimeout: (act: () => void, ms: number) => clock.after(ms, act),
    clearTimeout: (alarm: any) => clock.cancel(alarm),
  };
  const node = new Function("msg", ...Object.keys(globals), func);
  return (topic: string, text: string, retain: boolean) =>
    Boolean(node({ topic, payload: JSON.parse(text), retain }, ...Object.values(globals))?.[0]);
}
