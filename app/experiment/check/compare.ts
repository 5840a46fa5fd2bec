import { lanesOf, product } from '../../arrays/elements.ts';
import { Mismatches } from '../../arrays/mismatch/mismatches.ts';
import { isReal, readerOf } from '../../arrays/numbers.ts';
import { areAlikeWhereWritten, POISON, poisonOf } from '../../arrays/poison.ts';
import { WrongResult } from '../../model/errors.ts';
import type { DeviceArrays } from '../../plan/workload.ts';
import type { TypedArray } from '../bind/arrays.ts';
import { Tolerance, type Circumstances, type Expected } from './tolerance.ts';

export interface Agreement {
  /** The largest relative one. */
  error: number;
  /** Values that neither kernel wrote. */
  unwritten: number;
  total: number;
  warnings: string[];
}

export const nothingWrote = (name: string, origin: string): WrongResult =>
  new WrongResult(`Nothing wrote ${name}, here or in ${origin}. If it is no output, say use: scratch.`);

/** Throws `WrongResult`. */
export function compareArray(
  device: DeviceArrays,
  name: string,
  array: TypedArray,
  expected: Expected,
  circumstances: Circumstances,
): Agreement {
  const { type, vector, shape, isOpaque, placeOf } = array;
  const { read, output, origin, verb } = expected;
  const { blank, signedLength } = circumstances;
  const tolerance = new Tolerance(array, expected, circumstances);
  const total = vector.width === 3 ? (product(shape) / 4) * 3 : product(shape);
  const poison = isReal(type) || array.fill || blank !== POISON ? undefined : poisonOf(type);
  const lanes = array.lanes ?? lanesOf(vector);
  const mismatches = new Mismatches(name, total, { shape, lanes, expected: read, poison, verb, placeOf });
  let [unwritten, missing] = [0, 0];
  device.scan(name, (chunk, first) => {
    const actualAt = readerOf(type, chunk);
    for (let at = 0; at < chunk.length; at++) {
      const index = first + at;
      if (vector.width === 3 && index % 4 === 3) continue;
      if (output?.unwritten?.[index] && areAlikeWhereWritten(output.data, index, chunk, at, blank)) {
        unwritten++;
        continue;
      }
      const actual = actualAt(at);
      const wanted = read(index);
      if (actual >= wanted && actual <= wanted) continue;
      const difference = Math.abs(Number(actual) - Number(wanted));
      if (tolerance.admits(index, Number(wanted), difference)) continue;
      if (type === 'float' && actual === Math.fround(Number(wanted))) continue;
      // A struct's integers look like NaN when they are small and negative.
      if ((isOpaque || expected.mayBeInteger) && output) {
        if (!areAlikeWhereWritten(output.data, index, chunk, at, POISON)) mismatches.add(index, wanted, actual);
      } else if (Number.isNaN(wanted) && Number.isNaN(actual) && !output?.unwritten?.[index]) missing++;
      // The negative inputs that Weir adds may have no valid result, as in sqrt, and the kernel need not handle that.
      else if (!(signedLength && Number.isNaN(wanted))) {
        tolerance.countRefused(difference);
        mismatches.add(index, wanted, actual);
      }
    }
  });
  mismatches.throwIfAny(tolerance.explanation(name));
  if (unwritten === total && !isOpaque && !placeOf) throw nothingWrote(name, origin);

  const warnings = tolerance.warnings(name, total);
  if (missing === total) warnings.push(`Every value of ${name} is NaN, as in ${origin}, which proves little.`);
  return { error: tolerance.error, unwritten, total, warnings };
}
