// What can befall the console's computer. Each starts with every team at its last press.
import type { Random } from "../../sim/board/random.ts";
import { VENUE } from "./report.ts";
import { awaitLock, solve } from "./team.ts";
import type { Venue } from "./venue.ts";

const NIGHT_MS = 9 * 3_600_000;
const ROW_BYTES = 300;

export interface Scene {
  readonly venue: Venue;
  readonly random: Random;
  /** Every team solves its game, some through a pulled cable or a power cut. */
  finish(): Promise<void>;
}

const allQuiet = (venue: Venue) => venue.eachProp((prop) => venue.quiet(prop));

function playAnother(venue: Venue) {
  return venue.eachProp(async (prop) => {
    prop.turnResetKey();
    await venue.quiet(prop);
    await solve(prop);
    await venue.quiet(prop);
  });
}

export const VENUE_MISHAPS = {
  /** While the solves are on their way. */
  async kill({ venue, random, finish }: Scene) {
    const killed = venue.report.pause(random.below(150)).then(() => venue.stopConsole("SIGKILL"));
    await Promise.all([killed, finish()]);
    await venue.startConsole();
  },

  /** A short one, so the solves are still news. */
  async restart({ venue, random, finish }: Scene) {
    await venue.stopConsole(random.pick(["SIGTERM", "SIGKILL"] as const));
    await finish();
    await venue.startConsole();
  },

  /** One prop stays on all night. The others are switched off. */
  async night({ venue, random, finish }: Scene) {
    await venue.stopConsole("SIGTERM");
    await finish();
    const awake = random.pick(venue.props);
    venue.report.step(VENUE, "nine hours pass");
    await venue.eachProp(async (prop) => {
      awaitLock(prop);
      await prop.unlink();
      if (prop !== awake) prop.step({ power: "off" });
      prop.skip(NIGHT_MS);
      if (prop !== awake) prop.boot();
      await prop.link();
    });
    await venue.startConsole();
  },

  /** A step forward looks like a sleep, after which the console drops its connections. */
  async "clock-forward"({ venue, finish }: Scene) {
    await venue.console.stepClock(14);
    await venue.report.pause(300);
    await finish();
  },

  async "clock-back"({ venue, finish }: Scene) {
    await venue.console.stepClock(-14);
    await finish();
  },

  /** The console dies before it can save that it has told of the solves. */
  async "full-disk"({ venue, random, finish }: Scene) {
    await venue.console.limitFiles(random.below(100));
    await finish();
    await allQuiet(venue);
    await venue.stopConsole("SIGKILL");
    await venue.startConsole();
  },

  /** Games pile up unsaved, and then there is room for only some of them. */
  async "torn-save"({ venue, random, finish }: Scene) {
    await venue.console.limitFiles(venue.console.logBytes);
    await finish();
    await allQuiet(venue);
    await playAnother(venue);
    const rows = random.within([1, 2]) * venue.props.length;
    await venue.console.limitFiles(venue.console.logBytes + Math.round(rows * ROW_BYTES));
    await playAnother(venue);
    await venue.console.limitFiles("unlimited");
    await playAnother(venue);
    await venue.stopConsole("SIGKILL");
    await venue.startConsole();
  },
};
