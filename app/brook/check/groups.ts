// The work-groups of Brook+: consecutive invocations that share arrays and wait for each other.
import type { Place } from '../../model/experiments/experiment.ts';
import { BrookError } from '../error.ts';
import { isEntry, voutsOf, type Expression } from '../tree.ts';
import { INT, vector } from '../types.ts';
import { literal } from './conversions.ts';
import type { Scope } from './scope.ts';

export function useGroup(what: string, place: Place, { kernel }: Scope): void {
  if (kernel.kind === 'reduce' || !isEntry(kernel) || voutsOf(kernel).length > 0)
    throw new BrookError(place, `${what} is for void kernels with out streams or a scatter.`);
  if (!kernel.group?.length || kernel.group.slice(1).some((size) => size > 1))
    throw new BrookError(place, `${what} needs a line above the kernel such as Attribute[GroupSize(64, 1, 1)].`);
  kernel.usesGroup = true;
}

export function instanceInGroup(place: Place, scope: Scope): Expression {
  useGroup('instanceInGroup()', place, scope);
  const zero = literal(0, INT, place);
  return {
    kind: 'construct',
    parts: [{ kind: 'member', type: INT, place }, zero, zero, zero],
    type: vector('int', 4),
    place,
  };
}
