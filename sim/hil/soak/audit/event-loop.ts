// When the model had the program busy. The audit's deadlines stand still meanwhile, so each is as
// long as that moment calls for. In return, script may run for only so long without a pause.
import type { ProbeEvent } from "../../../board/events.ts";
import { CONTACTS } from "../../../bench/steps.ts";
import { ALLOWANCES, TURN_MS } from "./allowances.ts";
import { Violation } from "./check.ts";

/** Longer than any deadline. */
const REMEMBERED_MS = 120_000;
const TRIM_AT_SPELLS = 8192;
/** The grain of the clock. */
const SHORTEST_PAUSE_MS = 0.001;
/** The lines whose edges are work for the program. */
const INPUTS: readonly string[] = [...CONTACTS, "busy"];

/** A spell of work. `freeMs` is all the time without work before it. */
interface Spell {
  readonly fromMs: number;
  untilMs: number;
  readonly freeMs: number;
}

export class EventLoop {
  nowMs = 0;
  /** The last spell in which Espruino's queue overflowed. */
  overflow: Pick<Spell, "untilMs"> = { untilMs: -Infinity };
  /** The last slip of the timers, which counts as a stall. */
  slip = { fromMs: -Infinity, blindUntilMs: -Infinity, untilMs: -Infinity, ms: 0, lostMs: 0 };
  private spells: Spell[] = [{ fromMs: 0, untilMs: 0, freeMs: 0 }];
  private lostInputs = 0;
  /** Script has run without a break since then, but for `excusedMs`. */
  private scriptSinceMs = 0;
  private excusedMs = 0;
  /** In this spell, with the one that may have begun it. */
  private edges = 0;
  private stallEndsAtMs = 0;

  constructor(readonly target: "virtual" | "chip") {}

  private get last(): Spell {
    return this.spells[this.spells.length - 1];
  }

  get isBusy(): boolean {
    return this.nowMs < this.last.untilMs;
  }

  /** The earliest cause that may only now be having its effect. */
  get turnStartMs(): number {
    return this.ago(TURN_MS);
  }

  /** How late anything that the program does now may be. */
  get lagMs(): number {
    return this.nowMs - this.turnStartMs;
  }

  /** The longest that one callback may take. */
  get scriptMs(): number {
    return ALLOWANCES.work.scriptMs[this.target];
  }

  /** Whether the loop has been free since then for longer than this, and a turn. */
  isOver(sinceMs: number, boundMs = 0): boolean {
    return this.nowMs - sinceMs > boundMs + TURN_MS && sinceMs < this.ago(boundMs + TURN_MS);
  }

  onProbe(probe: ProbeEvent): void {
    if (probe.probe === "pin" && INPUTS.includes(probe.signal)) this.edges++;
    // An animation alone can keep a chip busy.
    if (probe.probe === "pixels" && this.target === "chip") this.restartScript();
    // What a callback would have gone on to do does not happen.
    if (probe.probe === "start" || probe.probe === "power") this.endSpell();
    if (probe.probe === "clock-slip") {
      const ms = probe.ms * ALLOWANCES.upset.slipTimes;
      const { t, stallMs } = probe;
      this.slip = { fromMs: t, blindUntilMs: t + stallMs, untilMs: t + ms, ms, lostMs: probe.ms };
      this.noteWork(probe.t, this.last.untilMs, ms);
    }
    if (probe.probe !== "busy") return;
    this.noteWork(probe.t, probe.untilMs, probe.stallMs);
    if (probe.lostInputs > this.lostInputs) this.overflow = this.last;
    this.lostInputs = probe.lostInputs;
  }

  private noteWork(t: number, endMs: number, stallMs: number): void {
    const untilMs = Math.max(endMs, this.slip.untilMs);
    const { last } = this;
    if (t - last.untilMs < SHORTEST_PAUSE_MS) last.untilMs = untilMs;
    else if (untilMs > t) {
      this.spells.push({ fromMs: t, untilMs, freeMs: last.freeMs + t - last.untilMs });
      this.edges = 1;
      this.restartScript();
      if (this.spells.length % TRIM_AT_SPELLS === 0) this.trim();
    }
    this.excusedMs += stallMs;
    this.stallEndsAtMs = Math.max(this.stallEndsAtMs, t + stallMs);
  }

  /** A line shows that the program is getting on with its work. */
  restartScript(): void {
    this.scriptSinceMs = this.nowMs;
    // A stall may be still to come in the callback that wrote the line.
    this.excusedMs = this.stallEndsAtMs > this.nowMs ? this.stallEndsAtMs - this.last.fromMs : 0;
  }

  checkScript(excusedMs: number): void {
    const untilMs = Math.min(this.nowMs, this.last.untilMs);
    const edgesMs = this.edges * ALLOWANCES.work.edgeMs[this.target];
    const ranMs = untilMs - this.scriptSinceMs - this.excusedMs - excusedMs - edgesMs;
    if (ranMs <= this.scriptMs) return;
    throw new Violation("running", `it ran for ${Math.round(ranMs)} ms without a pause`);
  }

  private endSpell(): void {
    this.slip.untilMs = Math.min(this.slip.untilMs, this.nowMs);
    this.last.untilMs = Math.min(this.last.untilMs, this.nowMs);
  }

  /** The moment since which the loop has been free for this long. */
  ago(freeMs: number): number {
    const { spells, last, nowMs } = this;
    const thenMs = last.freeMs + Math.max(0, nowMs - last.untilMs) - freeMs;
    if (thenMs <= spells[0].freeMs) return -Infinity;
    let [before, after] = [0, spells.length];
    if (last.freeMs < thenMs) before = after - 1;
    while (after - before > 1) {
      const middle = (before + after) >> 1;
      if (spells[middle].freeMs < thenMs) before = middle;
      else after = middle;
    }
    return spells[before].untilMs + thenMs - spells[before].freeMs;
  }

  private trim(): void {
    const keptFromMs = this.ago(REMEMBERED_MS);
    const first = this.spells.findLastIndex(({ untilMs }) => untilMs <= keptFromMs);
    this.spells = this.spells.slice(Math.max(0, first));
  }
}
