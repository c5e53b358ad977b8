import type { BenchEvent } from "../../../bench/events.ts";
import { commandsIn, isReply, jsonOf, type PropLine } from "../../../bench/lines.ts";
import type { Step } from "../../../bench/steps.ts";
import { ALLOWANCES } from "./allowances.ts";
import { Violation, type Check } from "./check.ts";
import type { Conditions } from "./conditions.ts";
import type { NetworkCheck } from "./network.ts";

const HOST_AWAY = ["host-not-reading", "usb-unplugged"] as const;

/** The commands that one way in has yet to answer. */
class Queue {
  private commands: string[] = [];
  /** Since the first of them was sent, or came to be the first. */
  private sinceMs = 0;

  constructor(
    private readonly conditions: Conditions,
    private readonly boundMs: () => number,
    private readonly isOpen: () => boolean,
  ) {}

  add(text: string): void {
    if (this.commands.length === 0) this.sinceMs = this.conditions.nowMs;
    this.commands.push(...commandsIn(text));
  }

  answer(): void {
    this.commands.shift();
    this.sinceMs = this.conditions.nowMs;
  }

  check(): void {
    if (this.commands.length === 0) return;
    if (!this.isOpen() || !this.conditions.isSteady) this.commands = [];
    else if (this.conditions.isOver(this.sinceMs, this.boundMs()))
      throw new Violation("replies", `"${this.commands[0].slice(0, 40)}" got none`);
  }
}

/** Noise makes commands of its own, so this asks for no fewer replies than commands. */
export function repliesCheck(
  conditions: Conditions,
  link: NetworkCheck,
  hasBridge: boolean,
): Check {
  const { faults, isChip } = conditions;
  const isHeard = (): boolean =>
    !faults.has("usb-unplugged") && !(isChip && faults.has("host-not-reading"));
  const serial = new Queue(conditions, () => ALLOWANCES.command.serialMs, isHeard);
  const remote = new Queue(
    conditions,
    () => conditions.remoteMs,
    () => link.isSettled,
  );
  let wholeLineAtMs = 0;

  function onStep(step: Step): void {
    if ("send" in step) serial.add(step.send);
    if ("publish" in step) remote.add(step.publish.payload);
    onTime();
  }

  function onLine(line: PropLine): void {
    if (isReply(line)) serial.answer();
  }

  function onEvent(event: BenchEvent): void {
    if (event.event === "mqtt" && event.topic.endsWith("/reply")) remote.answer();
    if (event.event !== "serial" || event.line === "") return;
    if (jsonOf(event.line) !== undefined) return void (wholeLineAtMs = event.t);
    const wasAway = conditions.lastOnMs(HOST_AWAY) >= wholeLineAtMs;
    const mayBeCut = wasAway || !conditions.isSteady || conditions.bootedAtMs >= wholeLineAtMs;
    if (mayBeCut && (hasBridge || event.line.lastIndexOf('{"type"') <= 0)) return;
    throw new Violation("replies", `the host read ${event.line.slice(-80)}`);
  }

  function onTime(): void {
    serial.check();
    remote.check();
  }

  return { onStep, onLine, onEvent, onTime };
}
