import type { TimedCase } from '../../analysis/compare/contrast.ts';
import { casesByDevice, fastest } from '../../analysis/findings/pairs.ts';
import { flagged } from '../../analysis/findings/warnings.ts';
import { formatMetric, formatParams } from '../../model/format.ts';
import type { Run } from '../../model/results/run.ts';
import { capitalised } from '../../model/wording.ts';
import type { Answer } from '../../model/workloads/study.ts';
import type { WorkloadInfo } from '../../model/workloads/workload.ts';
import { workloadFindings } from '../findings.ts';

export interface CardAnswer extends Answer {
  workload: string;
  question: string;
}

/** For a lone case, of which there are no findings. */
function speedAnswer(cases: TimedCase[], { metrics: [rate], axes }: WorkloadInfo): Answer | undefined {
  const result = fastest(cases)?.result;
  if (!result || !(rate.id in result.metrics)) return undefined;
  const problem = formatParams(result.params, [axes[0].id]);
  return { kind: 'best', text: `${flagged(formatMetric(result.metrics[rate.id], rate), result)} for ${problem}.` };
}

function unanswered(run: Run, { id }: WorkloadInfo): Answer {
  if (run.state === 'running') return { kind: 'unclear', text: 'Measuring…' };
  const reached = run.results.filter(({ workload, status }) => workload === id && status !== 'cancelled');
  const reasons = reached.flatMap(({ message }) => message?.split('\n')[0] ?? []);
  const text = reasons.length > 0 ? `No answer. ${reasons[0]}` : 'No answer: too few of its cases were measured.';
  return { kind: 'unclear', text };
}

function generalAnswer(run: Run, workload: WorkloadInfo): Answer | undefined {
  const [cases = []] = casesByDevice(run, workload);
  if (cases.length === 0) return undefined;
  // The study's own findings are about all of the survey's devices.
  const study = run.studies?.get(workload.id);
  const studies = study && new Map([[workload.id, { ...study, findings: [] }]]);
  const findings = workloadFindings({ ...run, studies }, workload);
  return findings.find(({ kind }) => kind !== 'caution') ?? speedAnswer(cases, workload);
}

function answersTo(run: Run, workload: WorkloadInfo): (Answer & { question: string })[] {
  const asked = run.studies?.get(workload.id)?.answers[run.devices[0].id] ?? [{}];
  return asked.map(({ question, answer }) => {
    // Verdicts change from round to round until the run ends.
    const given = run.state !== 'running' && (answer ?? (!question && generalAnswer(run, workload)));
    const { kind, text } = given || unanswered(run, workload);
    return { question: question ?? workload.question, kind, text: capitalised(text) };
  });
}

/** Every question of a run of one device. */
export function cardAnswers(run: Run): CardAnswer[] {
  return run.workloads.flatMap((workload) =>
    answersTo(run, workload).map((each) => ({ ...each, workload: workload.id })),
  );
}
