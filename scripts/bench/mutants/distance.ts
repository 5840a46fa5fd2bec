// Whether a mutant changed the output. Nothing here knows of a check or its tolerance.
import { bytesOf, type ElementType } from '../../../app/arrays/elements.ts';
import type { ExactNpyArray } from '../../../app/arrays/files/npy.ts';
import { readerOf } from '../../../app/arrays/numbers.ts';

export type Outputs = Map<string, Pick<ExactNpyArray, 'type' | 'data'>>;

/** In order of size. */
const EFFECTS = ['same', 'rounding', 'noise', 'changed'] as const;
export type Effect = (typeof EFFECTS)[number];

/** The last four bits: what another order of the same sums gives. */
const ROUNDINGS = 16;
const UNIT_ROUNDOFF: Partial<Record<ElementType, number>> = { half: 2 ** -11, float: 2 ** -24, double: 2 ** -53 };

/** A right program is seldom this much further from the original than the furthest of its own repeats. */
const NOISE_FACTOR = 2;

export interface Distance {
  name: string;
  /** Values that differ, and all values. */
  count: number;
  length: number;
  /** The largest move, over the value's own size or the array's RMS size, whichever is larger. */
  largest: number;
  /** The RMS move over the RMS size. */
  rms: number;
  isRounding: boolean;
}

/** For each array whose bits differ. */
export function distancesOf(original: Outputs, other: Outputs): Distance[] {
  return [...original].flatMap(([name, { type, data }]) => {
    const moved = other.get(name)?.data;
    const { length } = data;
    if (moved?.length !== length)
      return { name, count: length, length, largest: Infinity, rms: Infinity, isRounding: false };
    if (Buffer.compare(bytesOf(data), bytesOf(moved)) === 0) return [];
    const [before, after] = [readerOf(type, data), readerOf(type, moved)];
    const sizes = Float64Array.from({ length }, (_, at) => Math.abs(Number(before(at))) || 0);
    const typical = Math.sqrt(sizes.reduce((sum, size) => sum + (size < Infinity ? size * size : 0), 0) / length);
    let [count, largest, squares] = [0, 0, 0];
    for (let at = 0; at < length; at++) {
      if (before(at) === after(at) || Object.is(before(at), after(at))) continue;
      const gap = Math.abs(Number(after(at)) - Number(before(at)));
      const move = Number.isFinite(gap) ? gap : Infinity;
      count++;
      squares += move * move;
      largest = Math.max(largest, move === Infinity ? move : move / Math.max(sizes[at], typical));
    }
    const unit = UNIT_ROUNDOFF[type];
    const isRounding = unit !== undefined && largest <= ROUNDINGS * unit;
    return { name, count, length, largest, rms: Math.sqrt(squares / length) / typical, isRounding };
  });
}

/** `noise` holds the distances of the original's own repeats, so it is empty where the original is reproducible. */
export function effectOf(distances: Distance[], noise: Distance[]): Effect {
  const effects = distances.map(({ name, rms, isRounding }): Effect => {
    if (isRounding) return 'rounding';
    return noise.some((own) => own.name === name && rms <= NOISE_FACTOR * own.rms) ? 'noise' : 'changed';
  });
  return EFFECTS.findLast((effect) => effects.includes(effect)) ?? 'same';
}
