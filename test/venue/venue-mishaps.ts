// What can befall the console's computer. Each starts with every team at its last press.
import type { Random } from "../../sim/board/random.ts";
import type { StormProp } from "./prop.ts";
import { VENUE } from "./report.ts";
import { awaitLock, solve } from "./team.ts";
import type { Venue } from "./venue.ts";

const NIGHT_MS = 9 * 3_600_000;
/** On either side of the limit for news. */
const WHILE_MS = [7 * 60_000, 11 * 60_000];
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

function cutPower(prop: StormProp) {
  prop.note("power cut");
  prop.step({ power: "off" });
  prop.boot();
}

async function open(prop: StormProp) {
  await solve(prop);
  awaitLock(prop);
}

const OUTAGE_STORIES: Record<string, (prop: StormProp, wait: () => void) => Promise<void>> = {
  async "solve, wait"(prop, wait) {
    await open(prop);
    wait();
  },
  async "power cut, solve, wait"(prop, wait) {
    cutPower(prop);
    await open(prop);
    wait();
  },
  async "solve, wait, power cut"(prop, wait) {
    await open(prop);
    wait();
    cutPower(prop);
  },
  async "wait, next team solves"(prop, wait) {
    wait();
    prop.turnResetKey();
    await open(prop);
  },
};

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

  /** The console runs on, and hears no prop for minutes. */
  async "long-outage"({ venue, random }: Scene) {
    const outageMs = random.pick(WHILE_MS);
    const stories = Object.entries(OUTAGE_STORIES);
    const first = random.below(stories.length);
    await venue.eachProp(async (prop) => {
      const [name, story] = stories[(first + venue.props.indexOf(prop)) % stories.length];
      await prop.unlink();
      await venue.quiet(prop);
      prop.note(`${name}, with a wait of ${outageMs / 60_000} min`);
      await story(prop, () => prop.skip(outageMs));
    });
    venue.console.pass(outageMs);
    await venue.eachProp((prop) => prop.link());
  },

  /** The solves wait in its cables and sockets. */
  async sleep({ venue, random, finish }: Scene) {
    const sleepMs = random.pick(WHILE_MS);
    venue.console.signal("SIGSTOP");
    await finish();
    await venue.eachProp((prop) => prop.pass(1000));
    venue.report.step(VENUE, `${sleepMs / 60_000} min pass`);
    await venue.eachProp(async (prop) => {
      awaitLock(prop);
      if (!prop.cable) await prop.unlink();
      prop.skip(sleepMs);
      if (!prop.cable) await prop.link();
    });
    venue.console.pass(sleepMs);
    venue.console.signal("SIGCONT");
  },

  /** From the console's broker to its own, or back. */
  async "home-assistant-moves"({ venue, finish }: Scene) {
    await venue.stopConsole("SIGTERM");
    venue.software.moveHomeAssistant();
    await venue.startConsole();
    await allQuiet(venue);
    await finish();
  },

  /** A console that takes the step for a sleep has just dropped its connections. */
  async "clock-forward"({ venue, finish }: Scene) {
    venue.console.stepClock(14);
    await venue.report.pause(300);
    await finish();
  },

  async "clock-back"({ venue, finish }: Scene) {
    venue.console.stepClock(-14);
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
