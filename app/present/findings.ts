import type { TimedCase } from '../analysis/compare/contrast.ts';
import { bestStatements } from '../analysis/findings/best.ts';
import { basisOf, partnerOf } from '../analysis/findings/checking.ts';
import { axisStatements, deviceStatements } from '../analysis/findings/effects.ts';
import { findingsOn } from '../analysis/findings/pairs.ts';
import { wasSlowedByOthers } from '../analysis/statistics/contention.ts';
import { plural } from '../model/format.ts';
import type { Finding } from '../model/results/comparison.ts';
import { isFailure, isTimed, type Result } from '../model/results/result.ts';
import { wasCutShort, type Run } from '../model/results/run.ts';
import { listOf, OUTCOME_PHRASES, shareOf } from '../model/wording.ts';
import type { Answer } from '../model/workloads/study.ts';
import type { WorkloadInfo } from '../model/workloads/workload.ts';
import { studyFindings } from './studies/index.ts';
import { devicesInMatrix } from './studies/runtimes.ts';
import { tuningFindings } from './tuning-wording.ts';

export function contentionCautions(results: Result[]): string[] {
  const timed = results.filter(isTimed);
  const slowed = timed.filter(({ seconds }) => wasSlowedByOthers(seconds)).length;
  const share = shareOf(slowed, timed.length, 'timed case');
  return slowed > 0 ? [`Other programs took cores from ${share}. Run again on a quiet machine for true figures.`] : [];
}

function cautionsOf(run: Run, results: Result[], isStudied: boolean): string[] {
  const cautions: string[] = [];
  const wrong = results.filter(({ status }) => status === 'wrong').length;
  if (wrong > 0) cautions.push(`${plural(wrong, 'case')} gave a wrong answer and got no time.`);

  const failed = results.filter(({ status }) => isFailure(status) && status !== 'wrong');
  const failures = [...Map.groupBy(failed, ({ status }) => status)].map(
    ([status, { length }]) => `${plural(length, 'case')} ${OUTCOME_PHRASES[status]}`,
  );
  if (failures.length > 0) cautions.push(`${listOf(failures)}.`);

  const timed = results.filter(isTimed);
  const warn = ({ length }: Result[], sentence: (share: string) => string): void => {
    if (length > 0) cautions.push(sentence(shareOf(length, timed.length, 'timed case')));
  };
  const agreeing = timed.filter((result) => basisOf(result) === 'variant');
  warn(
    agreeing,
    (share) =>
      `The output of ${share} agrees with ${partnerOf(agreeing)}, but variants can share a mistake. Add expect or reference to the experiment.`,
  );
  warn(
    timed.filter((result) => basisOf(result) === 'nothing'),
    (share) => `The output of ${share} was not checked, as there was nothing to check it against.`,
  );
  if (!run.request.flushCache) {
    // A study that counts no bytes is not about memory.
    warn(
      timed.filter(({ fitsInCache, bytes }) => fitsInCache && (bytes !== null || !isStudied)),
      (share) => `In ${share} the working set may fit in cache, which can be far faster than memory.`,
    );
  }
  cautions.push(...contentionCautions(results));
  if (wasCutShort(run)) {
    cautions.push(`The run was ${run.state}, so cases may be missing or have few samples.`);
  }
  if (run.state === 'submitted') cautions.push('Slurm still has the run, so cases may be missing or have few samples.');
  return cautions;
}

function generalStatements(workload: WorkloadInfo, cases: TimedCase[]): Answer[] {
  const [{ run, result }] = cases;
  // What each variant gains is already told by the runtime matrix, and of two, by naming the faster.
  const areVariantsTold = cases.length === 2 || devicesInMatrix(run, workload).includes(result.device.id);
  const axes = workload.axes.filter(({ role }) => !areVariantsTold || role !== 'variant');
  return [...bestStatements(workload, cases), ...axisStatements(workload, cases, axes)];
}

/** Its studies, each device's best variant and axes, the devices against each other, and cautions. */
export function workloadFindings(run: Run, workload: WorkloadInfo): Finding[] {
  const results = run.results.filter((result) => result.workload === workload.id);
  const cases = results.filter(isTimed).map((result) => ({ run, result }));
  const perDevice = [...Map.groupBy(cases, ({ result }) => result.device.id).values()].flatMap((own) =>
    findingsOn(run, own[0].result.device, workload, generalStatements(workload, own)),
  );
  const acrossDevices = deviceStatements(cases).map((statement) => ({ ...statement, deviceId: null }));
  const { standsAlone = false } = run.studies?.get(workload.id) ?? {};
  const general = standsAlone ? [] : [...perDevice, ...acrossDevices];
  return [
    ...studyFindings(run, workload),
    // A tuning's other cases were timed briefly and at different times, so only its finals can rank.
    ...(run.races ? [] : general),
    ...cautionsOf(run, results, standsAlone).map((text) => ({ kind: 'caution' as const, deviceId: null, text })),
  ].map((finding) => ({ ...finding, workload: workload.id }));
}

/** All that a run's page concludes, as sentences. */
export function findingsOf(run: Run): Finding[] {
  const winners = run.races ? tuningFindings(run).map((each) => ({ ...each, workload: run.workloads[0].id })) : [];
  return [...winners, ...run.workloads.flatMap((workload) => workloadFindings(run, workload))];
}
