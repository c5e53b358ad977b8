// The library: what `simon-stumbles` and `simon-stumbles/bench` export. See docs/library.md.
export { BOARD_NAMES, type BoardName, type Wiring } from "../../firmware/boards/index.ts";
export type { Button, Color, Layout } from "../../firmware/engine/terms.ts";
export type { Reply, StampedEvent, Status } from "../../firmware/prop/messages.ts";

export { Bench, type BenchOptions, type FlashImage, type Inspection } from "../bench/bench.ts";
export type { BenchEvent, EventOf, Lights, ProbeEvent } from "../board/events.ts";
export { FAULTS, FAULT_NAMES, type FaultName } from "../board/faults.ts";
export { ChipEmulator } from "../chip/emulator.ts";
export { interpreterRuntime } from "../bench/interpreter/index.ts";
export * from "../bench/network/index.ts";
export { readBundle } from "../../support/package-files.ts";
export { Realtime, type RealtimeOptions } from "../bench/realtime.ts";
export type { Step } from "../bench/steps.ts";

export { READY_SUITE, loadScenarios, readySuiteFor } from "./scenario/files.ts";
export type { Scenario, ScenarioStep } from "./scenario/format.ts";
export { toJUnit } from "./scenario/junit.ts";
export { parseScenarios } from "./scenario/parse.ts";
export { describeStop } from "./scenario/report.ts";
export { runOnTarget, type ScenarioResult } from "./scenario/run.ts";
export {
  assertScenario,
  assertScenarioFile,
  runScenarios,
  type RunOptions,
} from "./scenario/suite.ts";

export { messagesIn, type PropLine } from "../bench/lines.ts";
export { createBench, openRig, type RigOptions } from "./targets/rig.ts";
export type { Defect } from "./fixture/virtual/leads.ts";
export type { Rig, Target, TargetName } from "./targets/target.ts";
export { benchTarget } from "./targets/virtual.ts";

export { explainPresses, type ExplainedPress } from "./recording/explain.ts";
export { fingerprintOf, whyNotBySteps } from "./recording/fingerprint.ts";
export { gameAt } from "./recording/follow.ts";
export { MAX_RECORDING_BYTES, RECORDING_EXTENSION } from "./recording/format.ts";
export { formatRecording, parseRecording } from "./recording/format.ts";
export type { Entry, Recording, RecordingHead } from "./recording/format.ts";
export { notesOn, type Note } from "./recording/notes.ts";
export { Recorder } from "./recording/recorder.ts";
export { replayGames, replaySteps, type Difference, type Replay } from "./recording/replay.ts";
export { toVcd } from "./recording/vcd.ts";
