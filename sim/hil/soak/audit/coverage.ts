import type { Allowance } from "./allowances.ts";

/** The least share of those that met no fault that a soak must have judged in full. */
const LEAST_SHARE = 0.95;
/** A few games say too little about that share. */
const FEWEST_TO_TELL = 1000;

interface Tally {
  all: number;
  inFull: number;
}

const SUBJECTS = ["presses", "flashes"] as const;
type Subject = (typeof SUBJECTS)[number];

export function count<Name>(counts: Map<Name, number>, name: Name, times = 1): void {
  counts.set(name, (counts.get(name) ?? 0) + times);
}

/** How much the audit could judge with no allowance but `work`. It is plain data, to be sent. */
export class Coverage {
  readonly tallies: Record<Subject, Record<"calm" | "faulty", Tally>> = {
    presses: { calm: { all: 0, inFull: 0 }, faulty: { all: 0, inFull: 0 } },
    flashes: { calm: { all: 0, inFull: 0 }, faulty: { all: 0, inFull: 0 } },
  };
  /** How often each allowance was the reason for less. */
  readonly allowed = new Map<Allowance, number>();

  note(subject: Subject, metFault: boolean, allowance?: Allowance): void {
    const tally = this.tallies[subject][metFault ? "faulty" : "calm"];
    tally.all++;
    if (allowance) count(this.allowed, allowance);
    else tally.inFull++;
  }

  add({ tallies, allowed }: Coverage): void {
    for (const subject of SUBJECTS) {
      for (const kind of ["calm", "faulty"] as const) {
        this.tallies[subject][kind].all += tallies[subject][kind].all;
        this.tallies[subject][kind].inFull += tallies[subject][kind].inFull;
      }
    }
    for (const [allowance, times] of allowed) count(this.allowed, allowance, times);
  }
}

function shareOf({ all, inFull }: Tally): string {
  const percent = all ? (Math.floor((1000 * inFull) / all) / 10).toFixed(1) : "0";
  return `${percent}% of ${all.toLocaleString("en-US")}`;
}

export function describeCoverage({ tallies, allowed }: Coverage): string {
  const lines = SUBJECTS.map((subject) => {
    const { calm, faulty } = tallies[subject];
    return `Judged in full: ${shareOf(calm)} ${subject} that met no fault, and ${shareOf(faulty)} that met one.`;
  });
  const reasons = [...allowed].sort().map(([name, times]) => `${name} ${times}`);
  return [...lines, `Allowances used for the rest: ${reasons.join(", ") || "none"}.`].join("\n");
}

/** In words, if the audit judged too little for a pass to mean much. */
export function shortfallOf({ tallies }: Coverage): string | undefined {
  for (const subject of SUBJECTS) {
    const { all, inFull } = tallies[subject].calm;
    if (all >= FEWEST_TO_TELL && inFull < LEAST_SHARE * all)
      return `Under ${100 * LEAST_SHARE}% of the ${subject} that met no fault were judged in full.`;
  }
  return undefined;
}
