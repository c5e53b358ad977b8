import type { Bench } from "../../bench/bench.ts";
import { withCrash } from "../../bench/lines.ts";
import type { Expectation } from "../scenario/format.ts";
import { AuditedBench } from "../soak/audited-bench.ts";
import type { BenchTargetName, Target } from "./target.ts";

const ON_A_CHARGER = "the prop is on a charger";

/** A bench as a target. The interpreter and the chip are benches too, with another processor. */
export function benchTarget(bench: Bench, name: BenchTargetName = "virtual"): Target {
  function cannotSee({ line, crash, sound, mqtt }: Expectation): string | undefined {
    if (bench.isOnCharger && (line || (crash !== undefined && name === "chip")))
      return ON_A_CHARGER;
    if (sound && sound !== "any" && !(sound in bench.card))
      return `the card has no clip "${sound}"`;
    const hasNoBroker = mqtt && bench.cannot({ publish: { topic: mqtt.topic, payload: "" } });
    return hasNoBroker ? "this bench's network is not the virtual broker" : undefined;
  }

  return {
    name,
    board: bench.board,
    pollMs: 10,
    isAudited: bench instanceof AuditedBench,
    get now() {
      return bench.nowMs;
    },
    cannot: (step) => ("send" in step && bench.isOnCharger ? ON_A_CHARGER : bench.cannot(step)),
    cannotSee,
    async step(step) {
      const [t, events] = [bench.nowMs, bench.step(step)];
      return { t, events: name === "chip" ? events.flatMap(withCrash) : events };
    },
    close: async () => bench.close(),
  };
}
