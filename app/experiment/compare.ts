import { bytesOf, elementBytes, product, type ElementArray, type ElementType } from '../workloads/elements.ts';
import { Mismatches } from '../workloads/mismatches.ts';
import { isReal, readerOf, type Reader } from '../workloads/numbers.ts';
import type { DeviceArrays } from '../workloads/workload.ts';
import type { TypedArray } from './arrays.ts';

export interface Expected {
  read: Reader;
  /** Such as "blurred.npy". */
  origin: string;
  advice?: string;
  rtol?: number;
  atol?: number;
  /** Where the values are another kernel's output. */
  output?: { type: ElementType; data: ElementArray };
}

export const DEFAULT_RTOL = { half: 1e-2, float: 1e-4, double: 1e-10 };
const SIZE_SAMPLES = 1001;

const defaultRtol = (type: ElementType): number => (isReal(type) ? DEFAULT_RTOL[type] : 0);

/** The median size, which a few huge values cannot inflate. */
function typicalSize(read: Reader, length: number): number {
  const count = Math.min(length, SIZE_SAMPLES);
  const sizes = Array.from({ length: count }, (_, at) => Math.abs(Number(read(Math.floor((at * length) / count)))));
  return sizes.filter(Number.isFinite).sort((a, b) => a - b)[(count - 1) >> 1] ?? 0;
}

/** Below this, a struct's word is taken for an integer, which must match exactly. */
const LEAST_LIKELY_FLOAT = 1e-20;

function haveSameBits(a: ElementArray, i: number, b: ElementArray, j: number): boolean {
  return Buffer.compare(bytesOf(a.subarray(i, i + 1)), bytesOf(b.subarray(j, j + 1))) === 0;
}

function isPoison(data: ElementArray, index: number): boolean {
  return bytesOf(data.subarray(index, index + 1)).every((byte) => byte === 0xff);
}

interface Agreement {
  /** The largest relative one. */
  error: number;
  /** Values that neither kernel wrote. */
  unwritten: number;
  /** Values that are far off for their own size, and passed only by the default `atol`. */
  excused: number;
  total: number;
}

/** Throws `WrongResult`. */
export function compareArray(device: DeviceArrays, name: string, array: TypedArray, expected: Expected): Agreement {
  const { type, vector, shape, fill, isOpaque } = array;
  const { read, output } = expected;
  const length = product(shape);
  const rtol = expected.rtol ?? Math.max(defaultRtol(type), defaultRtol(output?.type ?? type));
  // A value that cancels to nearly zero carries the rounding of its terms, which are of the typical size.
  const typical = rtol > 0 || expected.atol ? typicalSize(read, length) : 0;
  const atol = expected.atol ?? (isOpaque ? 0 : rtol * typical);
  const isExact = !isReal(type) && rtol === 0 && atol === 0;
  const total = vector.width === 3 ? (length / 4) * 3 : length;
  const mismatches = new Mismatches(name, total);
  let [error, unwritten, excused] = [0, 0, 0];
  // An integer's poison is also an honest -1, so it tells only when there is nothing else.
  let isAllPoison = output !== undefined && !fill;
  device.scan(name, (chunk, first) => {
    const actualAt = readerOf(type, chunk);
    for (let at = 0; at < chunk.length; at++) {
      const index = first + at;
      if (vector.width === 3 && index % 4 === 3) continue;
      isAllPoison &&= isPoison(chunk, at);
      const actual = actualAt(at);
      const wanted = read(index);
      if (actual >= wanted && actual <= wanted) continue;
      const size = Math.abs(Number(wanted));
      const difference = Math.abs(Number(actual) - Number(wanted));
      const hasTolerance = !isExact && !(isOpaque && size < LEAST_LIKELY_FLOAT);
      if (hasTolerance && difference <= atol + rtol * size && size < Infinity) {
        error = Math.max(error, difference / (Math.max(size, typical) || 1));
        if (expected.atol === undefined && size > 0 && difference > size) excused++;
      } else if (type === 'float' && actual === Math.fround(Number(wanted))) continue;
      else if (isOpaque && output && haveSameBits(chunk, at, output.data, index)) continue;
      else if (output && !fill && elementBytes(type) > 1 && isPoison(chunk, at) && isPoison(output.data, index))
        unwritten++;
      else mismatches.add(index, wanted, actual);
    }
  });
  const tolerance = isExact ? 'exactly' : `within rtol ${rtol} and atol ${Number(atol.toPrecision(2))}`;
  const advice = isOpaque
    ? `${name} holds structs, read here as ${type}s; a type for it says otherwise.`
    : expected.advice;
  mismatches.throwIfAny(`Compared with ${expected.origin}, ${tolerance}. ${advice ?? ''}`);
  return { error, unwritten: isAllPoison ? total : unwritten, excused, total };
}
