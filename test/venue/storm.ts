// A seeded storm of a whole venue: see docs/venue-storm.md. The seed fixes the plan, while the
// order of things that race is the computer's.
import { Random } from "../../sim/board/random.ts";
import { packagePath } from "../../support/package-files.ts";
import { ENDINGS, PROP_MISHAPS, playPlainly } from "./prop-mishaps.ts";
import type { StormProp } from "./prop.ts";
import { Ended, Report, VENUE, type ReportOptions } from "./report.ts";
import { playToLastPress, solve } from "./team.ts";
import { Turn } from "./turn.ts";
import { VENUE_MISHAPS } from "./venue-mishaps.ts";
import { Venue } from "./venue.ts";

export const MISHAPS = Object.keys({ ...PROP_MISHAPS, ...VENUE_MISHAPS });

/** How many games with no mishap each prop plays in a round. */
const PLAIN_GAMES = 2;
const MAX_ROUNDS_UNMET = 30;

export interface StormOptions extends ReportOptions {
  /** It goes on until it has played this many, and has met each kind of mishap. */
  readonly games: number;
  readonly mishaps?: string[];
  /** A folder with the `dist` and `integrations` to try. */
  readonly build?: string;
  readonly onRound?: (games: number, seconds: number) => void;
}

/** Deals every card once before any comes again. An empty deck deals undefined. */
function deck<Card>(cards: Card[], random: Random) {
  let left: Card[] = [];
  return (): Card | undefined => {
    if (left.length === 0) left = [...cards];
    return left.splice(random.below(left.length), 1)[0];
  };
}

async function rage(venue: Venue, options: StormOptions) {
  const { seed, games, mishaps = MISHAPS } = options;
  const { report, props } = venue;
  const random = new Random(seed, "plan");
  const chosen = <Mishap>(all: Record<string, Mishap>) =>
    Object.entries(all).filter(([name]) => mishaps.includes(name));
  const nextOfProp = deck(chosen(PROP_MISHAPS), random);
  const nextOfVenue = deck(chosen(VENUE_MISHAPS), random);
  const endings = chosen(ENDINGS);
  const unmet = () => mishaps.filter((name) => !report.counts[`mishap: ${name}`]);

  async function meet<On>(
    subject: string,
    on: On,
    mishap?: [string, (on: On) => Promise<unknown>],
  ) {
    if (!mishap) return;
    const [name, act] = mishap;
    report.step(subject, `mishap: ${name}`);
    if ((await act(on)) !== false) report.count(`mishap: ${name}`);
  }

  async function endGame(turn: Turn) {
    await turn.quiet();
    await turn.reset();
  }

  /** Each prop goes its own way, and then all end a game together. */
  async function round() {
    // Drawn now, in one order, so that no race changes the plan.
    const draw = (prop: StormProp) => ({
      turn: new Turn(venue, prop, new Random(random.uint32(), "turn")),
      mishap: nextOfProp(),
      ending: random.below(3) === 0 ? random.pick(endings) : undefined,
    });
    const plans = new Map(props.map((prop) => [prop, draw(prop)]));

    const needsMore = venue.gamesPlayed < games || unmet().some((name) => name in PROP_MISHAPS);
    await venue.eachProp(async (prop) => {
      if (!needsMore) return;
      const { turn, mishap } = plans.get(prop)!;
      await meet(prop.name, turn, mishap);
      await endGame(turn);
      for (let game = 0; game < PLAIN_GAMES; game++) {
        await playPlainly(turn);
        await endGame(turn);
      }
      await venue.checkLog(prop);
    });

    await venue.eachProp((prop) => playToLastPress(prop).then(() => venue.quiet(prop)));
    const finish = () =>
      venue.eachProp((prop) => {
        const { turn, ending } = plans.get(prop)!;
        return ending ? meet(prop.name, turn, ending) : solve(prop);
      });
    const mishap = nextOfVenue();
    await (mishap ? meet(VENUE, { venue, random, finish }, mishap) : finish());
    await venue.eachProp(async (prop) => {
      await endGame(plans.get(prop)!.turn);
      await venue.checkLog(prop);
    });
  }

  await venue.eachProp((prop) => prop.link());
  await venue.startConsole();
  await venue.eachProp((prop) => venue.quiet(prop));
  for (let rounds = 0; venue.gamesPlayed < games || unmet().length; rounds++) {
    if (rounds === MAX_ROUNDS_UNMET && unmet().length) {
      return report.find(VENUE, `orders are always refused in ${unmet().join(", ")}`);
    }
    await round();
    options.onRound?.(venue.gamesPlayed, report.seconds);
  }
}

export async function runStorm(options: StormOptions) {
  const report = new Report(options);
  const venue = await Venue.open(options.build ?? packagePath(), options.seed, report);
  try {
    await rage(venue, options);
  } catch (error) {
    if (!(error instanceof Ended)) throw error;
  } finally {
    await venue.close();
  }
  const { findings, counts, seconds } = report;
  return { games: venue.gamesPlayed, findings, counts, seconds };
}
