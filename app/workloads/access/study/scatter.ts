import type { TimedCase } from '../../../analysis/compare/matching.ts';
import { having, judgePairs } from '../../../analysis/compare/pairs.ts';
import type { Answer } from '../../../model/workloads/study.ts';
import type { WorkloadInfo } from '../../../model/workloads/workload.ts';
import { contrast, joined } from '../../../present/answers/contrast.ts';

/** What disorder costs in writes, and in reads. */
export function disorderAnswers(cases: TimedCase[], workload: WorkloadInfo): Answer[] {
  const costs = Object.entries({ scatter: 'writes', gather: 'reads' }).flatMap(([pattern, noun]) => {
    const [sorted, shuffled] = ['sorted', 'shuffled'].map((order) => having(cases, { pattern, order }));
    return contrast(
      { plural: `shuffled ${noun}` },
      { plural: 'sorted ones' },
      judgePairs(workload, sorted, shuffled, ['order']),
    );
  });
  const isCostly = costs.some(({ verdict }) => verdict === 'slower' || verdict === 'mixed');
  const headline = isCostly ? 'keep memory accesses in order.' : 'scattering shows no clear cost here.';
  return joined(costs).map((answer) => ({ ...answer, lead: { headline, reason: answer.text } }));
}

/** A gather moves the same bytes through the same indices but writes a stream, so it is the control. */
export function scatterAnswers(cases: TimedCase[], workload: WorkloadInfo): Answer[] {
  return ['sorted', 'shuffled'].flatMap((order) => {
    const [gathers, scatters] = ['gather', 'scatter'].map((pattern) => having(cases, { pattern, order }));
    return joined(
      contrast(`a scatter with ${order} indices`, 'a gather', judgePairs(workload, gathers, scatters, ['pattern'])),
    );
  });
}
