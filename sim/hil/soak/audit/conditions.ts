import { BOARDS, type Chip } from "../../../../firmware/boards/index.ts";
import { CLONE_FAULTS, Faults, NETWORK_FAULTS, type FaultName } from "../../../board/faults.ts";
import type { Bench } from "../../../bench/bench.ts";
import type { BenchEvent, ProbeEvent } from "../../../board/events.ts";
import type { Step } from "../../../bench/steps.ts";
import type { PropLine } from "../../../bench/lines.ts";
import { DARK, sightOf } from "../sight.ts";
import { ALLOWANCES } from "./allowances.ts";
import { failing, type Check, type Fail } from "./check.ts";
import type { EventLoop } from "./event-loop.ts";
import type { PendingCommands } from "./pending-commands.ts";

const fail: Fail = failing("running");

export const PLAYER_MODELS = ["player-slow", ...Object.keys(CLONE_FAULTS)] as FaultName[];
/** A buyer cannot repair these, so they are part of the prop, and do not count as faults met. */
export const MODELS: readonly FaultName[] = [...PLAYER_MODELS, "clock-fast", "card-old"];
export const HOST_AWAY = ["host-not-reading", "usb-unplugged"] as const;
export const NETWORK_OUTAGES = (Object.keys(NETWORK_FAULTS) as FaultName[]).filter(
  (name) => !name.startsWith("packets"),
);

const CLOCK_FAST = ["clock-fast"] as const;
const SELF_ENDING = ["player-wedged", "radio-stuck", "radio-cut"] as const;
const INJECTED = { exception: "Uncaught Error: Injected fault", hang: "Watchdog reset" } as const;
const MAX_TIMERS = 20;
const MAX_WATCHES = 13;
const INSPECTION_GAP_MS = 2000;

/** What is being done to the board, and whether its firmware ought to be running. */
export class Conditions implements Check {
  readonly faults = new Faults();
  powered = true;
  bootedAtMs = 0;
  /** The firmware has been running, with no reason to stop, since then. Infinity if it is not. */
  steadySinceMs = Infinity;
  /** The command that the firmware has gone dark for. */
  halt: { readonly by: "reboot" | "repl"; readonly atMs: number } | undefined;
  erasedAtMs = -Infinity;
  isDark = true;
  inSelfTest = false;
  inMenu = false;
  isOnline = false;
  /** When the chip last started, until the firmware says that it has. */
  private startedAtMs: number | undefined = 0;
  private readonly chip: Chip;
  private injectedAtMs = 0;
  private lastUpset = { atMs: -Infinity, error: 0 };
  /** The last few seconds' commands by the broker, which the prop may still be working through. */
  private readonly published: { atMs: number; bytes: number }[] = [];
  private inspectedAtMs = 0;
  private readonly injected = new Set<keyof typeof INJECTED>();
  private readonly changedAtMs = new Map<FaultName, number>();

  constructor(
    private readonly bench: Bench,
    private readonly pending: PendingCommands,
    readonly loop: EventLoop,
  ) {
    this.chip = BOARDS[bench.board].chip;
  }

  get nowMs(): number {
    return this.loop.nowMs;
  }

  get isChip(): boolean {
    return this.loop.target === "chip";
  }

  /** The self-test and the menu have the buttons to themselves. */
  get reportsPresses(): boolean {
    return !this.inSelfTest && !this.inMenu;
  }

  get isSteady(): boolean {
    return this.steadySinceMs <= this.nowMs;
  }

  get isFaulty(): boolean {
    if (!this.isSteady || this.nowMs < this.loop.slip.untilMs) return true;
    return this.faults.list().some((fault) => !MODELS.includes(fault));
  }

  /** Online, with no outage that it has yet to notice. */
  get isLinkSettled(): boolean {
    return this.isOnline && this.isOver(this.lastOnMs(NETWORK_OUTAGES), ALLOWANCES.outage.noticeMs);
  }

  /** How long a message may take between the prop and the broker just now. */
  get remoteMs(): number {
    const { remoteMs, bytesPerMs } = ALLOWANCES.command;
    return this.published.reduce((ms, { bytes }) => ms + bytes / bytesPerMs, remoteMs as number);
  }

