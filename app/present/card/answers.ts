import type { TimedCase } from '../../analysis/compare/contrast.ts';
import {
  casesByDevice,
  fastest,
  having,
  judgePairs,
  kindOf,
  predicateOf,
  tendencyOf,
  type Answer,
} from '../../analysis/findings/pairs.ts';
import { formatMetric, formatParams } from '../../model/format.ts';
import type { Run } from '../../model/results/run.ts';
import { capitalised } from '../../model/wording.ts';
import type { WorkloadInfo } from '../../model/workloads/workload.ts';
import { ACCESS_QUESTIONS } from '../../workloads/access/study/answers.ts';
import { offloadGist } from '../../workloads/offload/study/answers.ts';
import { pipelineGist } from '../../workloads/pipeline/study/answers.ts';
import { findingsOf } from '../findings.ts';

export interface CardAnswer extends Answer {
  workload: string;
  question: string;
}

/** Two values of an axis, and what to call them. */
interface Duel {
  axis: string;
  baseline: [value: string | number, name: string];
  rival: [value: string | number, name: string];
}

/** These workloads have no study, and their first finding names the best variant instead of answering. */
const DUELS: Partial<Record<string, Duel[]>> = {
  stream: [
    { axis: 'layout', baseline: ['buffer', 'a buffer'], rival: ['image2d', 'an image'] },
    { axis: 'width', baseline: [1, 'float'], rival: [4, 'float4'] },
    { axis: 'layout', baseline: ['buffer', '1-D'], rival: ['buffer2d', '2-D'] },
  ],
  'bec-local': [{ axis: 'potential', baseline: ['buffer', 'a buffer'], rival: ['image3d', 'an image3d'] }],
  bec: [{ axis: 'method', baseline: ['separate', 'separate passes'], rival: ['fused', 'the fused step'] }],
};

/** Each side is its fastest variant. */
function duelAnswer(cases: TimedCase[], workload: WorkloadInfo): Answer | undefined {
  const variantAxes = workload.axes.filter(({ role }) => role === 'variant').map(({ id }) => id);
  const outcomes = (DUELS[workload.id] ?? []).flatMap(({ axis, baseline, rival }) => {
    const [first, second] = [baseline, rival].map(([value]) => fastest(having(cases, { [axis]: value })));
    if (!first || !second) return [];
    const pairs = judgePairs([first], [second], variantAxes);
    if (pairs.length === 0) return [];
    const tendency = tendencyOf(pairs);
    return { ...tendency, clause: `against ${baseline[1]}, ${rival[1]} ${predicateOf(tendency)}` };
  });
  if (outcomes.length === 0) return undefined;
  return { kind: kindOf(outcomes), text: outcomes.map(({ clause }) => `${capitalised(clause)}.`).join(' ') };
}

/** Studies whose first finding is only half of the answer. */
const GISTS: Partial<Record<string, (cases: TimedCase[]) => Answer[]>> = {
  offload: offloadGist,
  pipeline: pipelineGist,
};

function gistAnswer(cases: TimedCase[], { id }: WorkloadInfo): Answer | undefined {
  const answers = GISTS[id]?.(cases) ?? [];
  if (answers.length === 0) return undefined;
  const { kind } = answers.find((each) => each.kind !== 'unclear') ?? answers[0];
  return { kind, text: answers.map(({ text }) => capitalised(text)).join(' ') };
}

/** For a lone case, of which there are no findings. */
function speedAnswer(cases: TimedCase[], { metrics: [rate], axes }: WorkloadInfo): Answer | undefined {
  const result = fastest(cases)?.result;
  if (!result || !(rate.id in result.metrics)) return undefined;
  const problem = formatParams(result.params, [axes[0].id]);
  return { kind: 'best', text: `${formatMetric(result.metrics[rate.id], rate)} for ${problem}.` };
}

function unanswered(run: Run, { id }: WorkloadInfo): Answer {
  if (run.state === 'running') return { kind: 'unclear', text: 'Measuring…' };
  const reached = run.results.filter(({ workload, status }) => workload === id && status !== 'cancelled');
  const reasons = reached.flatMap(({ message }) => message?.split('\n')[0] ?? []);
  const text = reasons.length > 0 ? `No answer. ${reasons[0]}` : 'No answer: too few of its cases were measured.';
  return { kind: 'unclear', text };
}

function answersTo(run: Run, workload: WorkloadInfo): (Answer & { question: string })[] {
  // Verdicts change from round to round until the run ends.
  const cases = run.state === 'running' ? [] : (casesByDevice(run, workload).at(0) ?? []);
  const asked = (question: string, answer: Answer | undefined): Answer & { question: string } => {
    const { kind, text } = answer ?? unanswered(run, workload);
    return { question, kind, text: capitalised(text) };
  };
  if (workload.id === 'access')
    return ACCESS_QUESTIONS.map((each) => asked(each.question, each.answers(cases, workload).at(0)));
  if (cases.length === 0) return [asked(workload.question, undefined)];
  const answer =
    duelAnswer(cases, workload) ??
    gistAnswer(cases, workload) ??
    findingsOf({ ...run, workloads: [workload] }).find(({ kind }) => kind !== 'caution') ??
    speedAnswer(cases, workload);
  return [asked(workload.question, answer)];
}

/** Every question of a run of one device. */
export function cardAnswers(run: Run): CardAnswer[] {
  return run.workloads.flatMap((workload) =>
    answersTo(run, workload).map((each) => ({ ...each, workload: workload.id })),
  );
}
