// What can befall one game. Each starts from a new deal, with the console running. One that gives
// false did not come about, because an order was refused, as any may be on a busy computer.
import { RESULTS_KEPT } from "./log.ts";
import { CLIP_NOT_ON_CARD, CLIP_ON_CARD, TIME_LIMIT_SECONDS } from "./prop.ts";
import { awaitLock, begin, solve, strike } from "./team.ts";
import { ADDED_SECONDS } from "./truth.ts";
import type { Turn } from "./turn.ts";

/** With the link down. The last game is left as it ended. */
async function playOffline({ prop, venue, random }: Turn, count: number) {
  const games = [];
  for (let played = 0; played < count; played++) {
    if (played) prop.turnResetKey();
    games.push(prop.game);
    if (random.below(4) === 0) while (!prop.game.result) await strike(prop);
    await solve(prop);
    awaitLock(prop);
  }
  venue.log.playedOffline(games);
}

/** What the log lacks now would be lost for good, and rightly so. */
async function goOffline(turn: Turn) {
  await turn.venue.checkLog(turn.prop);
  await turn.prop.unlink();
  await turn.quiet();
}

async function eraseAndPlay(turn: Turn, firstDeal: number, games: number) {
  await goOffline(turn);
  turn.prop.erase(firstDeal);
  await playOffline(turn, games);
  await turn.prop.link();
  await turn.quiet();
  await turn.reset();
}

/** These end a game from its last press, and need no console. */
export const ENDINGS = {
  async "pulled-cable"({ prop, random }: Turn) {
    await prop.unlink(random.pick(["broker-lost", "wifi-down"] as const));
    await solve(prop);
    await prop.pass(random.within([0, 20_000]));
    await prop.link();
  },

  /** Just after a boot a solenoid must rest, so the second cut finds its pulse still owed. */
  async "power-cut"(turn: Turn) {
    const { prop } = turn;
    if (turn.maybe()) await prop.powerOff().then(() => prop.powerOn());
    await solve(prop, () => prop.powerOff());
    prop.skip(turn.random.within([0, 20_000]));
    await prop.powerOn();
    awaitLock(prop);
  },
};

export const PROP_MISHAPS = {
  ...ENDINGS,

  /** Twice, so that the new count may stop short of the old one, reach it, or pass it. */
  async erase(turn: Turn) {
    const { random } = turn;
    await eraseAndPlay(turn, random.uint32(), 1 + random.below(2));
    await eraseAndPlay(turn, random.uint32(), 1 + random.below(4));
  },

  /** As with the `seed` setting. Only the count, which has gone back, tells the two games apart. */
  async "erase-same-deal"(turn: Turn) {
    const deal = turn.random.uint32();
    await eraseAndPlay(turn, deal, 1);
    await eraseAndPlay(turn, deal, 1);
  },

  async "missed-games"(turn: Turn) {
    await goOffline(turn);
    if (turn.random.below(4) === 0) turn.prop.erase(turn.random.uint32());
    await playOffline(turn, RESULTS_KEPT + 2 + turn.random.below(3));
    await turn.prop.link();
    // The next game would push one more result out of the prop.
    await turn.quiet();
    await turn.venue.checkLog(turn.prop);
  },

  /** It ends by itself, by a power cut, by a reset, or in a real solve. */
  async "lock-test"(turn: Turn) {
    const { prop, random } = turn;
    const ending = random.pick(["time", "power", "reset", "solve"]);
    if (!(await turn.order(`solve test ${ending === "time" ? 5 : 300}`))) return false;
    await turn.quiet();
    if (ending === "solve" && (await turn.order("solve"))) return;
    if (ending === "time") await prop.pass(6000);
    else if (ending === "power") await prop.powerOff().then(() => prop.powerOn());
    else await turn.reset();
    if (!prop.skipUntil(() => !prop.truth.isLockOn)) prop.find("a lock test left the lock open");
    await turn.quiet();
    await solve(prop);
  },

  async "hasty-reset"({ prop, random }: Turn) {
    await solve(prop);
    await prop.pass(random.within([0, 500]));
    prop.turnResetKey();
  },

  async "two-helpers"(turn: Turn) {
    const { prop } = turn;
    await strike(prop);
    await turn.quiet();
    const hasSkipped = await turn.order("skip", true);
    await turn.quiet();
    await strike(prop);
    await turn.quiet();
    const hasForgiven = await turn.order("forgive", true);
    await turn.quiet();
    if (turn.maybe()) await solve(prop);
    else await turn.order("solve", true);
    return hasSkipped && hasForgiven;
  },

  async "out-of-time"(turn: Turn) {
    const { prop } = turn;
    await begin(prop);
    await prop.pass(TIME_LIMIT_SECONDS * 1000);
    await turn.quiet();
    const hasAdded = await turn.order(`addtime ${ADDED_SECONDS}`);
    await turn.quiet();
    await solve(prop);
    return hasAdded;
  },

  async nudges(turn: Turn) {
    const wasSaid = await turn.order(`say ${CLIP_ON_CARD}`);
    await turn.order(`say ${CLIP_NOT_ON_CARD}`, false);
    await solve(turn.prop);
    return wasSaid;
  },
};

/** A game with no mishap. */
export async function playPlainly(turn: Turn) {
  const { prop } = turn;
  const ending = turn.random.below(10);
  await begin(prop);
  if (ending === 0) while (!prop.game.result) await strike(prop);
  else if (ending === 1) await turn.order("solve");
  else if (ending > 2) await solve(prop);
}
