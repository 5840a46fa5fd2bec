import { isBuiltIn } from '../analysis/findings/checking.ts';
import { casesByDevice } from '../analysis/compare/pairs.ts';
import { soundCases } from '../analysis/ranking/sound.ts';
import type { Study } from '../analysis/study.ts';
import type { Run } from '../model/results/run.ts';
import type { StudyOutcome } from '../model/workloads/study.ts';
import type { Sweep, WorkloadInfo } from '../model/workloads/workload.ts';
import type { Workload } from '../plan/workload.ts';
import { workloads } from './index.ts';

/** The sweep that answers a workload's question in a quick run. */
export function questionSweep({ info, study }: Workload): Sweep {
  return { workload: info.id, axes: study?.surveyAxes ?? {} };
}

function outcomeOf(study: Study, run: Run, workload: WorkloadInfo): StudyOutcome {
  const { standsAlone, comparesEveryDevice, hasFigures, headlines } = study;
  const results = run.results.filter((result) => result.workload === workload.id);
  const answers = casesByDevice(run, workload).map(
    (cases) => [cases[0].result.device.id, study.answers?.(soundCases(workload, cases), workload) ?? []] as const,
  );
  return {
    standsAlone,
    comparesEveryDevice,
    hasFigures,
    headlines,
    answers: new Map(answers),
    sections: study.sections?.(run, workload) ?? [],
    otherWork: results.filter((result) => study.doesOtherWork?.(result)).map(({ index }) => index),
  };
}

/** The run with what its built-in workloads' studies make of it. */
export function withStudies<Read extends Run>(run: Read): Read {
  // Most cases of a tuning were timed too briefly to compare.
  if (run.races) return run;
  const studies = new Map<string, StudyOutcome>();
  const asked = run.workloads.map((stored) => {
    const current = isBuiltIn(run, stored.id) && workloads.find(({ info }) => info.id === stored.id);
    if (!current || !current.study) return stored;
    studies.set(stored.id, outcomeOf(current.study, run, stored));
    // Today's study answers today's wording of the question.
    return { ...stored, question: current.info.question };
  });
  return { ...run, workloads: asked, studies };
}
