import { POISON } from '../arrays/poison.ts';
import { releasing, type Program } from '../backends/backend.ts';
import { InputError, WrongResult } from '../model/errors.ts';
import { asList } from '../model/lists.ts';
import type { HostArrays, Plan } from '../plan/workload.ts';
import type { BoundCase } from './bound-case.ts';
import type { OtherInputsOutcome } from './protocol.ts';

interface Setup {
  reference(): HostArrays;
  /** With freshly filled arrays, and the case's own program unless told. */
  bind(program?: Program): BoundCase;
  /** Null where the program has no variables, so that a new build would do the same. */
  rebuild: (() => Program) | null;
}

const PASSED = { mismatch: null, isUnsteady: false, mayHaveStrayed: false };

/** Checks a plan whose inputs are not the usual ones, and so may not be valid ones. A stray write is thrown. */
export function checkOtherInputs(plan: Plan, setup: Setup): OtherInputsOutcome {
  let reference: HostArrays;
  try {
    reference = setup.reference();
  } catch (error) {
    if (!(error instanceof WrongResult || error instanceof InputError)) throw error;
    // If even the reference writes out of bounds or loops for ever on these inputs, they are not valid ones.
    return { ...PASSED, mayHaveStrayed: true };
  }
  const mismatchOf = (bound: BoundCase): string | null => {
    try {
      bound.run(plan.steps);
    } catch (error) {
      // A host loop that does not end on these inputs, or reads nonsense.
      if (error instanceof InputError) return error.message;
      throw error;
    }
    bound.requireIntactGuards();
    try {
      plan.check?.(bound, { reference, blank: POISON });
      return null;
    } catch (error) {
      // Nor are inputs valid for which the expected value cannot be computed.
      if (error instanceof InputError) return null;
      if (error instanceof WrongResult) return error.message;
      throw error;
    }
  };

  const mismatch = mismatchOf(setup.bind());
  if (mismatch === null) return PASSED;
  const fresh = setup.rebuild?.();
  const isUnsteady = releasing(asList(fresh), () => mismatchOf(setup.bind(fresh)) === null);
  return { mismatch, isUnsteady, mayHaveStrayed: true };
}
