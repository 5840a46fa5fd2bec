import type { Fill } from './workload.ts';

/** Mixes a counter into 32 random bits, so that any piece of an array can be made again on its own. */
export function hash32(counter: number, seed: number): number {
  let bits = (counter + Math.imul(seed, 0x9e3779b9)) | 0;
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return bits ^ (bits >>> 16);
}

/** Not a power of two, so that a double's whole mantissa is in use. */
const HALF_OVER_RANGE = 0.5 / 2147483659;

/**
 * Random signs, and sizes from 0.5 to 1. No term is small enough to go missing unseen,
 * and sums stay small, which keeps a reduction's tolerance tight.
 */
export function signedRandom(seed: number): Fill {
  return {
    key: `signed random ${seed}`,
    write(chunk, first) {
      for (let i = 0; i < chunk.length; i++) {
        const bits = hash32(first + i, seed);
        chunk[i] = bits * HALF_OVER_RANGE + ((bits >> 31) | 1) * 0.5;
      }
    },
  };
}