  /** By what share the firmware's own clock may be out just now. */
  get clockError(): number {
    return this.clockErrorBetween(this.nowMs - 1, this.nowMs);
  }

  private clockErrorBetween(fromMs: number, untilMs: number): number {
    const { error, measuredAfterMs, errorThen } = ALLOWANCES.oscillator;
    const isFast = this.isChip || this.lastOnMs(CLOCK_FAST) >= this.bootedAtMs;
    if (!isFast || !this.chip.lacksClockCrystal) return this.upset;
    const measuredAtMs = (this.startedAtMs ?? this.bootedAtMs) + measuredAfterMs;
    const unmeasured = (measuredAtMs - fromMs) / (untilMs - fromMs || 1);
    return this.upset + errorThen + (error - errorThen) * Math.min(Math.max(unmeasured, 0), 1);
  }

  /** The part of that which passes. */
  get upset(): number {
    const { atMs, error } = this.lastUpset;
    return error * 0.5 ** (Math.max(0, this.nowMs - atMs) / ALLOWANCES.upset.halfLifeMs);
  }

  /** Until when the clock is too far out to keep the gaps that the player needs. */
  get upsetUntilMs(): number {
    const { halfLifeMs, harmlessError } = ALLOWANCES.upset;
    const { atMs, error } = this.lastUpset;
    return atMs + halfLifeMs * Math.log2(error / harmlessError);
  }

  private noteUpset(atMs: number, lostMs: number): void {
    const { error, tickMs } = ALLOWANCES.upset;
    if (this.isChip)
      this.lastUpset = { atMs, error: Math.min(this.upset + lostMs / tickMs, error) };
  }

  /** Whether running firmware has had this long, and a turn, to do something. */
  isOver(sinceMs: number, boundMs = 0): boolean {
    const fromMs = Math.max(sinceMs, this.steadySinceMs);
    return this.nowMs - fromMs > boundMs && this.loop.isOver(fromMs, this.atMost(boundMs));
  }

  /** The longest that the firmware may take this many ms to be. */
  atMost(ms: number): number {
    return ms / (1 - this.clockError);
  }

  /** The shortest, for a span that ends then. */
  atLeast(ms: number, untilMs = this.nowMs): number {
    return ms / (1 + this.clockErrorBetween(untilMs - ms, untilMs));
  }

  /** Now, if one of them is on. */
  lastOnMs(faults: readonly FaultName[]): number {
    return faults.some((fault) => this.faults.has(fault)) ? this.nowMs : this.lastChangeMs(faults);
  }

  lastChangeMs(faults: readonly FaultName[]): number {
    let lastMs = -Infinity;
    for (const fault of faults) lastMs = Math.max(lastMs, this.changedAtMs.get(fault) ?? lastMs);
    return lastMs;
  }

  /** If this ends an erase, from when the edges of a line may have been merged. */
  mergedSinceMs(probe: ProbeEvent): number {
    if (probe.probe !== "flash" || probe.operation !== "erase") return Infinity;
    return this.loop.turnStartMs - ALLOWANCES.bounce.mostMs;
  }

  onStep(step: Step): void {
    if ("publish" in step)
      this.published.push({ atMs: this.nowMs, bytes: step.publish.payload.length });
    if (!("fault" in step)) return void ("repair" in step && this.switch(step.repair, false));
    if (step.fault !== "exception" && step.fault !== "hang") return this.switch(step.fault, true);
    this.injected.add(step.fault);
    this.injectedAtMs = this.nowMs;
    this.steadySinceMs = Infinity;
  }

