// Inputs that hold one value cannot show a read at a wrong index.
import { listOf } from '../model/wording.ts';

export interface Start {
  name: string;
  /** It may only be written. */
  isOutput: boolean;
  count: number;
  /** The bytes of so many of its first elements. */
  read: (count: number) => Uint8Array;
}

/** A shorter array is a few settings, which may well be equal. */
const LEAST_COUNT = 16;
/** Nearly every array differs within so many, and need not be read whole. */
const FIRST_FEW = 4096;

function holdsOneValue({ count, read }: Start): boolean {
  return [Math.min(count, FIRST_FEW), count].every((some) => {
    const bytes = read(some);
    const size = bytes.length / some;
    return Buffer.compare(bytes.subarray(size), bytes.subarray(0, -size)) === 0;
  });
}

/** A sentence, if the inputs hold one value each. Without any, the outputs count, but not those that were only cleared. */
export function describeUniform(arrays: Start[]): string | null {
  const long = arrays.filter(({ count }) => count >= LEAST_COUNT);
  const inputs = long.filter(({ isOutput }) => !isOutput);
  const read = inputs.length > 0 ? inputs : long;
  if (!read.every(holdsOneValue)) return null;
  const names = read.filter((each) => !each.isOutput || each.read(1).some(Boolean)).map(({ name }) => name);
  if (names.length === 0) return null;
  return `${listOf(names)} ${names.length > 1 ? 'each hold' : 'holds'} one value throughout, so a kernel that reads at a wrong index passes.`;
}
