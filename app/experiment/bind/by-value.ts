import { bytesOf, ELEMENT_ARRAYS, integerRange, lanesOf, type VectorType } from '../../arrays/elements.ts';
import type { ArrayFormat } from '../../arrays/files/npy.ts';
import { isReal, writerOf } from '../../arrays/numbers.ts';
import { canHold } from '../../arrays/value-range.ts';
import type { Numeric } from '../../expression/index.ts';
import type { Place } from '../../model/experiments/experiment.ts';
import { mistake } from '../../model/experiments/mistake.ts';

export function typeName({ element, width }: VectorType): string {
  return element + (width > 1 ? width : '');
}

function requireFits(value: Numeric, { element }: VectorType, place: Place): void {
  if (isReal(element) || canHold(element, value)) return;
  const [least, beyond] = integerRange(element).map(BigInt);
  throw mistake(
    place,
    `The kernel takes ${element} here, which cannot hold ${value}. Give a whole number from ${least} to ${beyond - 1n}.`,
  );
}

/** Several vectors make an array. One number fills all of a vector, as in OpenCL C. */
export function encodeVectors(type: VectorType, given: Numeric[], place: Place): Uint8Array {
  const values = given.length === 1 ? Array<Numeric>(type.width).fill(given[0]) : given;
  if (values.length === 0 || values.length % type.width !== 0) {
    throw mistake(place, `A ${typeName(type)} takes ${type.width} numbers, not ${values.length}.`);
  }
  const data = new ELEMENT_ARRAYS[type.element]((values.length / type.width) * lanesOf(type));
  const write = writerOf(type.element, data);
  values.forEach((value, at) => {
    requireFits(value, type, place);
    write(Math.floor(at / type.width) * lanesOf(type) + (at % type.width), value);
  });
  return bytesOf(data);
}

export function encodeVector(type: VectorType, values: Numeric[], place: Place): Uint8Array {
  if (values.length > type.width)
    throw mistake(place, `The kernel takes one ${typeName(type)} here, not ${values.length} numbers.`);
  return encodeVectors(type, values, place);
}

/** One value of a buffer that the host fills between launches. */
export function encodeFill({ type, struct }: ArrayFormat, value: Numeric, place: Place): Uint8Array {
  if (struct && value !== 0) throw mistake(place, 'A step fills structs only with 0. For other values, copy a buffer.');
  return encodeVector({ element: type, width: 1 }, [value], place);
}