  onProbe(probe: ProbeEvent): void {
    this.loop.onProbe(probe);
    if (probe.probe === "flash" && probe.operation === "erase")
      this.noteUpset((this.erasedAtMs = probe.t), Infinity);
    if (probe.probe === "clock-slip") this.noteUpset(this.loop.slip.untilMs, this.loop.slip.ms);
    if (probe.probe === "power") {
      this.powered = probe.on;
      this.steadySinceMs = Infinity;
      // A chip hangs at once. On the virtual board, one that the cut came too soon for is to come.
      if (this.isChip) this.injected.clear();
    } else if (probe.probe === "start") {
      const isAsked = probe.after === "power" || this.halt?.by === "reboot";
      if (!isAsked && this.startedAtMs === undefined) fail("it rebooted");
      if (this.halt?.by === "reboot") this.pending.take("reboot");
      if (probe.after === "power" && !this.bench.inspect().faults.includes("hang"))
        this.injected.delete("hang");
      this.startedAtMs = this.injectedAtMs = probe.t;
      this.halt = undefined;
    } else if (probe.probe === "pixels" && this.isSteady && !probe.bytes.some(Boolean)) {
      const by = (["repl", "reboot"] as const).find((command) => this.pending.has(command));
      if (!by) return;
      this.halt = { by, atMs: probe.t };
      this.steadySinceMs = Infinity;
    }
  }

  onEvent(event: BenchEvent): void {
    if (event.event === "leds") this.isDark = sightOf(event).hues === DARK;
    // A chip can go from turn to turn with no rest, and a message shows progress as a line does.
    if (event.event === "mqtt" && this.isChip) this.loop.restartScript();
    if (event.event !== "crash") return;
    const cause = [...this.injected].find((fault) => event.message.startsWith(INJECTED[fault]));
    if (!cause) fail(`it crashed: ${event.message}`);
    this.injected.delete(cause);
    this.startedAtMs = event.t;
  }

  onLine(line: PropLine): void {
    this.loop.restartScript();
    if (line.type !== "boot") return;
    if (this.startedAtMs === undefined) fail("it rebooted");
    this.startedAtMs = undefined;
    this.bootedAtMs = this.nowMs;
    if (this.injected.size === 0) this.steadySinceMs = this.nowMs;
  }

  onTime(): void {
    const { loop, halt, startedAtMs } = this;
    const { bootMs, watchdogMs } = ALLOWANCES.restart;
    if (!this.powered) return;
    if (this.isSteady) {
      const { deafHostMs, commandMs } = ALLOWANCES.work;
      const { published } = this;
      while (loop.isOver(published[0]?.atMs ?? Infinity, ALLOWANCES.outage.noticeMs))
        published.shift();
      const wasDeaf = this.isChip && !loop.isOver(this.lastOnMs(["host-not-reading"]));
      const commandsMs = published.length * commandMs[loop.target];
      return loop.checkScript((wasDeaf ? deafHostMs : 0) + commandsMs);
    }
    if (startedAtMs !== undefined && loop.isOver(startedAtMs, bootMs) && this.injected.size === 0)
      fail("it has not started again");
    const mostMs = watchdogMs[this.chip.family];
    if (this.injected.size > 0 && !halt && loop.isOver(this.injectedAtMs, mostMs))
      fail(`no watchdog has ended a hang in ${mostMs} ms`);
    // The lights went out for another reason, and the command was refused or has yet to arrive.
    const isOverdue = halt?.by === "reboot" && loop.isOver(halt.atMs, bootMs);
    if (halt && (isOverdue || !this.isDark) && this.injected.size === 0) {
      this.halt = undefined;
      this.steadySinceMs = this.nowMs;
    }
  }

  /** Only between steps, when the bench is as it was last told. A chip shows no such counts. */
  inspect(): void {
    const mayHaveEnded = SELF_ENDING.filter((fault) => this.faults.has(fault));
    const isDue = this.nowMs - this.inspectedAtMs >= INSPECTION_GAP_MS && !this.loop.isBusy;
    if (!isDue && mayHaveEnded.length === 0) return;
    const { timers, watches, faults } = this.bench.inspect();
    for (const fault of mayHaveEnded) this.switch(fault, faults.includes(fault));
    if (!isDue) return;
    this.inspectedAtMs = this.nowMs;
    if (timers <= MAX_TIMERS && watches <= MAX_WATCHES) return;
    fail(`it has ${timers} timers and ${watches} watches`);
  }

  private switch(fault: FaultName, isOn: boolean): void {
    if (fault === "torn-flash" || this.faults.has(fault) === isOn) return;
    this.faults.set(fault, isOn);
    this.changedAtMs.set(fault, this.nowMs);
  }
}
