import { Bench, type BenchOptions } from "../../bench/bench.ts";
import type { BenchEvent, ProbeEvent } from "../../board/events.ts";
import { parseStep, type Step } from "../../bench/steps.ts";
import { jsonOf, messageOf, type PropLine } from "../../bench/lines.ts";
import { Violation, type Check } from "./audit/check.ts";
import { flashesCheck } from "./audit/flashes.ts";
import { gameCheck } from "./audit/game.ts";
import { ExpectedState } from "./audit/expected-state.ts";
import { lightsCheck } from "./audit/lights.ts";
import { memoryCheck } from "./audit/memory.ts";
import { networkCheck } from "./audit/network.ts";
import { outputCheck } from "./audit/outputs.ts";
import { pressesCheck } from "./audit/presses.ts";
import { repliesCheck } from "./audit/replies.ts";
import { resultsCheck } from "./audit/results.ts";
import { staffCheck } from "./audit/staff.ts";
import { bestsCheck, menuCheck, sleepCheck } from "./audit/tabletop.ts";
import { voiceCheck } from "./audit/voice.ts";

/** A bench whose `step` throws a Violation as soon as the prop breaks an invariant. */
export class AuditedBench extends Bench {
  readonly expected: ExpectedState;
  private readonly checks: readonly Check[];

  constructor(options: BenchOptions) {
    super(options);
    const expected = (this.expected = new ExpectedState(this, options));
    const { conditions, closures, player } = expected;
    // Those that keep the expected state come before those that only read it.
    const keepers = [memoryCheck, menuCheck, sleepCheck, staffCheck, gameCheck, pressesCheck];
    const readers = [bestsCheck, resultsCheck, lightsCheck, flashesCheck, voiceCheck];
    this.checks = [
      ...[conditions, closures, player],
      ...[...keepers, ...readers].map((checkOf) => checkOf(expected)),
      ...[outputCheck(expected, "solved"), outputCheck(expected, "strike")],
      ...[networkCheck(expected), repliesCheck(expected)],
    ];
    this.onEvent((event) => this.tellEvent(event));
    this.onProbe((probe) => this.tellProbe(probe));
  }

  override step(step: Step): BenchEvent[] {
    const checked = parseStep(step);
    for (const check of this.checks) check.onStep?.(checked);
    const events = super.step(checked);
    this.tellTime(this.nowMs);
    this.expected.conditions.inspect();
    return events;
  }

  private tellEvent(event: BenchEvent): void {
    this.tellTime(event.t);
    for (const check of this.checks) check.onEvent?.(event);
    // A chip's lines can be had only from the host's end of the cable.
    const line = this.expected.conditions.isChip && messageOf(event);
    if (line) this.tellLine(line);
  }

  private tellProbe(probe: ProbeEvent): void {
    // Its time is that of its first byte, which is out of order.
    if (probe.probe === "frame") return this.expected.player.onProbe(probe);
    this.tellTime(probe.t);
    if (probe.probe !== "written") {
      for (const check of this.checks) check.onProbe?.(probe);
    } else if (this.expected.conditions.halt?.by !== "repl" || probe.text.includes('{"type"')) {
      const line = jsonOf(probe.text) as PropLine | undefined;
      if (!line?.type) throw new Violation("running", `it wrote ${JSON.stringify(probe.text)}`);
      this.tellLine(line);
    }
  }

  private tellLine(line: PropLine): void {
    for (const check of this.checks) check.onLine?.(line);
  }

  private tellTime(nowMs: number): void {
    const { loop } = this.expected.conditions;
    if (nowMs <= loop.nowMs) return;
    loop.nowMs = nowMs;
    for (const check of this.checks) check.onTime?.();
  }
}
