import { Unsupported } from '../../model/errors.ts';
import { product } from '../../arrays/elements.ts';
import type { Kernel } from '../tree.ts';

/** The work-group of a kernel whose results depend on it. `items` is the launch, and `chosen` the case's group. */
export function ownGroup({ name, group }: Kernel, items: number[], chosen: number[] | null, width: number): number[] {
  const size = product(group ?? []);
  if (width > 1 || (chosen && (chosen[0] !== size || product(chosen) !== size)))
    throw new Unsupported(`${name} works in groups of ${size}, so it takes no other group, and no width but 1.`);
  if (items[0] % size !== 0)
    throw new Unsupported(`${name} works in groups of ${size}, which do not divide this layout's rows of ${items[0]}.`);
  return items.map((_, axis) => (axis === 0 ? size : 1));
}
