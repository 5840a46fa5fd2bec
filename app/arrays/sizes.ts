// The default tolerance. A value that cancels to nearly zero carries the rounding of its terms, so `atol` follows the
// size of ordinary values.
import { median } from '../analysis/statistics/statistics.ts';
import { LEAST_NORMAL, type ElementType } from './elements.ts';
import type { Reader } from './numbers.ts';
import { hash32 } from './random.ts';

export const DEFAULT_RTOL = {
  fp8_e5m2: 2 ** -2,
  fp8_e4m3: 2 ** -3,
  bfloat16: 3e-2,
  half: 1e-2,
  float: 1e-4,
  double: 1e-10,
};

/** fp8's rtol is one step of the format, which a right result may be off by. 0 for the other types. */
export function coarseStep(type: ElementType): number {
  return type === 'fp8_e4m3' || type === 'fp8_e5m2' ? DEFAULT_RTOL[type] : 0;
}

/** A step of fp8, taken of a typical value, would pass nearly any small one. */
export function defaultAtol(type: ElementType, rtol: number, typical: number): number {
  if (type !== 'fp8_e4m3' && type !== 'fp8_e5m2') return rtol * typical;
  return Math.max(Math.min(rtol, DEFAULT_RTOL.half) * typical, rtol * LEAST_NORMAL[type]);
}

const SAMPLES = 2048;

/** A value that makes up this much of an array is a mask, a sentinel or a border, and was not computed. */
const REPEATED_SHARE = 0.02;
/** Where more values than this repeat so often, they are the data, as in a wave or a table of levels. */
const MAX_MASKS = 3;
/** This far below the others, a value is a double's rounding of zero, as sin(pi) is. */
export const ROUNDED_ZERO = 2 ** -40;

/** So are values that stand this many times above all the rest, and above the inputs. */
const GAP = 100;

/** The finite sizes, in order, of a sample. Its places are random, since a stride may keep step with a mask. */
export function sampledSizes(read: Reader, length: number): number[] {
  const placeOf = (draw: number): number =>
    length <= SAMPLES ? draw : Math.floor(((hash32(draw, 1) >>> 0) / 2 ** 32) * length);
  return Array.from({ length: Math.min(length, SAMPLES) }, (_, draw) => Math.abs(Number(read(placeOf(draw)))))
    .filter(Number.isFinite)
    .sort((a, b) => a - b);
}

/** The size of the ordinary ones among `sizes`. `inputSize` tells masks above small values from values above rounding. */
export function typicalSize(sizes: number[], inputSize: number): number {
  const limit = Math.max(2, REPEATED_SHARE * sizes.length);
  const groups = [...Map.groupBy(sizes, Math.fround).values()].filter(([size]) => size > 0);
  const repeated = groups.filter(({ length }) => length >= limit);
  const zero = ROUNDED_ZERO * Math.min(repeated.at(-1)?.[0] ?? 0, inputSize);
  const counted = groups.filter(([size]) => size > zero);
  const ordinary = counted.filter(({ length }) => length < limit || repeated.length > MAX_MASKS).flat();
  if (ordinary.length === 0) return Math.min(counted.at(0)?.[0] ?? 0, inputSize);

  const gap = sizes.findIndex((size, at) => at > 0 && size > GAP * Math.max(sizes[at - 1], inputSize));
  if (gap < 0) return median(ordinary);
  const below = ordinary.filter((size) => size < sizes[gap]);
  return Math.min(median(ordinary), Math.max(below.length > 0 ? median(below) : 0, inputSize));
}

/** Of the finite values. */
export function largestSize(read: Reader, length: number): number {
  let largest = 0;
  for (let at = 0; at < length; at++) {
    const size = Math.abs(Number(read(at)));
    if (size > largest && size < Infinity) largest = size;
  }
  return largest;
}
