// Puts an output whose order does not matter into the order of the expected values.
import {
  bytesOf,
  ELEMENT_ARRAYS,
  lanesOf,
  product,
  type ElementArray,
  type ElementType,
} from '../../arrays/elements.ts';
import { fitsDouble, readerOf, writerOf, type Reader } from '../../arrays/numbers.ts';
import type { DeviceArrays } from '../../plan/workload.ts';
import type { TypedArray } from '../bind/arrays.ts';
import { pairingOf, type Part } from './pairing.ts';
import { Tolerance, type Circumstances, type Expected } from './tolerance.ts';

/** A plain array, or one field of an array of structs. */
export interface Unordered {
  array: TypedArray;
  values: ElementArray;
  expected: Expected;
}

/** All that still holds of the expected values once the output has been moved. */
export function inAnyOrder({ read, origin, rtol, atol, isConstant, verb }: Expected): Expected {
  return { read, rtol, atol, isConstant, verb, origin: `${origin} in any order` };
}

function sorted(read: Reader, type: ElementType, length: number): ElementArray {
  const result = new ELEMENT_ARRAYS[type](length);
  const write = writerOf(type, result);
  const column = new (fitsDouble(type) ? Float64Array : type === 'long' ? BigInt64Array : BigUint64Array)(length);
  for (let at = 0; at < length; at++) column[at] = (fitsDouble(type) ? Number : BigInt)(read(at));
  column.sort().forEach((value, at) => write(at, value));
  return result;
}

function partsOf({ array, values, expected }: Unordered, count: number, circumstances: Circumstances): Part[] {
  const [read, lanes] = [readerOf(array.type, values), product(array.shape) / count];
  const { bounds } = new Tolerance(array, inAnyOrder(expected), circumstances);
  // An expression need have no value for the padding of a vector of three.
  const used = Array.from({ length: lanes }, (_, lane) => lane).filter(
    (lane) => array.vector.width !== 3 || lane % 4 !== 3,
  );
  return used.map((lane) => {
    const wanted = Array.from({ length: count }, (_, at) => expected.read(at * lanes + lane));
    return { actual: (at) => read(at * lanes + lane), expected: (at) => wanted[at], bounds };
  });
}

/** Each column's values, with the `count` elements that they make up together in the expected order. */
export function reordered(columns: Unordered[], count: number, circumstances: Circumstances): ElementArray[] {
  const pairing = pairingOf(
    columns.flatMap((column) => partsOf(column, count, circumstances)),
    count,
  );
  return columns.map(({ array, values }) => {
    const result = new ELEMENT_ARRAYS[array.type](product(array.shape));
    const [from, to, size] = [bytesOf(values), bytesOf(result), result.byteLength / count];
    pairing.forEach((source, at) => to.set(from.subarray(source * size, (source + 1) * size), at * size));
    return result;
  });
}

export function inOneOrder(
  device: DeviceArrays,
  name: string,
  array: TypedArray,
  given: Expected,
  circumstances: Circumstances,
): { device: DeviceArrays; array: TypedArray; expected: Expected } {
  const { type, shape, vector } = array;
  const [length, lanes, expected] = [product(shape), lanesOf(vector), inAnyOrder(given)];
  const values = new ELEMENT_ARRAYS[type](length);
  device.scan(name, (chunk, first) => bytesOf(values).set(bytesOf(chunk), first * values.BYTES_PER_ELEMENT));
  // For single numbers, sorting both sides is the best pairing, and much quicker.
  const [actual] =
    lanes > 1
      ? reordered([{ array, values, expected: given }], length / lanes, circumstances)
      : [sorted(readerOf(type, values), type, length)];
  return {
    device: { scan: (_, visit) => visit(actual, 0) },
    array: { ...array, placeOf: (index) => `${lanes > 1 ? 'reordered' : 'sorted'}(${name})[${index}]` },
    expected: lanes > 1 ? expected : { ...expected, read: readerOf(type, sorted(given.read, type, length)) },
  };
}
