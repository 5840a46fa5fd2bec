import type { Evidence, Result } from '../../model/results/result.ts';
import type { Run } from '../../model/results/run.ts';
import type { WorkloadInfo } from '../../model/workloads/workload.ts';
import type { Form } from '../section.ts';

/** What a section of the run page is made from: the part of a run that is about one workload. */
export interface WorkloadView {
  run: Run;
  workload: WorkloadInfo;
  results: (Result & { evidence?: Evidence })[];
  /** Those of the results that the reader's filters let through. */
  shown: Result[];
  form: Form;
}

export function viewOf(run: Run, workload: WorkloadInfo, form: Form): WorkloadView {
  const results = run.results.filter((result) => result.workload === workload.id);
  return { run, workload, results, shown: results, form };
}

/** The page is redrawn with every round, so it leaves out what would change its mind or move. */
export const isLive = ({ run, form }: WorkloadView): boolean => form === 'interactive' && run.state === 'running';
