// Cases by device, and pairs of them with a verdict in words.
import { deviceLabel } from '../../model/devices/device.ts';
import type { Finding, Judgement } from '../../model/results/comparison.ts';
import { isTimed, type Result } from '../../model/results/result.ts';
import type { Run } from '../../model/results/run.ts';
import { capitalised, formatRatioRange } from '../../model/wording.ts';
import { varyingAxes } from '../../model/workloads/axes.ts';
import type { Answer } from '../../model/workloads/study.ts';
import type { Params, WorkloadInfo } from '../../model/workloads/workload.ts';
import { isBeyondChance, type TimedCase } from '../compare/contrast.ts';
import { judgeCases, partnerFinder, projectionKey } from '../compare/matching.ts';
import { MIN_ROUNDS } from '../statistics/verdict.ts';
import { bestStatements } from './best.ts';
import { flagged, warningsOfAll, type Warned } from './warnings.ts';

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

/** Makes sentences of answers, which start in lower case. They name the device where the run has several. */
export function findingsOn(
  run: Run,
  device: Result['device'],
  workload: WorkloadInfo,
  answers: Answer[],
): Omit<Finding, 'workload'>[] {
  const scope = run.devices.length > 1 ? `on ${deviceLabel(device, run.devices)}, ` : '';
  return answers.map(({ kind, text }) => {
    // A user's axis keeps its spelling, since `n` and `N` may be two axes.
    const startsWithId = !scope && workload.axes.some(({ id, label }) => id === label && text.startsWith(`${id} `));
    return { kind, deviceId: device.id, text: startsWithId ? text : capitalised(scope + text) };
  });
}

/** Each device's answers. Cases that answer nothing are ranked as any others are. */
export function findingsByDevice(
  run: Run,
  workload: WorkloadInfo,
  answersOf: (cases: TimedCase[]) => Answer[],
): Omit<Finding, 'workload'>[] {
  return casesByDevice(run, workload).flatMap((cases) => {
    const answers = answersOf(cases);
    return findingsOn(
      run,
      cases[0].result.device,
      workload,
      answers.length > 0 ? answers : bestStatements(workload, cases),
    );
  });
}

export function having(cases: TimedCase[], wanted: Params): TimedCase[] {
  return cases.filter(({ result }) => Object.entries(wanted).every(([id, value]) => result.params[id] === value));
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

/** By time, with the warnings of either case. */
export function judgePair(baseline: TimedCase, candidate: TimedCase, pickedFrom?: number): Judgement & Warned {
  const warnings = warningsOfAll([baseline.result, candidate.result]);
  return { ...judgeCases(baseline, candidate, null, pickedFrom), warnings };
}

/** Each candidate against the baseline that differs from it only on the `free` axes. */
export function judgePairs(baselines: TimedCase[], candidates: TimedCase[], free: string[]): (Judgement & Warned)[] {
  const partnersOf = partnerFinder(baselines, { ignored: free, absentMatchesAny: false });
  return candidates.flatMap((each) => partnersOf(each).map((baseline) => judgePair(baseline, each)));
}

export interface Tendency extends Warned {
  verdict: Judgement['verdict'] | 'mixed';
  /** How many times as fast the winner is, where there is one; else the candidate. */
  ratios: string;
  /** Whether the verdict holds in only some of the pairs. */
  isPartial: boolean;
}

export function tendencyOf(judgements: (Judgement & Warned)[]): Tendency {
  const speedupsOf = (wanted: Judgement['verdict']): number[] => {
    const speedups = judgements.filter(({ verdict }) => verdict === wanted).map(({ speedup }) => speedup);
    return isBeyondChance(speedups.length, judgements.length) ? speedups : [];
  };
  const [wins, losses] = [speedupsOf('faster'), speedupsOf('slower')];
  const of = (verdict: Tendency['verdict'], ratios: number[]): Tendency => ({
    verdict,
    ratios: formatRatioRange(ratios),
    isPartial: ratios.length < judgements.length,
    warnings: warningsOfAll(judgements),
  });
  if (wins.length > 0) return losses.length > 0 ? of('mixed', [...wins, ...losses]) : of('faster', wins);
  if (losses.length > 0)
    return of(
      'slower',
      losses.map((speedup) => 1 / speedup),
    );
  const isSame = judgements.every(({ verdict }) => verdict === 'same');
  return of(
    isSame ? 'same' : 'inconclusive',
    judgements.map(({ speedup }) => speedup),
  );
}

function claimOf({ verdict, ratios, isPartial }: Tendency): string {
  if (verdict === 'same') return 'is as fast';
  if (verdict === 'inconclusive') return `measures ${ratios} as fast (within the noise)`;
  const claim = verdict === 'slower' ? `takes ${ratios} as long` : `is ${ratios} as fast`;
  return isPartial ? `${claim} in some cases` : claim;
}

/** Follows the candidate's name: `is 1.20× as fast`. */
export function predicateOf(tendency: Tendency, sequel = ''): string {
  return flagged(claimOf(tendency) + sequel, tendency);
}

export function kindOf(tendencies: Pick<Tendency, 'verdict'>[]): Answer['kind'] {
  if (tendencies.every(({ verdict }) => verdict === 'same')) return 'no-effect';
  return tendencies.every(({ verdict }) => verdict === 'same' || verdict === 'inconclusive') ? 'unclear' : 'effect';
}
