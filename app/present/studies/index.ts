import type { Finding } from '../../model/results/comparison.ts';
import type { Run } from '../../model/results/run.ts';
import type { SimpleSection } from '../../model/workloads/study.ts';
import type { WorkloadInfo } from '../../model/workloads/workload.ts';
import { apisStudy } from './apis.ts';
import { runtimesStudy } from './runtimes.ts';

/** The studies that read every workload. A tuning has none: most of its cases were timed too briefly to compare. */
const generalStudies = (run: Run) => (run.races ? [] : [runtimesStudy, apisStudy]);

export function studyFindings(run: Run, workload: WorkloadInfo): Omit<Finding, 'workload'>[] {
  const own = run.studies?.get(workload.id)?.findings ?? [];
  return [...own, ...generalStudies(run).flatMap((study) => study.findings(run, workload))];
}

export function studySections(run: Run, workload: WorkloadInfo): SimpleSection[] {
  const own = run.studies?.get(workload.id)?.sections ?? [];
  return [...own, ...generalStudies(run).flatMap((study) => study.sections(run, workload))];
}
