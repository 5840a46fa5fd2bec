import type { TimedCase } from '../../analysis/compare/matching.ts';
import { caseName } from '../../analysis/compare/names.ts';
import { rankingsOf } from '../../analysis/ranking/ranking.ts';
import { headlineRateOf } from '../../model/results/metrics.ts';
import type { TimedResult } from '../../model/results/result.ts';
import { varyingIds } from '../../model/workloads/axes.ts';
import type { Answer } from '../../model/workloads/study.ts';
import type { Metric, WorkloadInfo } from '../../model/workloads/workload.ts';
import { roughMetric, speedOf } from './words.ts';

/** It gives a speed and no advice, so that with several devices the answer is how they compare. */
export type SpeedAnswer = Answer & { isSpeedAlone?: boolean };

/** `, or 11 µs per step` where the rate counts what was timed, as `steps/s` does; or else ` and finishes in 220 µs`. */
function timeClause({ id, unit }: Metric, { metrics, seconds }: TimedResult): string {
  const time = roughMetric(seconds.median);
  const counted = Math.abs(metrics[id] * seconds.median - 1) < 1e-6 && /^([a-z]+)s\/s$/.exec(unit)?.[1];
  return counted ? `, or ${time} per ${counted}` : ` and finishes in ${time}`;
}

/** How fast the cases of one device are, with each problem's fastest variant. Only a rate can rank problems. */
export function speedAnswer(workload: WorkloadInfo, cases: TimedCase[], subject = 'it'): SpeedAnswer {
  const leaders = rankingsOf(
    cases[0].run,
    workload,
    cases.map(({ result }) => result),
  ).map(({ leader }) => leader);
  const rate = headlineRateOf(workload);
  const hasRate = !!rate && leaders.every(({ metrics }) => rate.id in metrics);
  const sorted = leaders.toSorted((a, b) =>
    hasRate ? b.metrics[rate.id] - a.metrics[rate.id] : a.seconds.median - b.seconds.median,
  );
  const [first, last] = [sorted[0], sorted[sorted.length - 1]];
  const figureOf = (result: TimedResult): string => speedOf(workload, result).figure;
  const problemOf = ({ params }: TimedResult): string =>
    caseName(workload, params, varyingIds(workload, leaders, 'problem'));
  const answer = (headline: string, reason?: string): SpeedAnswer => ({
    kind: 'best',
    isSpeedAlone: true,
    text: `${[headline, reason].filter(Boolean).join('; ')}.`,
    lead: { headline: `${headline}.`, reason: reason && `${reason}.` },
  });

  const { verb, figure } = speedOf(workload, first);
  if (first === last) return answer(`${subject} ${verb} ${figure}${hasRate ? timeClause(rate, first) : ''}`);
  if (figure === figureOf(last)) return answer(`${subject} ${verb} ${figure} in each of ${leaders.length} problems`);
  if (!hasRate)
    return answer(
      `${subject} takes ${figure} to ${figureOf(last)}`,
      `the shortest is ${problemOf(first)}, and the longest ${problemOf(last)}`,
    );
  return answer(
    `${subject} reaches up to ${figure}`,
    `that is for ${problemOf(first)}, against ${figureOf(last)} for ${problemOf(last)}`,
  );
}
