import type { TimedCase } from '../../../analysis/compare/contrast.ts';
import { groupsOf, having, judgePair, kindOf } from '../../../analysis/findings/pairs.ts';
import { flagged } from '../../../analysis/findings/warnings.ts';
import { formatNumber, formatParams } from '../../../model/format.ts';
import { listOf } from '../../../model/wording.ts';
import type { Answer } from '../../../model/workloads/study.ts';
import type { WorkloadInfo } from '../../../model/workloads/workload.ts';

const strideOf = ({ result }: TimedCase): number => Number(result.params.stride);
const shareOf = (speedup: number): string => `${Number((100 * speedup).toPrecision(2))} %`;

function strideAnswer(cases: TimedCase[], scope: string): Answer[] {
  const [base, ...others] = cases.toSorted((a, b) => strideOf(a) - strideOf(b));
  if (others.length === 0) return [];
  const steps = others.map((each) => ({ stride: strideOf(each), ...judgePair(base, each) }));
  const start = flagged(
    `${formatNumber(base.result.metrics.gbPerSecond)} GB/s at stride ${strideOf(base)}`,
    base.result,
  );
  const falls = steps.filter(({ verdict }) => verdict === 'slower');
  if (falls.length === 0) {
    const kind = kindOf(steps);
    const fall = kind === 'unclear' ? 'clear fall' : 'fall';
    return [{ kind, text: `${scope}bandwidth shows no ${fall} from ${start} up to stride ${steps.at(-1)?.stride}.` }];
  }
  const half = falls.find(({ speedup }) => speedup < 0.5);
  const worst = falls.reduce((least, step) => (step.speedup < least.speedup ? step : least));
  const [first, ...later] = new Set([falls[0], half ?? worst, worst]);
  const lows = later.map((step) => flagged(`${shareOf(step.speedup)} at stride ${step.stride}`, step));
  const tail = lows.length > 0 ? ` It is down to ${listOf(lows)}.` : '';
  const text = `${scope}bandwidth first falls at stride ${first.stride}, to ${flagged(shareOf(first.speedup), first)} of the ${start}.${tail}`;
  return [{ kind: 'effect', text }];
}

export function strideAnswers(cases: TimedCase[], workload: WorkloadInfo): Answer[] {
  return groupsOf(workload, having(cases, { pattern: 'strided' }), ['stride']).flatMap(({ cases: own, axes }) =>
    strideAnswer(own, axes.length > 0 ? `for ${formatParams(own[0].result.params, axes)}, ` : ''),
  );
}
