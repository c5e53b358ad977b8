import { BOARDS } from "../../../../firmware/boards/index.ts";
import type { BenchEvent } from "../../../board/events.ts";
import { commandsIn, isReply, jsonOf, type PropLine } from "../../../bench/lines.ts";
import type { Step } from "../../../bench/steps.ts";
import { ALLOWANCES } from "./allowances.ts";
import { Violation, type Check } from "./check.ts";
import { HOST_AWAY } from "./conditions.ts";
import type { ExpectedState } from "./expected-state.ts";

/** The commands that one way in has yet to answer. */
interface Queue {
  commands: string[];
  /** Since the first of them was sent, or came to be the first. */
  sinceMs: number;
}

/** Noise makes commands of its own, so this asks for no fewer replies than commands. */
export function repliesCheck({ conditions, options }: ExpectedState): Check {
  const { faults, isChip } = conditions;
  const hasBridge = BOARDS[options.board].hostPort !== "USB";
  const serial: Queue = { commands: [], sinceMs: 0 };
  const remote: Queue = { commands: [], sinceMs: 0 };
  let wholeLineAtMs = 0;

  function onStep(step: Step): void {
    if ("send" in step) add(serial, step.send);
    if ("publish" in step) add(remote, step.publish.payload);
    onTime();
  }

  function onLine(line: PropLine): void {
    if (isReply(line)) answer(serial);
  }

  function onEvent(event: BenchEvent): void {
    if (event.event === "mqtt" && event.topic.endsWith("/reply")) answer(remote);
    if (event.event !== "serial" || event.line === "") return;
    if (jsonOf(event.line) !== undefined) return void (wholeLineAtMs = event.t);
    const wasAway = conditions.lastOnMs(HOST_AWAY) >= wholeLineAtMs;
    const mayBeCut = wasAway || !conditions.isSteady || conditions.bootedAtMs >= wholeLineAtMs;
    if (mayBeCut && (hasBridge || event.line.lastIndexOf('{"type"') <= 0)) return;
    throw new Violation("replies", `the host read ${event.line.slice(-80)}`);
  }

  function onTime(): void {
    const isDeaf = faults.has("usb-unplugged") || (isChip && faults.has("host-not-reading"));
    const isLost = hasBridge && serial.sinceMs <= conditions.loop.overflow.untilMs;
    if (serial.commands.length > 0) check(serial, !isDeaf && !isLost, ALLOWANCES.command.serialMs);
    if (remote.commands.length > 0) check(remote, conditions.isLinkSettled, conditions.remoteMs);
  }

  function add(queue: Queue, text: string): void {
    if (queue.commands.length === 0) queue.sinceMs = conditions.nowMs;
    queue.commands.push(...commandsIn(text));
  }

  function answer(queue: Queue): void {
    queue.commands.shift();
    queue.sinceMs = conditions.nowMs;
  }

  function check(queue: Queue, isOpen: boolean, boundMs: number): void {
    if (!isOpen || !conditions.isSteady) queue.commands = [];
    else if (conditions.isOver(queue.sinceMs, boundMs))
      throw new Violation("replies", `"${queue.commands[0].slice(0, 40)}" got none`);
  }

  return { onStep, onLine, onEvent, onTime };
}
