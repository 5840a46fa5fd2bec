import { formatBytes } from '../model/format.ts';
import { hint } from '../model/hint.ts';

/** One kernel cannot be captured, and the others go on. The message says why. */
export class Refusal extends Error {}

export function pastLimit(bytes: number, limit: number): string {
  const remedy = hint(' Raise --max-bytes, or choose kernels with --kernel.', ' Capture it by its name alone.');
  return `It needs at least ${formatBytes(bytes)}, which would pass the limit of ${formatBytes(limit)} on the bytes written.${remedy}`;
}
