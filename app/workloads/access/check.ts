import { UNIT_ROUNDOFF } from '../elements.ts';
import { Mismatches } from '../mismatches.ts';
import { signedNoise, signedNoiseAt } from '../random.ts';
import type { Checked, DeviceArrays, Fill } from '../workload.ts';
import type { Domain } from './domain.ts';
import { TYPES, type AccessParams } from './info.ts';
import { shuffle, storageOf, termsOf } from './patterns.ts';

const SEED = 1;
const BLOCK = 4096;

/** It never repeats, so an element from the wrong place does not pass for the right one. */
export const INPUT: Fill = signedNoise(SEED);

function countFrom(first: number, indices: Int32Array): void {
  for (let at = 0; at < indices.length; at++) indices[at] = first + at;
}

export function indexFill({ order }: AccessParams, domain: Domain): Fill {
  return {
    key: `${order} indices`,
    write(chunk, first) {
      countFrom(first, chunk as Int32Array);
      if (order === 'shuffled') shuffle(domain)(chunk as Int32Array);
    },
  };
}

function addTerm(sums: Float64Array, places: Int32Array, weight: number, lanes: number, isFloat: boolean): void {
  const [shift, mask] = [Math.log2(lanes) | 0, lanes - 1];
  for (let at = 0; at < sums.length; at++) {
    const value = signedNoiseAt((places[at >> shift] << shift) + (at & mask), SEED);
    sums[at] += weight * (isFloat ? Math.fround(value) : value);
  }
}

/** Every element, against inputs made again on the host. A pattern that only moves data must be exact. */
export function checkAccess(arrays: DeviceArrays, params: AccessParams, domain: Domain): Checked {
  const { real, lanes } = TYPES[params.type];
  const terms = termsOf(params, domain);
  const { toPlace, toIndex } = storageOf(params, domain);
  // No input is larger than 1, so this bounds every partial sum.
  const scale = terms.reduce((sum, { weight }) => sum + weight, 0);
  const tolerance = 2 * (terms.length - 1) * (UNIT_ROUNDOFF[real] + UNIT_ROUNDOFF.double) * scale;
  const mismatches = new Mismatches('c', params.n);
  const [sumBlock, placeBlock] = [new Float64Array(BLOCK), new Int32Array(BLOCK)];
  let worst = 0;
  arrays.scan('c', (chunk, first) => {
    let worstHere = 0;
    for (let from = 0; from < chunk.length; from += BLOCK) {
      const expected = sumBlock.subarray(0, Math.min(BLOCK, chunk.length - from)).fill(0);
      const places = placeBlock.subarray(0, expected.length / lanes);
      for (const { weight, move } of terms) {
        countFrom((first + from) / lanes, places);
        for (const step of [toIndex, move, toPlace]) step(places);
        addTerm(expected, places, weight, lanes, real === 'float');
      }
      for (let at = 0; at < expected.length; at++) {
        const error = Math.abs(chunk[from + at] - expected[at]);
        if (!(error <= tolerance)) mismatches.add(first + from + at, expected[at], chunk[from + at]);
        else if (error > worstHere) worstHere = error;
      }
    }
    worst = Math.max(worst, worstHere);
  });
  mismatches.throwIfAny();
  return { metrics: { maxError: worst / scale } };
}
