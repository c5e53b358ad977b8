import type { BoardName, Wiring } from "../../../firmware/boards/index.ts";
import { readBundle } from "../../../support/package-files.ts";
import type { ProbeEvent } from "../../board/events.ts";
import { BROKER_PASSWORD, WIFI_PASSWORD } from "../../bench/network/index.ts";
import type { Step } from "../../bench/steps.ts";
import { fingerprintOf } from "../recording/fingerprint.ts";
import type { Recording } from "../recording/format.ts";
import { Recorder } from "../recording/recorder.ts";
import { retake } from "../recording/replay.ts";
import { toVcd } from "../recording/vcd.ts";
import { Violation } from "../soak/audit/check.ts";
import { isBench, type Extras, type Rig, type Target } from "./target.ts";

export interface RecordedTarget extends Target {
  recording(): Recording;
  vcd(): string;
}

/** Opens a target that keeps all that it is told and all that it does. The build is the rig's. */
export async function openRecorded(
  rig: Rig,
  board: BoardName,
  seed: number,
  options: Extras & { bundle?: string; wiring?: Wiring } = {},
): Promise<RecordedTarget> {
  const { bundle = readBundle(board), wiring, ...extras } = options;
  const fingerprint = fingerprintOf({
    bundle: bundle + (JSON.stringify(wiring) ?? ""),
    card: extras.card,
    isChip: rig.name === "chip",
  });
  const recorder = new Recorder(
    isBench(rig.name) ? { source: "bench", board, seed, fingerprint } : { source: "usb", board },
    [WIFI_PASSWORD, BROKER_PASSWORD],
  );
  const probes: ProbeEvent[] = [];
  const onProbe = (probe: ProbeEvent): void => {
    if (!recorder.isFull && (probe.probe === "pin" || probe.probe === "power")) probes.push(probe);
  };
  const target = await rig.open(board, seed, { ...extras, onProbe });
  const charger = target.cannot({ send: "status" }) ? true : undefined;
  let violation: string | undefined;

  /** An audit stops a step's events at the one that it objects to. A twin with no audit has all. */
  async function recordOnTwin(step: Step): Promise<void> {
    probes.length = 0;
    const twin = await rig.open(board, seed, { ...extras, audited: false, onProbe });
    try {
      await retake(recorder.recording(), twin);
      const { t, events } = await twin.step(step);
      recorder.add(t, step, events);
    } finally {
      await twin.close();
    }
  }

  function recording(): Recording {
    const recorded = recorder.recording();
    if (recorded.source !== "bench") return recorded;
    const isRetimed = rig.name === "chip" && recorder.hasStars;
    const lacks = isRetimed ? "its passwords, on which the chip's timing depends" : undefined;
    return { ...recorded, charger, lacks, violation };
  }

  const take = target.step.bind(target);
  return Object.assign(target, {
    async step(step: Step) {
      try {
        const outcome = await take(step);
        recorder.add(outcome.t, step, outcome.events);
        return outcome;
      } catch (error) {
        if (error instanceof Violation && !recorder.isFull) {
          await recordOnTwin(step);
          violation = error.message;
        }
        throw error;
      }
    },
    recording,
    vcd: () => toVcd(recorder.recording(), probes),
  });
}
