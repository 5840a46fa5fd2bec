import type { RunHeader, RunSummary } from '../model/results/run.ts';
import { listOf } from '../model/wording.ts';

/** A run's one name, wherever it appears. */
export function runTitle(run: Pick<RunHeader, 'label' | 'workloads'> | RunSummary): string {
  return run.label || listOf('workloadTitles' in run ? run.workloadTitles : run.workloads.map(({ title }) => title));
}
