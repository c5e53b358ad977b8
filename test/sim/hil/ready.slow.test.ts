import { expect, test } from "vitest";
import { CLONE_FAULTS, type FaultName } from "../../../sim/board/faults.ts";
import { firstFailureWith } from "./faulty-prop.ts";

test.each([...Object.keys(CLONE_FAULTS), "player-slow", "long-bounce"] as FaultName[])(
  "the ready suite accepts a prop with %s",
  async (fault) => expect(await firstFailureWith(fault)).toBeUndefined(),
);
