import type { TimedCase } from '../../../analysis/compare/matching.ts';
import { caseName } from '../../../analysis/compare/names.ts';
import { groupsOf, having, judgePair } from '../../../analysis/compare/pairs.ts';
import { believed, tendencyOf } from '../../../analysis/compare/tendency.ts';
import { flagged } from '../../../analysis/findings/warnings.ts';
import type { Answer } from '../../../model/workloads/study.ts';
import type { WorkloadInfo } from '../../../model/workloads/workload.ts';
import { roughly } from '../../../present/answers/words.ts';

const strideOf = ({ result }: TimedCase): number => Number(result.params.stride);

function strideAnswer(cases: TimedCase[], scope: string): Answer[] {
  const [base, ...others] = cases.toSorted((a, b) => strideOf(a) - strideOf(b));
  if (others.length === 0) return [];
  const steps = others.map((each) => ({ stride: strideOf(each), ...judgePair(base, each) }));
  const falls = believed(steps, 'slower');
  if (falls.length === 0) {
    const kind = tendencyOf(steps).verdict === 'inconclusive' ? 'unclear' : 'no-effect';
    const text = `${scope}bandwidth shows no ${kind === 'unclear' ? 'clear ' : ''}fall up to stride ${steps.at(-1)?.stride}.`;
    return [{ kind, text, lead: { headline: text } }];
  }
  const worst = falls.reduce((least, step) => (step.speedup < least.speedup ? step : least));
  const value = `${roughly(100 * worst.speedup)} %`;
  const detail = flagged(`of the bandwidth at stride ${strideOf(base)}`, worst);
  const onset = worst === falls[0] ? '' : `, and the fall starts at stride ${falls[0].stride}`;
  const text = `${scope}reading with stride ${worst.stride} leaves ${value} ${detail}${onset}.`;
  const figures = [{ label: `Stride ${worst.stride}`, value, detail }];
  return [{ kind: 'effect', text, figures, lead: { headline: 'read neighbouring elements.', reason: text } }];
}

export function strideAnswers(cases: TimedCase[], workload: WorkloadInfo): Answer[] {
  return groupsOf(workload, having(cases, { pattern: 'strided' }), ['stride']).flatMap(({ cases: own, axes }) =>
    strideAnswer(own, axes.length > 0 ? `for ${caseName(workload, own[0].result.params, axes)}, ` : ''),
  );
}
