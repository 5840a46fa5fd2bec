import { cached } from '../model/lists.ts';
import { unboxed } from '../model/numbers.ts';
import { portable } from '../system/portable.ts';
import type { ElementArray } from './elements.ts';
import { valuesFrom, writeRepeated, type Fill } from './fill.ts';

/** Mixes a counter into 32 random bits. */
export function hash32(counter: number, seed: number): number {
  let bits = (counter + Math.imul(seed, 0x9e3779b9)) | 0;
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return bits ^ (bits >>> 16);
}

/** Between 0 and 1, and never either, so that its logarithm is finite. */
export const uniformAt = (counter: number, seed: number): number => ((hash32(counter, seed) >>> 0) + 0.5) / 2 ** 32;

/** Not a power of two, so that a double's whole mantissa is in use. */
const HALF_OVER_RANGE = 0.5 / 2147483659;
const HALVES = Float64Array.of(0.5, -0.5);

const noise = portable('noise', (seed: number, size: number): Fill['write'] => (chunk, first) => {
  const [start, step, scale] = [first | 0, unboxed(HALF_OVER_RANGE), unboxed(size)];
  for (let i = 0; i < chunk.length; i++) {
    const bits = hash32((start + i) | 0, seed);
    chunk[i] = (bits * step + HALVES[bits >>> 31]) * scale;
  }
});

/** Random signs, and sizes from 0.5 to 1 times `scale`. It never repeats, so its spectrum is flat. */
export function signedNoise(seed: number, scale = 1): Fill {
  return { key: `signed noise ${seed} ${scale}`, write: noise(seed, scale) };
}

/** Primes, so that no stride or page lines up with a repeat and neighbouring seeds never repeat together. */
const PERIODS = [262139, 262133, 262127, 262121];

const tables = new Map<string, ElementArray>();

/** One period of `signedRandom`. */
export function randomTable(seed: number, isDouble: boolean): ElementArray {
  const length = PERIODS[seed % PERIODS.length];
  return cached(tables, `${seed} ${isDouble}`, () =>
    valuesFrom(signedNoise(seed), isDouble ? 'double' : 'float', length),
  );
}

const repeatedTable = portable('repeated table', (seed: number): Fill['write'] => (chunk, first) => {
  writeRepeated(randomTable(seed, chunk instanceof Float64Array), chunk, first);
});

/**
 * Random signs, and sizes from 0.5 to 1. No term is small enough to go missing unseen, and sums stay
 * small, which keeps a reduction's tolerance tight. A long table repeats, so that gigabytes fill at
 * the speed of a copy and any piece can be made again on its own.
 */
export function signedRandom(seed: number): Fill {
  return { key: `signed random ${seed}`, write: repeatedTable(seed) };
}
