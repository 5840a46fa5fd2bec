import { POISON } from '../arrays/poison.ts';
import { WrongResult } from '../model/errors.ts';
import { agreementWith, type OutputChange } from '../model/results/result.ts';
import { MAX_ERROR } from '../plan/metrics.ts';
import type { HostArrays, Plan } from '../plan/workload.ts';
import type { BoundCase } from './bound-case.ts';

/** Runs a plan whose reference is the old version, and says what its check found. */
export function compareOutputs(plan: Plan, reference: HostArrays, bound: BoundCase): OutputChange {
  bound.run(plan.steps);
  try {
    const checked = plan.check?.(bound, { reference, blank: POISON });
    if (!checked?.metrics)
      return { state: 'unknown', message: [...(checked?.warnings ?? []), ...(checked?.notes ?? [])][0] };
    return agreementWith(checked.metrics[MAX_ERROR.id]);
  } catch (error) {
    if (!(error instanceof WrongResult)) throw error;
    return { state: 'differ', message: error.message };
  }
}
