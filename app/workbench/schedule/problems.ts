// Which cases solve one problem, and the first variant of each problem, against which later ones are checked.
import { paramsKey } from '../../model/workloads/axes.ts';
import type { Params } from '../../model/workloads/workload.ts';
import type { Workload } from '../../plan/workload.ts';
import type { PlannedCase } from './planning.ts';

/** By device and problem. An experiment is loaded anew for each run, so no run sees another's. */
const firstVariants = new WeakMap<Workload, Map<string, Params>>();

export function problemKey({ workload, params, target }: PlannedCase): string {
  const problem = workload.info.axes.filter(({ role }) => role === 'problem').map(({ id }) => params[id]);
  return JSON.stringify([target.device.id, problem]);
}

export function offerAsFirstVariant(planned: PlannedCase): void {
  const { workload, params } = planned;
  if (!workload.snapshot) return;
  const known = firstVariants.get(workload) ?? new Map<string, Params>();
  const key = problemKey(planned);
  if (!known.has(key)) firstVariants.set(workload, known.set(key, params));
}

/** A case that is measured again must not count as checked against itself. */
export function firstVariantFor(planned: PlannedCase): Params | undefined {
  const first = firstVariants.get(planned.workload)?.get(problemKey(planned));
  return first && paramsKey(first) !== paramsKey(planned.params) ? first : undefined;
}

/** Later variants must not be judged by one that has turned out wrong. */
export function withdrawAsFirstVariant(planned: PlannedCase): void {
  if (!firstVariantFor(planned)) firstVariants.get(planned.workload)?.delete(problemKey(planned));
}
