// Picks and pairs cases, and sums up the verdicts on them.
import { deviceLabel } from '../../model/devices/device.ts';
import type { Judgement } from '../../model/results/comparison.ts';
import { isTimed } from '../../model/results/result.ts';
import type { Run } from '../../model/results/run.ts';
import { varyingAxes, varyingIds } from '../../model/workloads/axes.ts';
import type { AxisValue, WorkloadInfo } from '../../model/workloads/workload.ts';
import { warningsOfAll, type Warned } from '../findings/warnings.ts';
import { isNegligible, MIN_ROUNDS } from '../statistics/verdict.ts';
import { isBeyondChance, type TimedCase } from './contrast.ts';
import { caseName } from './names.ts';
import { judgeCases, partnerFinder, projectionKey } from './matching.ts';

/** An interval whose ends are more times apart than this could hide a difference that matters. */
const NOISY_SPAN = 1.6;

/** A case of a cancelled run may have too few rounds for any verdict, and is then left out. */
export function casesByDevice(run: Run, workload: WorkloadInfo): TimedCase[][] {
  const timed = run.results
    .filter(isTimed)
    .filter((result) => result.workload === workload.id && result.seconds.rounds.length >= MIN_ROUNDS);
  const cases = timed.map((result) => ({ run, result }));
  return [...Map.groupBy(cases, ({ result }) => result.device.id).values()];
}

/** ` on NAME`, where the run has several devices. */
export function onDevice([{ run, result }]: TimedCase[]): string {
  return run.devices.length > 1 ? ` on ${deviceLabel(result.device, run.devices)}` : '';
}

/** For each axis, the value or one of the values. */
export type Wanted = Record<string, AxisValue | AxisValue[]>;

export function having(cases: TimedCase[], wanted: Wanted): TimedCase[] {
  const entries = Object.entries(wanted);
  return cases.filter(({ result }) => entries.every(([id, values]) => [values].flat().includes(result.params[id])));
}

export function fastest(cases: TimedCase[]): TimedCase | undefined {
  return cases.toSorted((a, b) => a.result.seconds.median - b.result.seconds.median).at(0);
}

/** The cases that agree on all but the `free` axes, each group with the axes that tell it from the others. */
export function groupsOf(
  workload: WorkloadInfo,
  cases: TimedCase[],
  free: string[],
): { cases: TimedCase[]; axes: string[] }[] {
  const results = cases.map(({ result }) => result);
  const axes = varyingAxes(workload.axes, results).flatMap(({ id }) => (free.includes(id) ? [] : id));
  const groups = Map.groupBy(cases, ({ result }) => projectionKey(result.params, axes));
  return [...groups.values()].map((members) => ({ cases: members, axes }));
}

/** `where` names the pair for a sentence, such as `vector width 4`. */
export type Judged = Judgement & Warned & { where?: string };

/** By time, with the warnings of either case. */
export function judgePair(baseline: TimedCase, candidate: TimedCase, pickedFrom?: number): Judgement & Warned {
  const warnings = warningsOfAll([baseline.result, candidate.result]);
  return { ...judgeCases(baseline, candidate, null, pickedFrom), warnings };
}

/** Each candidate against the baseline that differs from it only on the `free` axes. */
export function judgePairs(baselines: TimedCase[], candidates: TimedCase[], free: string[]): Judged[] {
  const partnersOf = partnerFinder(baselines, { ignored: free, absentMatchesAny: false });
  return candidates.flatMap((each) => partnersOf(each).map((baseline) => judgePair(baseline, each)));
}

/** For each problem that both have, the fastest candidate against the fastest baseline. */
export function judgeBests(workload: WorkloadInfo, baselines: TimedCase[], candidates: TimedCase[]): Judged[] {
  const axes = varyingIds(
    workload,
    [...baselines, ...candidates].map(({ result }) => result),
    'problem',
  );
  const [first, second] = [baselines, candidates].map((side) =>
    Map.groupBy(side, ({ result }) => projectionKey(result.params, axes)),
  );
  return [...second].flatMap(([problem, own]) => {
    const others = first.get(problem) ?? [];
    const [baseline, candidate] = [fastest(others), fastest(own)];
    if (!baseline || !candidate) return [];
    const where = caseName(workload, candidate.result.params, axes);
    return { ...judgePair(baseline, candidate, Math.max(own.length, others.length)), where };
  });
}

export const isNoisy = ({ interval }: Pick<Judgement, 'interval'>): boolean =>
  !interval || interval[1] / interval[0] > NOISY_SPAN;

/** What some judgements come to together. */
export interface Tendency extends Warned {
  verdict: Judgement['verdict'] | 'mixed';
  /** The pairs that the verdict rests on. */
  evidence: Pick<Judged, 'speedup' | 'where'>[];
  pairs: number;
  /** Where it is inconclusive, noise is why, and not that the sides are close. */
  isNoisy: boolean;
}

/** `allowsForChance` ignores as few verdicts as chance would give among so many pairs. */
export function tendencyOf(judgements: Judged[], allowsForChance = true): Tendency {
  const [wins, losses] = ['faster', 'slower'].map((wanted) => {
    const own = judgements.filter(({ verdict }) => verdict === wanted);
    return !allowsForChance || isBeyondChance(own.length, judgements.length) ? own : [];
  });
  const of = (verdict: Tendency['verdict'], evidence: Judged[]): Tendency => ({
    verdict,
    evidence,
    pairs: judgements.length,
    isNoisy: 2 * judgements.filter(isNoisy).length >= judgements.length,
    warnings: warningsOfAll(judgements),
  });
  if (wins.length > 0) return losses.length > 0 ? of('mixed', [...wins, ...losses]) : of('faster', wins);
  if (losses.length > 0) return of('slower', losses);
  return of(
    judgements.every(({ interval }) => interval && isNegligible(interval)) ? 'same' : 'inconclusive',
    judgements,
  );
}
