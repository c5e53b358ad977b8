// The rules for which moments an expectation may match. docs/scenarios.md gives them in words.
import { DEFAULT_WITHIN_MS, STATE_SUBJECTS, type Expectation } from "./format.ts";
import { fits, subjectOf } from "./subjects.ts";
import type { Moment, Timeline } from "./timeline.ts";

interface Origin {
  readonly index: number;
  readonly t: number;
}

const isState = (wanted: Expectation): boolean => STATE_SUBJECTS.includes(subjectOf(wanted));
/** A state counts for as long as it lasts, and an event only once. */
const counts = (moment: Moment, wanted: Expectation): boolean =>
  fits(moment, wanted) && (isState(wanted) || !moment.taken);
const channelOf = (wanted: Expectation): string =>
  wanted.output ? Object.keys(wanted.output)[0] : subjectOf(wanted);
const inMs = (span: number): string => `${Number(span.toFixed(1))} ms`;

function originOf(timeline: Timeline, wanted: Expectation): Origin {
  if (!wanted.since) return { index: 0, t: timeline.moments[0].t };
  if (timeline.lastMatch) return timeline.lastMatch;
  throw new Error("`since: match` needs an `expect` between the last action and itself");
}

/** Matches come in order, so a search starts at the last match of the same subject. */
function startOf(timeline: Timeline, wanted: Expectation, origin: Origin, end: number): number {
  const start = Math.max(origin.index, timeline.cursors.get(channelOf(wanted)) ?? 0);
  if (timeline.moments[start].t <= end) return start;
  throw new Error(
    "Its time was over before the previous match. Times count from the last action: " +
      "give it longer, or add `since: match`",
  );
}

/** The index of the first moment from `start` that passes `test`, by the time `end`. */
function search(
  timeline: Timeline,
  start: number,
  end: number,
  test: (moment: Moment) => boolean,
): Promise<number | undefined> {
  let next = start;
  return timeline.passUntil(end, () => {
    const { moments } = timeline;
    for (; next < moments.length && moments[next].t <= end; next++) {
      if (test(moments[next])) return next;
    }
    return undefined;
  });
}

async function reach(timeline: Timeline, wanted: Expectation, origin: Origin): Promise<Origin> {
  const within = wanted.within ?? DEFAULT_WITHIN_MS;
  const end = origin.t + within;
  const start = startOf(timeline, wanted, origin, end);

  // A state left over from before the action counts only if it lasts, or goes and comes back.
  let leftOver = isState(wanted) && start === 0 && !timeline.startsFresh;
  const index = await search(timeline, start, end, (moment) => {
    const fitting = counts(moment, wanted);
    leftOver &&= fitting;
    return fitting && !leftOver;
  });
  if (index === undefined) {
    if (leftOver && wanted.after) throw new Error("It was so from the start");
    if (!leftOver) throw new Error(`It did not happen within ${inMs(within)}`);
    return { index: timeline.moments.findLastIndex((moment) => moment.t <= end), t: end };
  }
  const moment = timeline.moments[index];
  const tookMs = Math.max(0, moment.t - origin.t);
  if (tookMs < (wanted.after ?? 0)) throw new Error(`It happened too soon, after ${inMs(tookMs)}`);
  if (!isState(wanted)) moment.taken = true;
  timeline.cursors.set(channelOf(wanted), index);
  return { index, t: Math.max(moment.t, origin.t) };
}

export async function expectIt(timeline: Timeline, wanted: Expectation): Promise<void> {
  const { after, within, during } = wanted;
  let origin = originOf(timeline, wanted);
  if ((after ?? within) !== undefined || during === undefined) {
    origin = timeline.lastMatch = await reach(timeline, wanted, origin);
  }
  if (during !== undefined) await expectThroughout(timeline, { ...wanted, during }, true, origin);
}

/** It must be so for all of its time or, for a `never`, for none of it. */
export async function expectThroughout(
  timeline: Timeline,
  wanted: Expectation & { during: number },
  isSo: boolean,
  origin = originOf(timeline, wanted),
): Promise<void> {
  const end = origin.t + wanted.during;
  const start = isState(wanted) ? startOf(timeline, wanted, origin, end) : origin.index;
  const lapse = await search(timeline, start, end, (moment) => counts(moment, wanted) !== isSo);
  if (lapse === undefined) return;
  const after = inMs(Math.max(0, timeline.moments[lapse].t - origin.t));
  const complaint = isSo ? "It was not so" : "It happened";
  throw new Error(`${complaint} ${after} into the ${inMs(wanted.during)}`);
}
