import { bytesOf, ELEMENT_ARRAYS, integerRange, lanesOf, vectorBytes, type VectorType } from '../../arrays/elements.ts';
import { isReal, writerOf } from '../../arrays/numbers.ts';
import { canHold } from '../../arrays/value-range.ts';
import { structLayout, type Size } from '../../c/layout.ts';
import type { Numeric } from '../../expression/index.ts';
import type { Place } from '../../model/experiments/experiment.ts';
import { mistake } from '../../model/experiments/mistake.ts';
import type { Field } from './arguments.ts';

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
function encode(type: VectorType, given: Numeric[], place: Place): Uint8Array {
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
  return encode(type, values, place);
}

function layOut(fields: Field[], isPacked: boolean): Size & { data: Uint8Array } {
  const parts = fields.map((field) => {
    if ('fields' in field) return layOut(field.fields, isPacked);
    const data = encode(field.type, field.values, field.place);
    return { data, bytes: data.length, alignment: isPacked ? 1 : vectorBytes(field.type) };
  });
  const { bytes, alignment, offsets } = structLayout(parts);
  const data = new Uint8Array(bytes);
  parts.forEach((part, at) => data.set(part.data, offsets[at]));
  return { data, bytes, alignment };
}

/** The compiler's own size for the struct tells whether it is packed, and whether a field was forgotten. */
export function encodeStruct(fields: Field[], size: number | null, place: Place): Uint8Array {
  const [natural, packed] = [layOut(fields, false).data, layOut(fields, true).data];
  if (natural.length === size) return natural;
  if (packed.length === size) return packed;
  throw mistake(
    place,
    `These fields take ${natural.length} bytes, and the kernel's struct takes ${size}. List every field, in order, with its own type.`,
  );
}
