import type { Scope } from '../../expression/index.ts';
import type { Place } from '../../model/experiments/experiment.ts';
import type { CaseArgument } from './arguments.ts';

/** One launch of a case, with every expression evaluated. */
export interface CaseLaunch {
  /** Null where the source's only kernel is meant. */
  kernel: string | null;
  /** For Brook, the `domain`, which is empty unless one is given. */
  global: number[];
  local: number[] | null;
  offset?: number[];
  /** What to write, where the work-group does not divide `global`. */
  roundedUp?: string;
  /** CUDA's dynamic shared memory, in bytes. */
  sharedBytes?: number;
  /** By parameter name. */
  args: Map<string, CaseArgument>;
  /** Those that this launch itself names, which its kernel must therefore have. */
  ownArgs: Map<string, Place>;
  /** Inside a host loop: the case's names, and those of its loops and reads. */
  scope?: Scope;
  places: { kernel: Place; local: Place; args: Place };
}
