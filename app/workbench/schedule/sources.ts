// What the compiler is given for a case. Cases with equal keys share one build.
import { unlessThrown } from '../../model/errors.ts';
import { programKey } from '../../plan/source.ts';
import { sha256 } from '../../system/hash.ts';
import type { PlannedCase } from './planning.ts';

export interface Source {
  source: string;
  options: string[];
}

export const keyOf = ({ source, options }: Source): string => sha256(programKey(source, options));

/** Null where the case fails before any build. */
export function sourceOf({ workload, params, target }: PlannedCase): Source | null {
  return unlessThrown(() => {
    const { source, options } = workload.prepare(params, target.device);
    return { source, options };
  }, null);
}
