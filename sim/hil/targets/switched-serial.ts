// A physical prop on its USB cable, with the lab's own power switch. Test mode does not outlast a
// power cut, so this runs on the prop's real game and settings, and only watches them.
import { execFile } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import type { BoardName } from "../../../firmware/boards/index.ts";
import { dataFolder } from "../../../support/data-folder.ts";
import type { Step } from "../../bench/steps.ts";
import type { Expectation } from "../scenario/format.ts";
import { BorrowedProp, type PropAccess } from "./borrowed-prop.ts";
import { closeOnFailure, connectToProp } from "./cable.ts";
import { whyNotInNormalMode, whyUnseenOnProp, type BorrowOptions } from "./guards.ts";
import { SerialTarget } from "./serial.ts";
import type { Extras } from "./target.ts";

const COMMAND_TIMEOUT_MS = 30_000;

/** Runs the command with `on` or `off` after it. Quotes group words, and no shell is used. */
export function powerSwitchOf(command: string): PropAccess["switchPower"] {
  const word = /(?:[^\s"']|"[^"]*"|'[^']*')+/g;
  const [program, ...args] = (command.match(word) ?? []).map((text) =>
    text.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"),
  );
  if (!program || command.replace(word, "").trim()) {
    throw new Error('--power-command takes a program and its arguments, as in "uhubctl -p 2 -a"');
  }
  return async (on) => {
    const all = [...args, on ? "on" : "off"];
    await promisify(execFile)(program, all, { timeout: COMMAND_TIMEOUT_MS }).catch(
      (cause: Error) => {
        throw new Error(`The power command failed. ${cause.message.trim()}`, { cause });
      },
    );
  };
}

export class SwitchedSerialTarget extends SerialTarget {
  /** While the prop is off: its clock, less this computer's. */
  private clockLeadMs = 0;

  static async open(
    port: string,
    switchPower: PropAccess["switchPower"],
    options: BorrowOptions & Extras,
  ): Promise<SwitchedSerialTarget> {
    const lab = {
      switchPower,
      settingsFolder: dataFolder(),
      connect: () => connectToProp(port),
      nowMs: () => performance.now(),
      wait: (ms: number) => sleep(ms),
    };
    const prop = await BorrowedProp.borrow(lab, options);
    const target = new SwitchedSerialTarget(prop, options);
    return closeOnFailure(target, async () => {
      await prop.reset();
      prop.onLine = (line) => target.reader.read(line);
      await prop.tell("reset");
      await target.start("watch");
      return target;
    });
  }

  private constructor(
    private readonly prop: BorrowedProp,
    extras: Extras,
  ) {
    super(prop.status.board as BoardName, () => prop.cable, extras);
  }

  override cannot(step: Step): string | undefined {
    if ("power" in step) return undefined;
    if (!this.prop.isPowered && !("wait" in step))
      return "the serial target needs the power on for this";
    return whyNotInNormalMode(step) ?? super.cannot(step);
  }

  override cannotSee(wanted: Expectation): string | undefined {
    return whyUnseenOnProp(wanted);
  }

  override async close(): Promise<void> {
    await super.close();
    await this.prop.giveBack();
  }

  protected override async perform(step: Step): Promise<number> {
    const { prop, reader, now } = this;
    if ("power" in step) return this.switchPower(step.power === "on");
    if (prop.isPowered || !("wait" in step)) return super.perform(step);
    await sleep(step.wait);
    reader.now = Math.max(now + step.wait, performance.now() + this.clockLeadMs);
    return now;
  }

  private async switchPower(on: boolean): Promise<number> {
    const { prop, reader } = this;
    if (on === prop.isPowered) return this.now;
    if (!on) {
      this.stopPinging();
      await this.tell("time");
      this.clockLeadMs = reader.now - performance.now();
    }
    // A line that comes before the prop's clock is known cannot be timed.
    const { onLine } = prop;
    prop.onLine = undefined;
    const { atMs, bootLine } = await prop.switchPower(on);
    const t = Math.max(reader.now, Math.round(atMs + this.clockLeadMs));
    prop.onLine = onLine;
    if (bootLine === undefined) {
      reader.powerOff(t);
    } else {
      reader.powerOn(t, bootLine);
      await this.start("watch");
    }
    return t;
  }
}
