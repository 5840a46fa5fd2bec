import { UNIT_ROUNDOFF, type ElementArray, type Real } from '../../arrays/elements.ts';
import { Mismatches } from '../../arrays/mismatch/mismatches.ts';
import { overPieces, PIECE, pieceOf, type Visit } from '../../arrays/pieces.ts';
import { signedRandom } from '../../arrays/random.ts';
import { WrongResult } from '../../model/errors.ts';
import { sum } from '../../model/lists.ts';
import { unboxed } from '../../model/numbers.ts';
import type { Checked, DeviceArrays } from '../../plan/workload.ts';
import { portable } from '../../system/portable.ts';
import { inParallel } from '../../system/threads.ts';
import type { Operation } from './operations.ts';

export const INPUTS = { a: signedRandom(1), b: signedRandom(2) };

const scratch = { float: [0, 1].map(() => new Float32Array(PIECE)), double: [0, 1].map(() => new Float64Array(PIECE)) };

/** Makes a piece of both inputs again. The device's copy is never the reference. */
function inputsAt(type: Real, first: number, length: number): ElementArray[] {
  const [a, b] = scratch[type].map((block) => block.subarray(0, length));
  INPUTS.a.write(a, first);
  INPUTS.b.write(b, first);
  return [a, b];
}

export interface MapProblem {
  operation: Operation;
  type: Real;
  n: number;
  s: number;
  output: string;
}

/** Relative to the terms' sizes, since their sum may cancel. */
function errorOf(actual: number, termA: number, termB: number): number {
  return Math.abs(actual - (termA + termB)) / (Math.abs(termA) + Math.abs(termB));
}

/** The hot loop: it divides only for a new worst error. Returns NaN if any value is NaN. */
function worstError(actual: ElementArray, a: ElementArray, b: ElementArray, ofA: number, ofB: number): number {
  const [weightA, weightB] = [unboxed(ofA), unboxed(ofB)];
  let worst = 0;
  for (let i = 0; i < actual.length; i++) {
    const termA = weightA * a[i];
    const termB = weightB * b[i];
    if (Math.abs(actual[i] - (termA + termB)) <= worst * (Math.abs(termA) + Math.abs(termB))) continue;
    worst = errorOf(actual[i], termA, termB);
    if (Number.isNaN(worst)) break;
  }
  return worst;
}

const worstErrors = portable(
  'stream errors',
  (type: Real, weightA: number, weightB: number): Visit<number> =>
    (actual, first) => {
      const [a, b] = inputsAt(type, first, actual.length);
      return worstError(actual, a, b, weightA, weightB);
    },
);

export function checkMap(arrays: DeviceArrays, { operation, type, n, s, output }: MapProblem): Checked {
  const [weightA, weightB] = operation.weights(s);
  // One rounding for each operation in the kernel, and as many in the reference.
  const tolerance = operation.flops * (UNIT_ROUNDOFF[type] + UNIT_ROUNDOFF.double);
  const mismatches = new Mismatches(output, n);
  let maxError = 0;
  arrays.scan(output, (chunk, first) =>
    overPieces(chunk, first, worstErrors(type, weightA, weightB)).forEach((worst, piece) => {
      maxError = Math.max(maxError, worst);
      if (worst <= tolerance) return;
      const [actual, at] = [pieceOf(chunk, piece), first + piece * PIECE];
      const [a, b] = inputsAt(type, at, actual.length);
      for (let i = 0; i < actual.length; i++) {
        if (!(errorOf(actual[i], weightA * a[i], weightB * b[i]) <= tolerance)) {
          mismatches.add(at + i, weightA * a[i] + weightB * b[i], actual[i]);
        }
      }
    }),
  );
  mismatches.throwIfAny();
  return { metrics: { maxError } };
}

/** A compensated sum, more precise than a double kernel's. `totals` is the sum, its lost part and the squares. */
function addProducts(totals: Float64Array, a: ElementArray, b: ElementArray): void {
  let total = totals[0];
  let lost = totals[1];
  let squares = totals[2];
  for (let i = 0; i < a.length; i++) {
    const term = a[i] * b[i];
    const next = total + term;
    const taken = next - total;
    lost += total - (next - taken) + (term - taken);
    total = next;
    squares += term * term;
  }
  totals.set([total, lost, squares]);
}

const pieceTotals = portable('stream dot', (type: Real, n: number) => (piece: number) => {
  const [a, b] = inputsAt(type, piece * PIECE, Math.min(PIECE, n - piece * PIECE));
  const totals = new Float64Array(3);
  addProducts(totals, a, b);
  return [...totals];
});

/**
 * With random signs a partial sum is about as large as the 2-norm of its terms, so roundings along
 * chains of at most `depth` additions leave an error whose deviation is under u·√(depth/3)·‖terms‖.
 * The tolerance is ten deviations, which at the default sizes is less than any one term.
 */
export function checkDot(arrays: DeviceArrays, { type, n, depth }: { type: Real; n: number; depth: number }): Checked {
  const pieces = inParallel(pieceTotals(type, n), Math.ceil(n / PIECE));
  const parts = Float64Array.from(pieces.flatMap(([total, lost]) => [total, lost]));
  const totals = new Float64Array(3);
  addProducts(totals, parts, new Float64Array(parts.length).fill(1));
  const [expected, squares] = [totals[0] + totals[1], sum(pieces, (piece) => piece[2])];

  let actual = NaN;
  arrays.scan('sum', (chunk) => (actual = chunk[0]));
  const norm = Math.sqrt(squares);
  const tolerance = 10 * UNIT_ROUNDOFF[type] * Math.sqrt((depth + 2) / 3) * norm;
  const error = Math.abs(actual - expected);
  if (!(error <= tolerance)) {
    throw new WrongResult(`The sum is ${actual}; expected ${expected} within ${tolerance.toPrecision(2)}.`);
  }
  return { metrics: { maxError: error / norm } };
}
