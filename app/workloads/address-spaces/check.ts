import { UNIT_ROUNDOFF } from '../../arrays/elements.ts';
import { valuesFrom } from '../../arrays/fill.ts';
import { Mismatches } from '../../arrays/mismatch/mismatches.ts';
import { signedRandom } from '../../arrays/random.ts';
import type { Checked, DeviceArrays } from '../../plan/workload.ts';

export const INPUTS = { table: signedRandom(1), x: signedRandom(2) };

export interface Problem {
  n: number;
  length: number;
  rows: number;
}

/** Sums the coefficients first and evaluates once, so that the check does not repeat the kernel's method. */
export function checkPolynomials(arrays: DeviceArrays, { n, length, rows }: Problem): Checked {
  const table = valuesFrom(INPUTS.table, 'float', length * rows);
  const [sums, sizes] = [new Float64Array(length), new Float64Array(length)];
  table.forEach((coefficient, at) => {
    sums[at % length] += coefficient;
    sizes[at % length] += Math.abs(coefficient);
  });
  // Horner's rule rounds twice for each coefficient, and the total once for each row.
  const tolerance = (2 * length + rows) * UNIT_ROUNDOFF.float;
  const mismatches = new Mismatches('y', n);
  let maxError = 0;
  arrays.scan('y', (chunk, first) => {
    const points = new Float32Array(chunk.length);
    INPUTS.x.write(points, first);
    for (let i = 0; i < chunk.length; i++) {
      const x = points[i];
      let expected = 0;
      let size = 0;
      for (let k = 0; k < length; k++) {
        expected = expected * x + sums[k];
        size = size * Math.abs(x) + sizes[k];
      }
      const error = Math.abs(chunk[i] - expected) / size;
      if (!(error <= tolerance)) mismatches.add(first + i, expected, chunk[i]);
      else if (error > maxError) maxError = error;
    }
  });
  mismatches.throwIfAny();
  return { metrics: { maxError } };
}
