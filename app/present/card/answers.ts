import { casesByDevice } from '../../analysis/compare/pairs.ts';
import type { Run } from '../../model/results/run.ts';
import { capitalised } from '../../model/wording.ts';
import type { Answer, AnswerFigure } from '../../model/workloads/study.ts';
import type { WorkloadInfo } from '../../model/workloads/workload.ts';
import { wrongClause } from '../answers/wrong.ts';
import { answersOn } from '../studies/findings.ts';

/** Only a workload's first answers put their figures on the card. */
const MAX_ANSWERS = 3;

export interface CardAnswer extends Pick<Answer, 'kind' | 'text'> {
  workload: string;
  question: string;
  figures: AnswerFigure[];
}

function whyUnanswered(run: Run, { id }: WorkloadInfo): string {
  if (run.state === 'running') return 'Measuring…';
  const reached = run.results.filter(({ workload, status }) => workload === id && status !== 'cancelled');
  const reasons = reached.flatMap(({ message }) => message?.split('\n')[0] ?? []);
  return reasons.length > 0 ? `No answer. ${reasons[0]}` : 'No answer: too few of its cases were measured.';
}

/** Each workload's answer in a run of one device. Verdicts change from round to round, so they wait for its end. */
export function cardAnswers(run: Run): CardAnswer[] {
  return run.workloads.map((workload) => {
    const [cases] = run.state === 'running' ? [] : casesByDevice(run, workload);
    const answers = cases ? answersOn(workload, cases) : [];
    const { kind = 'unclear', lead } = answers.find((each) => each.lead) ?? {};
    const wrong = wrongClause(
      run,
      workload,
      run.results.filter((result) => result.workload === workload.id),
    );
    const said = lead ? [wrong && `${wrong}.`, lead.headline, lead.reason ?? ''] : [whyUnanswered(run, workload)];
    const text = said.map(capitalised).join(' ').trim();
    const figures = answers.slice(0, MAX_ANSWERS).flatMap((each) => each.figures ?? []);
    return { question: workload.question, kind, text, workload: workload.id, figures };
  });
}
