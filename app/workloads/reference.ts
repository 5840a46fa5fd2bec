import type { Real } from '../arrays/elements.ts';
import type { Fill } from '../arrays/fill.ts';
import { numbersOfFill } from '../arrays/formula-blocks.ts';
import { Mismatches } from '../arrays/mismatch/mismatches.ts';
import { overPieces, PIECE, pieceOf, sharedArray, stageOfPieces, type Visit } from '../arrays/pieces.ts';
import { WrongResult } from '../model/errors.ts';
import { cached, sum } from '../model/lists.ts';
import type { DeviceArrays } from '../plan/workload.ts';
import { portable } from '../system/portable.ts';
import { inStages, type Stage } from '../system/stages.ts';
import { alongside } from '../system/threads.ts';

/** Values in float64, once the stages have run. */
export interface Computation {
  values: Float64Array;
  stages: Stage[];
}

/** A fill, rounded first as the device's copy is. */
export function hostCopy(fill: Fill, type: Real, length: number): Computation {
  const values = sharedArray('double', length);
  return { values, stages: [stageOfPieces(values, numbersOfFill(fill, type, length).write as Visit<void>)] };
}

/** The main thread does `meanwhile` as the others begin. */
export function computed({ values, stages }: Computation, meanwhile = (): void => undefined): Float64Array {
  alongside(meanwhile, () => inStages(stages));
  return values;
}

const newest = new Map<string, Float64Array>();

/** Variants of one problem are checked one after another, so the newest reference is worth keeping. */
export function sharedReference(problem: unknown, make: () => Computation, meanwhile?: () => void): Float64Array {
  return cached(newest, JSON.stringify(problem), () => computed(make(), meanwhile), 1);
}

/** A single value's error may be this many times the RMS tolerance. */
const OUTLIER_FACTOR = 8;

const sumsOfSquares = portable('sums of squares', (): Visit<number> => (values) => {
  let squares = 0;
  for (let i = 0; i < values.length; i++) squares += values[i] * values[i];
  return squares;
});

/** NaN for a piece with a value that is off by more than `limit`. */
const squaredErrors = portable(
  'squared errors',
  (expected: Float64Array, limit: number): Visit<number> =>
    (actual, first) => {
      let squares = 0;
      for (let i = 0; i < actual.length; i++) {
        const error = actual[i] - expected[first + i];
        if (!(Math.abs(error) <= limit)) return NaN;
        squares += error * error;
      }
      return squares;
    },
);

/** Checks an array as a whole and value by value, both relative to its RMS size. Gives the RMS error. */
export function checkAgainst(arrays: DeviceArrays, name: string, expected: Float64Array, tolerance: number): number {
  const squares = sum(overPieces(expected, 0, sumsOfSquares()));
  const limit = OUTLIER_FACTOR * tolerance * Math.sqrt(squares / expected.length);
  const mismatches = new Mismatches(name, expected.length);
  let errors = 0;
  arrays.scan(name, (chunk, first) =>
    overPieces(chunk, first, squaredErrors(expected, limit)).forEach((found, piece) => {
      errors += found;
      if (!Number.isNaN(found)) return;
      pieceOf(chunk, piece).forEach((actual, at) => {
        const index = first + piece * PIECE + at;
        if (!(Math.abs(actual - expected[index]) <= limit)) mismatches.add(index, expected[index], actual);
      });
    }),
  );
  mismatches.throwIfAny();
  const error = Math.sqrt(errors / squares);
  if (error <= tolerance) return error;
  throw new WrongResult(
    `The RMS error of ${name} is ${error.toExponential(1)}; at most ${tolerance.toExponential(1)} is allowed.`,
  );
}
