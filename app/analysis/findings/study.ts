import type { Finding } from '../../model/results/comparison.ts';
import type { Result } from '../../model/results/result.ts';
import type { Run } from '../../model/results/run.ts';
import { capitalised } from '../../model/wording.ts';
import type { Answer, SimpleSection, StudyTraits } from '../../model/workloads/study.ts';
import type { AxisValues, WorkloadInfo } from '../../model/workloads/workload.ts';
import type { TimedCase } from '../compare/contrast.ts';
import { fastest, having, judgePairs, kindOf, predicateOf, tendencyOf } from './pairs.ts';

/** A line of the survey's report card. Each of its answers is a sentence, from the cases of one device. */
export interface CardQuestion {
  /** Left out, it is the workload's own. */
  question?: string;
  answers(cases: TimedCase[], workload: WorkloadInfo): Answer[];
}

/** Reads results with knowledge of a question. It must cope with any part of the axes, and with none of its cases. */
export interface Study extends StudyTraits {
  findings?(run: Run, workload: WorkloadInfo): Omit<Finding, 'workload'>[];
  sections?(run: Run, workload: WorkloadInfo): SimpleSection[];
  /** What the survey sets, where the workload's quick defaults leave its question open. */
  surveyAxes?: AxisValues;
  /** Left out, the workload's first finding answers its question. */
  questions?: CardQuestion[];
  /** Whether the driver made the case do other work than its parameters say, so that only its like compare with it. */
  doesOtherWork?(result: Result): boolean;
}

/** A value of an axis, and what to call it. */
type Side = [value: string | number, name: string];

/** Answers the workload's question by pairs of values of an axis. Each side is its fastest variant. */
export function oneAgainstOther(...pairs: [axis: string, baseline: Side, rival: Side][]): CardQuestion {
  function answers(cases: TimedCase[], workload: WorkloadInfo): Answer[] {
    const variantAxes = workload.axes.filter(({ role }) => role === 'variant').map(({ id }) => id);
    const outcomes = pairs.flatMap(([axis, baseline, rival]) => {
      const [first, second] = [baseline, rival].map(([value]) => fastest(having(cases, { [axis]: value })));
      const judgements = first && second ? judgePairs([first], [second], variantAxes) : [];
      if (judgements.length === 0) return [];
      const tendency = tendencyOf(judgements);
      return { ...tendency, text: capitalised(`against ${baseline[1]}, ${rival[1]} ${predicateOf(tendency)}.`) };
    });
    return outcomes.map(({ text }) => ({ kind: kindOf(outcomes), text }));
  }
  return { answers };
}
