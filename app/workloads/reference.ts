import { ELEMENT_ARRAYS, type ElementArray, type Real } from '../arrays/elements.ts';
import type { Fill } from '../arrays/fill.ts';
import { Mismatches } from '../arrays/mismatch/mismatches.ts';
import { WrongResult } from '../model/errors.ts';
import { cached } from '../model/lists.ts';
import type { DeviceArrays } from '../plan/workload.ts';

/** A fill in float64, rounded first as the device's copy is. */
export function hostCopy(fill: Fill, type: Real, length: number): Float64Array {
  const copy = new Float64Array(length);
  const chunk = new ELEMENT_ARRAYS[type](Math.min(length, 2 ** 16));
  for (let first = 0; first < length; first += chunk.length) {
    const piece = chunk.subarray(0, length - first);
    fill.write(piece, first);
    copy.set(piece, first);
  }
  return copy;
}

const newest = new Map<string, Float64Array>();

/** Variants of one problem are checked one after another, so the newest reference is worth keeping. */
export function sharedReference(problem: unknown, compute: () => Float64Array): Float64Array {
  return cached(newest, JSON.stringify(problem), compute, 1);
}

/** A single value's error may be this many times the RMS tolerance. */
const OUTLIER_FACTOR = 8;

function sumOfSquares(values: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < values.length; i++) sum += values[i] * values[i];
  return sum;
}

function squaredErrors(
  actual: ElementArray,
  expected: Float64Array,
  first: number,
  limit: number,
  mismatches: Mismatches,
): number {
  let sum = 0;
  for (let i = 0; i < actual.length; i++) {
    const error = actual[i] - expected[first + i];
    sum += error * error;
    if (!(Math.abs(error) <= limit)) mismatches.add(first + i, expected[first + i], actual[i]);
  }
  return sum;
}

/** Checks an array as a whole and value by value, both relative to its RMS size. Gives the RMS error. */
export function checkAgainst(arrays: DeviceArrays, name: string, expected: Float64Array, tolerance: number): number {
  const squares = sumOfSquares(expected);
  const limit = OUTLIER_FACTOR * tolerance * Math.sqrt(squares / expected.length);
  const mismatches = new Mismatches(name, expected.length);
  let errors = 0;
  arrays.scan(name, (chunk, first) => (errors += squaredErrors(chunk, expected, first, limit, mismatches)));
  mismatches.throwIfAny();
  const error = Math.sqrt(errors / squares);
  if (error <= tolerance) return error;
  throw new WrongResult(
    `The RMS error of ${name} is ${error.toExponential(1)}; at most ${tolerance.toExponential(1)} is allowed.`,
  );
}
