import { ELEMENT_ARRAYS, UNIT_ROUNDOFF, type ElementArray, type Real } from '../elements.ts';
import { Mismatches } from '../mismatches.ts';
import { signedRandom } from '../random.ts';
import { WrongResult, type Checked, type DeviceArrays } from '../workload.ts';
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

/** Errors are relative to the terms' sizes, since a sum may cancel. */
export function checkMap(arrays: DeviceArrays, { operation, type, n, s, output }: MapProblem): Checked {
  const [weightA, weightB] = operation.weights(s);
  // One rounding for each operation in the kernel, and as many in the reference.
  const tolerance = operation.flops * (UNIT_ROUNDOFF[type] + UNIT_ROUNDOFF.double);
  const mismatches = new Mismatches(output, n);
  let maxError = 0;
  arrays.scan(output, (actual, first) =>
    scanInputs(type, first, first + actual.length, (a, b, at) => {
      let worst = 0;
      for (let i = 0, j = at - first; i < a.length; i++, j++) {
        const termA = weightA * a[i];
        const termB = weightB * b[i];
        const error = Math.abs(actual[j] - (termA + termB)) / (Math.abs(termA) + Math.abs(termB));
        if (!(error <= tolerance)) mismatches.add(at + i, termA + termB, actual[j]);
        if (error > worst) worst = error;
      }
      maxError = Math.max(maxError, worst);
    }),
  );
  mismatches.throwIfAny();
  return { metrics: { maxError } };
}

/**
 * With random signs a partial sum is about as large as the 2-norm of its terms, so roundings along
 * chains of at most `depth` additions leave an error whose deviation is under u·√(depth/3)·‖terms‖.
 * The tolerance is ten deviations, which at the default sizes is less than any one term.
 */
export function checkDot(arrays: DeviceArrays, { type, n, depth }: { type: Real; n: number; depth: number }): Checked {
  let [expected, compensation, squares] = [0, 0, 0];
  scanInputs(type, 0, n, (a, b) => {
    let [sum, lost, blockSquares] = [expected, compensation, 0];
    for (let i = 0; i < a.length; i++) {
      // An error-free sum, so that the reference is finer than a double kernel.
      const term = a[i] * b[i];
      const next = sum + term;
      const taken = next - sum;
      lost += sum - (next - taken) + (term - taken);
      sum = next;
      blockSquares += term * term;
    }
    [expected, compensation] = [sum, lost];
    squares += blockSquares;
  });
  expected += compensation;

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
