import { ELEMENT_ARRAYS, UNIT_ROUNDOFF, type ElementArray, type Real } from '../../arrays/elements.ts';
import { Mismatches } from '../../arrays/mismatch/mismatches.ts';
import { signedRandom } from '../../arrays/random.ts';
import { WrongResult } from '../../model/errors.ts';
import type { Checked, DeviceArrays } from '../../plan/workload.ts';
import type { Operation } from './operations.ts';

export const INPUTS = { a: signedRandom(1), b: signedRandom(2) };

const BLOCK = 8192;

/** Makes the inputs again, in blocks that stay in cache. The device's copy is never the reference. */
function scanInputs(
  type: Real,
  from: number,
  to: number,
  visit: (a: ElementArray, b: ElementArray, at: number) => void,
): void {
  const blocks = [new ELEMENT_ARRAYS[type](BLOCK), new ELEMENT_ARRAYS[type](BLOCK)];
  for (let at = from; at < to; at += BLOCK) {
    const [a, b] = blocks.map((block) => block.subarray(0, Math.min(BLOCK, to - at)));
    INPUTS.a.write(a, at);
    INPUTS.b.write(b, at);
    visit(a, b, at);
  }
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
function worstError(actual: ElementArray, a: ElementArray, b: ElementArray, weightA: number, weightB: number): number {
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

export function checkMap(arrays: DeviceArrays, { operation, type, n, s, output }: MapProblem): Checked {
  const [weightA, weightB] = operation.weights(s);
  // One rounding for each operation in the kernel, and as many in the reference.
  const tolerance = operation.flops * (UNIT_ROUNDOFF[type] + UNIT_ROUNDOFF.double);
  const mismatches = new Mismatches(output, n);
  let maxError = 0;
  arrays.scan(output, (chunk, first) =>
    scanInputs(type, first, first + chunk.length, (a, b, at) => {
      const actual = chunk.subarray(at - first, at - first + a.length);
      const worst = worstError(actual, a, b, weightA, weightB);
      maxError = Math.max(maxError, worst);
      if (worst <= tolerance) return;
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
  let sum = totals[0];
  let lost = totals[1];
  let squares = totals[2];
  for (let i = 0; i < a.length; i++) {
    const term = a[i] * b[i];
    const next = sum + term;
    const taken = next - sum;
    lost += sum - (next - taken) + (term - taken);
    sum = next;
    squares += term * term;
  }
  totals.set([sum, lost, squares]);
}

/**
 * With random signs a partial sum is about as large as the 2-norm of its terms, so roundings along
 * chains of at most `depth` additions leave an error whose deviation is under u·√(depth/3)·‖terms‖.
 * The tolerance is ten deviations, which at the default sizes is less than any one term.
 */
export function checkDot(arrays: DeviceArrays, { type, n, depth }: { type: Real; n: number; depth: number }): Checked {
  const totals = new Float64Array(3);
  scanInputs(type, 0, n, (a, b) => addProducts(totals, a, b));
  const [sum, lost, squares] = totals;
  const expected = sum + lost;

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
