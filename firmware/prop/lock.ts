// The two wired outputs, and the rest that a solenoid's coil needs between pulses.
import { Timer, nowMs } from "../runtime/time.ts";
import type { OutputName } from "./messages.ts";

export const STRIKE_PULSE_MS = 250;
const LOCK_PULSE_MS = 500;
/** Two pulses may come together, and then one in this long: 22 in a minute, or 18% of it. */
const COOLING_MS = 3000;

interface Outputs {
  drive(name: OutputName, on: boolean, forMs?: number): void;
}

export class PulsedOutput {
  private readonly timer = new Timer();
  isOn = false;

  constructor(
    private readonly outputs: Outputs,
    private readonly name: OutputName,
  ) {}

  set(on: boolean): void {
    this.timer.cancel();
    if (on !== this.isOn) this.outputs.drive(this.name, (this.isOn = on));
  }

  /** A pulse is never stretched. */
  pulse(pulseMs: number): void {
    if (this.isOn) return;
    this.outputs.drive(this.name, (this.isOn = true), pulseMs);
    this.timer.start(pulseMs, () => this.set(false));
  }
}

export class Lock {
  private readonly signal: PulsedOutput;
  /** A solve is waiting for the coil to cool. */
  isPulseOwed = false;
  /** When the coil will have cooled from every pulse so far. */
  private coolAtMs: number;

  /** A solenoid may have fired just before a reboot, so it starts warm. */
  constructor(outputs: Outputs, isSolenoid: boolean) {
    this.signal = new PulsedOutput(outputs, "solved");
    this.coolAtMs = isSolenoid ? nowMs() + 2 * COOLING_MS : 0;
  }

  /** How long the coil needs before it can take a pulse. */
  coolingMs(): number {
    return this.signal.isOn ? 0 : Math.max(Math.ceil(this.coolAtMs - COOLING_MS - nowMs()), 0);
  }

  /** Whether a pulse is on, or has only just been. */
  isWarm(): boolean {
    return nowMs() < this.coolAtMs;
  }

  open(isPulse: boolean): void {
    this.isPulseOwed = false;
    if (!isPulse) return this.signal.set(true);
    if (!this.signal.isOn) this.coolAtMs = Math.max(this.coolAtMs, nowMs()) + COOLING_MS;
    this.signal.pulse(LOCK_PULSE_MS);
  }

  close(): void {
    this.isPulseOwed = false;
    this.signal.set(false);
  }
}
