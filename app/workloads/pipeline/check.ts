import { Mismatches } from '../../arrays/mismatch/mismatches.ts';
import type { Checked, DeviceArrays } from '../../plan/workload.ts';
import type { PipelineParams } from './info.ts';

/**
 * A table is its iteration's odd factor times a fixed pattern, so a work-item's total is its sum over the pattern
 * times one weighted sum of the factors. Each factor has a weight of its own: a late, early or missing table shows.
 */
export function checkTotals(
  arrays: DeviceArrays,
  { iterations, pattern, entries, items, reads }: PipelineParams,
): Checked {
  let factors = 0;
  for (let iteration = 0; iteration < iterations; iteration++)
    factors = (Math.imul(factors, 0x01000193) + 2 * iteration + 1) | 0;

  const mismatches = new Mismatches('totals', items);
  arrays.scan('totals', (chunk, first) => {
    for (let at = 0; at < chunk.length; at++) {
      const item = first + at;
      const start = pattern === 'scattered' ? item * 97 : 0;
      let sum = 0;
      for (let read = 0; read < reads; read++) {
        const entry = (start + read * 61) & (entries - 1);
        sum = (sum + Math.imul(Math.imul(entry, 0x9e3779b2) + 0x85ebca6b, item + read)) | 0;
      }
      const expected = Math.imul(sum, factors) >>> 0;
      if (chunk[at] !== expected) mismatches.add(item, expected, chunk[at]);
    }
  });
  mismatches.throwIfAny('Some iteration read a wrong or stale table.');
  return { metrics: {} };
}
