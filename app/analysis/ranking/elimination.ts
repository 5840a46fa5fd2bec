import type { Device } from '../../model/devices/device.ts';
import type { Judgement } from '../../model/results/comparison.ts';
import { isDoubted, type TimedResult } from '../../model/results/result.ts';
import type { Objective } from '../../model/results/tuning.ts';
import { judge, MIN_ROUNDS } from '../statistics/verdict.ts';
import { type Side } from '../statistics/overhead.ts';
import { costsOf } from './objective.ts';

/** What a search's cases are ranked by, and where they run. */
export interface Contest {
  objective?: Objective;
  deviceKind: Device['kind'];
}

/** What one short look at a case may be off by. A CPU shares its memory and its cores with everything. */
const MARGIN: Record<Device['kind'], number> = { cpu: 1.5, gpu: 1.15, accelerator: 1.15 };

/** Disturbances only add, so a case goes only if even its best launch is far behind. */
export function isClearLoser(result: TimedResult, leastCost: number, { objective, deviceKind }: Contest): boolean {
  return costsOf(result, objective).min > leastCost * MARGIN[deviceKind];
}

export function bestFirst<T extends TimedResult>(results: readonly T[], objective?: Objective): T[] {
  return results
    .map((result) => ({ result, cost: costsOf(result, objective).median }))
    .sort((a, b) => a.cost - b.cost)
    .map(({ result }) => result);
}

/** A case that may be wrong can win only where every case is in doubt. */
export function eligible<T extends TimedResult>(results: readonly T[]): T[] {
  const trusted = results.filter((result) => !isDoubted(result));
  return trusted.length > 0 ? trusted : [...results];
}

/** Twice the margin, as the machine may have drifted between one case's look and another's. */
export function pickFinalists(results: readonly TimedResult[], count: number, contest: Contest): TimedResult[] {
  const ranked = bestFirst(eligible(results), contest.objective);
  const isContender = (result: TimedResult): boolean =>
    !isClearLoser(result, costsOf(ranked[0], contest.objective).median * MARGIN[contest.deviceKind], contest);
  return ranked.filter(isContender).slice(0, count);
}

/** Each rival against the first of `ranked`, allowing for that one having been picked as the best of them. */
export function judgeRivals([leader, ...rivals]: readonly TimedResult[], contest: Contest): Judgement[] {
  const setting = { sameRun: true, pickedFrom: rivals.length + 1 };
  const sideOf = (result: TimedResult): Side => ({ ...contest, seconds: costsOf(result, contest.objective) });
  return rivals.map((rival) => judge(sideOf(leader), sideOf(rival), setting));
}

/** Every finalist is known to be behind the leader, or as good as equal to it. */
export function isSettled(finalists: readonly TimedResult[], contest: Contest): boolean {
  if (finalists.some(({ seconds }) => seconds.rounds.length < MIN_ROUNDS)) return false;
  return judgeRivals(bestFirst(finalists, contest.objective), contest).every(
    ({ verdict }) => verdict !== 'inconclusive',
  );
}
