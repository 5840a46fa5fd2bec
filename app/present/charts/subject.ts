import { dimensionsOf } from '../../analysis/compare/dimensions.ts';
import type { Result } from '../../model/results/result.ts';
import type { Run } from '../../model/results/run.ts';
import { listOf } from '../../model/wording.ts';
import type { WorkloadInfo } from '../../model/workloads/workload.ts';

/** `NVIDIA H200 · Operation triad · Elements 2^26`: the run's label, these results' devices and the problem that they share. */
export function subjectOf(
  run: Pick<Run, 'devices'> & { label?: string },
  workload: WorkloadInfo,
  results: readonly Result[],
): string {
  const parts = dimensionsOf(workload, results, run.devices).flatMap((dimension) => {
    const { axis, label, values } = dimension;
    const names = values.map((value) => dimension.nameOf(value, false));
    if (!axis) return listOf(names);
    return axis.role === 'problem' && !axis.isAdvanced && names.length === 1 ? `${label} ${names[0]}` : [];
  });
  return [run.label, parts.pop(), ...parts].filter(Boolean).join(' · ');
}
