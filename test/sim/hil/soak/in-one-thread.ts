import { SoakResult, batchesIn, playBatch } from "../../../../sim/hil/soak/soak.ts";

/** The soak from its source, which a worker cannot load. It stops at the first failure. */
export function soak(options) {
  const result = new SoakResult();
  for (let batch = 0; batch < batchesIn(options) && !result.failure; batch++) {
    result.add(playBatch(options, batch));
  }
  return result;
}
