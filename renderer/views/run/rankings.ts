import { judgeCases, projectionKey } from '../../../app/analysis/compare/matching.ts';
import { isTimed, type Result, type TimedResult } from '../../../app/model/results/result.ts';
import type { Run } from '../../../app/model/results/run.ts';
import type { WorkloadInfo } from '../../../app/model/workloads/workload.ts';

/** The timed variants of one problem on one device, fastest first. */
export interface Ranking {
  entrants: TimedResult[];
  /** The leader, and those not shown to be slower than it. */
  unbeaten: TimedResult[];
  /** Some variant had enough rounds for a verdict against the leader. */
  isJudged: boolean;
}

export function rankingsOf(run: Run, workload: WorkloadInfo, results: Result[]): Ranking[] {
  const problemAxes = workload.axes.filter(({ role }) => role === 'problem').map(({ id }) => id);
  const groups = Map.groupBy(
    results.filter(isTimed),
    ({ device, params }) => device.id + projectionKey(params, problemAxes),
  );
  return [...groups.values()].map((group) => {
    const entrants = group.toSorted((a, b) => a.seconds.median - b.seconds.median);
    const [leader, ...rivals] = entrants;
    // The leader was picked from them all, as the findings allow for too.
    const judged = rivals.map((result) => ({
      result,
      ...judgeCases({ run, result: leader }, { run, result }, null, entrants.length),
    }));
    const tied = judged.filter(({ verdict }) => verdict !== 'slower').map(({ result }) => result);
    return { entrants, unbeaten: [leader, ...tied], isJudged: judged.some(({ interval }) => interval) };
  });
}

export interface Standing {
  /** The leader's time over this case's: 1 for the leader. */
  pace: number;
  isUnbeaten: boolean;
}

/** By result index, for the cases that have a rival. */
export function standingsOf(rankings: Ranking[]): Map<number, Standing> {
  const contested = rankings.filter(({ entrants }) => entrants.length > 1);
  return new Map(
    contested.flatMap(({ entrants, unbeaten, isJudged }) =>
      entrants.map((result) => [
        result.index,
        { pace: entrants[0].seconds.median / result.seconds.median, isUnbeaten: isJudged && unbeaten.includes(result) },
      ]),
    ),
  );
}
