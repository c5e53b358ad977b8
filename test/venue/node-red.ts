// The function node of the flow that we ship, as it treats one prop. Its clocks go by
// that prop's time, which is the true one.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { StormProp } from "./prop.ts";

/** The function that it gives says which of the two outputs a state comes out of. */
export function nodeRed(build: string, { bench }: StormProp) {
  const flow = JSON.parse(readFileSync(join(build, "integrations/node-red/flow.json"), "utf8"));
  const { func } = flow.find(({ name }: any) => name === "Once per game");
  const globals = {
    context: new Map(),
    Date: { now: () => bench.nowMs },
    os: { uptime: () => bench.nowMs / 1000 },
  };
  const node = new Function("msg", ...Object.keys(globals), func);
  return (topic: string, text: string, retain: boolean) => {
    const message = { topic, payload: JSON.parse(text), retain };
    const [solved, reset] = node(message, ...Object.values(globals)) ?? [];
    return { solved, reset };
  };
}
