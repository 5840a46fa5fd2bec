// An output whose order does not matter is compared once both it and the expected values are sorted.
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
import type { Expected } from './tolerance.ts';

/** Each lane of a vector is sorted by itself: sorting whole vectors would let rounding change their order. */
function sorted(read: Reader, type: ElementType, length: number, lanes: number): ElementArray {
  const result = new ELEMENT_ARRAYS[type](length);
  const write = writerOf(type, result);
  for (let lane = 0; lane < lanes; lane++) {
    const column = new (fitsDouble(type) ? Float64Array : type === 'long' ? BigInt64Array : BigUint64Array)(
      length / lanes,
    );
    for (let at = 0; at < column.length; at++)
      column[at] = (fitsDouble(type) ? Number : BigInt)(read(at * lanes + lane));
    column.sort().forEach((value, at) => write(at * lanes + lane, value));
  }
  return result;
}

export function inSortedOrder(
  device: DeviceArrays,
  name: string,
  array: TypedArray,
  { read, origin, rtol, atol, isConstant, verb }: Expected,
): { device: DeviceArrays; array: TypedArray; expected: Expected } {
  const { type, shape, vector } = array;
  const [length, lanes] = [product(shape), lanesOf(vector)];
  const held = new ELEMENT_ARRAYS[type](length);
  device.scan(name, (chunk, first) => bytesOf(held).set(bytesOf(chunk), first * held.BYTES_PER_ELEMENT));
  const actual = sorted(readerOf(type, held), type, length, lanes);
  // An expression need have no value for the padding of a vector of three.
  const unpadded: Reader = (index) => (vector.width === 3 && index % 4 === 3 ? 0 : read(index));
  return {
    device: { scan: (_, visit) => visit(actual, 0) },
    array: { ...array, placeOf: (index) => `sorted(${name})[${index}]` },
    expected: {
      ...{ rtol, atol, isConstant, verb },
      origin: `${origin} in any order`,
      read: readerOf(type, sorted(unpadded, type, length, lanes)),
    },
  };
}
