import { isBuiltIn } from '../analysis/findings/checking.ts';
import { casesByDevice } from '../analysis/findings/pairs.ts';
import type { Study } from '../analysis/findings/study.ts';
import type { Run } from '../model/results/run.ts';
import { capitalised } from '../model/wording.ts';
import type { Answer, StudyOutcome } from '../model/workloads/study.ts';
import { isSurvey } from '../model/workloads/survey.ts';
import type { Sweep, WorkloadInfo } from '../model/workloads/workload.ts';
import type { Workload } from '../plan/workload.ts';
import { workloads } from './index.ts';

/** The sweep that answers a workload's question in a quick run. */
export function questionSweep({ info, study }: Workload): Sweep {
  return { workload: info.id, axes: study?.surveyAxes ?? {} };
}

function joined(answers: Answer[]): Answer | undefined {
  const first = answers.find(({ kind }) => kind !== 'unclear') ?? answers.at(0);
  return first && { kind: first.kind, text: answers.map(({ text }) => capitalised(text)).join(' ') };
}

function cardAnswers(study: Study, run: Run, workload: WorkloadInfo): StudyOutcome['answers'][string] {
  const [cases = []] = casesByDevice(run, workload);
  const { questions = [{ answers: () => [] }] } = study;
  return questions.map((each) => {
    const answers = cases.length > 0 ? each.answers(cases, workload) : [];
    // The first finding is about the workload's own question.
    const answer = joined(answers) ?? (each.question ? undefined : study.findings?.(run, workload).at(0));
    return { question: each.question, answer };
  });
}

function outcomeOf(study: Study, run: Run, workload: WorkloadInfo): StudyOutcome {
  const { standsAlone, comparesEveryDevice, headlines } = study;
  const results = run.results.filter((result) => result.workload === workload.id);
  const answers = (isSurvey(run) ? run.devices : []).map((device) => {
    const own = { ...run, devices: [device], results: results.filter((result) => result.device.id === device.id) };
    return [device.id, cardAnswers(study, own, workload)] as const;
  });
  return {
    standsAlone,
    comparesEveryDevice,
    headlines,
    findings: study.findings?.(run, workload) ?? [],
    sections: study.sections?.(run, workload) ?? [],
    answers: Object.fromEntries(answers),
    otherWork: results.filter((result) => study.doesOtherWork?.(result)).map(({ index }) => index),
  };
}

/** The run with what its built-in workloads' studies make of it. */
export function withStudies<Read extends Run>(run: Read): Read {
  // Most cases of a tuning were timed too briefly to compare.
  if (run.races) return run;
  const studies = run.workloads.flatMap((workload) => {
    const study = isBuiltIn(run, workload.id) && workloads.find(({ info }) => info.id === workload.id)?.study;
    return study ? [[workload.id, outcomeOf(study, run, workload)] as const] : [];
  });
  return { ...run, studies: new Map(studies) };
}
