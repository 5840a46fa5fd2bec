import { judge, MIN_ROUNDS } from './verdict.ts';
import type { Judgement } from '../model/comparison.ts';
import type { Device } from '../model/device.ts';
import type { Seconds, TimedResult } from '../model/result.ts';

/** What one short look at a case may be off by. A CPU shares its memory and its cores with everything. */
const MARGIN: Record<Device['kind'], number> = { cpu: 1.5, gpu: 1.15, accelerator: 1.15 };

/** Disturbances only add time, so a case goes only if even its fastest launch is far behind. */
export function isClearLoser({ min }: Seconds, bestSeconds: number, deviceKind: Device['kind']): boolean {
  return min > bestSeconds * MARGIN[deviceKind];
}

export function fastestFirst<T extends TimedResult>(results: readonly T[]): T[] {
  return results.toSorted((a, b) => a.seconds.median - b.seconds.median);
}

/** Twice the margin, as the machine may have drifted between one case's look and another's. */
export function pickFinalists(results: readonly TimedResult[], count: number, kind: Device['kind']): TimedResult[] {
  const ranked = fastestFirst(results);
  const isContender = ({ seconds }: TimedResult): boolean =>
    !isClearLoser(seconds, ranked[0].seconds.median * MARGIN[kind], kind);
  return ranked.filter(isContender).slice(0, count);
}

/** Each rival against the first of `ranked`, allowing for that one having been picked as the fastest of them. */
export function judgeRivals([leader, ...rivals]: readonly TimedResult[], deviceKind: Device['kind']): Judgement[] {
  const setting = { sameRun: true, pickedFrom: rivals.length + 1 };
  return rivals.map(({ seconds }) => judge({ seconds: leader.seconds, deviceKind }, { seconds, deviceKind }, setting));
}

/** Every finalist is known to be slower than the leader, or as good as equal to it. */
export function isSettled(finalists: readonly TimedResult[], deviceKind: Device['kind']): boolean {
  if (finalists.some(({ seconds }) => seconds.rounds.length < MIN_ROUNDS)) return false;
  return judgeRivals(fastestFirst(finalists), deviceKind).every(({ verdict }) => verdict !== 'inconclusive');
}
