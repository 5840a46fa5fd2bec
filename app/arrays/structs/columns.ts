// Moves numbers between the bytes of an array of structs and the columns of its fields.
import { cached } from '../../model/lists.ts';
import { bytesOf, ELEMENT_ARRAYS, elementBytes, type ElementArray, type ElementType } from '../elements.ts';
import type { Fill } from '../fill.ts';
import { fieldsOf, type Column, type Field, type StructType } from './layout.ts';
import { complement, rangesOf, type Ranges } from './ranges.ts';

/** Copies bits, and so keeps a NaN's. A packed struct's fields need not be aligned. */
function move(structs: Uint8Array, stride: number, { type, offsets }: Column, values: ElementArray, isOut: boolean) {
  const size = elementBytes(type);
  let bits = size | stride | structs.byteOffset;
  for (let each = 0; each < offsets.length; each++) bits |= offsets[each];
  const shift = bits % 4 === 0 ? 2 : 0;
  const [whole, column] = [structs, bytesOf(values)].map((bytes) =>
    shift > 0 ? new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4) : bytes,
  );
  const [step, length] = [stride >> shift, size >> shift];
  for (let start = 0, at = 0; at < column.length; start += step) {
    for (let each = 0; each < offsets.length; each++) {
      for (let from = start + (offsets[each] >> shift), end = at + length; at < end; at++, from++) {
        if (isOut) column[at] = whole[from];
        else whole[from] = column[at];
      }
    }
  }
}

export function gather(structs: ElementArray, { bytes }: StructType, column: Column): ElementArray {
  const values = new ELEMENT_ARRAYS[column.type]((structs.byteLength / bytes) * column.offsets.length);
  move(bytesOf(structs), bytes, column, values, true);
  return values;
}

export function scatter(values: ElementArray, structs: ElementArray, { bytes }: StructType, column: Column): void {
  move(bytesOf(structs), bytes, column, values, false);
}

/** Writes `chunk` from items of `size` values, which can only be made whole. */
function writeWhole(
  chunk: ElementArray,
  first: number,
  size: number,
  make: (start: number, count: number) => ElementArray,
): void {
  const start = Math.floor(first / size);
  const made = make(start, Math.ceil((first + chunk.length) / size) - start);
  bytesOf(chunk).set(bytesOf(made.subarray(first - start * size, first - start * size + chunk.length)));
}

export interface FieldFill {
  field: Field;
  /** Of its column. */
  fill: Fill;
}

const madeOf = new WeakMap<Fill['write'], FieldFill[]>();

/** Later fields are written over earlier ones, and all over `base` or zeros. */
export function structFill(key: string, struct: StructType, parts: FieldFill[], base?: Fill): Fill {
  const write: Fill['write'] = (chunk, first) =>
    writeWhole(chunk, first, struct.bytes, (start, count) => {
      const structs = new Uint8Array(count * struct.bytes);
      base?.write(structs, start * struct.bytes);
      for (const { field, fill } of parts) {
        const values = new ELEMENT_ARRAYS[field.type](count * field.offsets.length);
        fill.write(values, start * field.offsets.length);
        scatter(values, structs, struct, field);
      }
      return structs;
    });
  const plain = new Set(fieldsOf(struct));
  if (parts.every(({ field }) => plain.has(field))) madeOf.set(write, parts);
  return { key, write };
}

/** One column of a fill of structs. */
export function columnFill({ key, write }: Fill, struct: StructType, column: Column): Fill {
  const own = madeOf.get(write)?.findLast(({ field }) => field === column)?.fill;
  const gathered: Fill['write'] = (chunk, first) =>
    writeWhole(chunk, first, column.offsets.length, (start, count) => {
      const structs = new Uint8Array(count * struct.bytes);
      write(structs, start * struct.bytes);
      return gather(structs, struct, column);
    });
  return { key, write: own?.write ?? gathered };
}

/** The bytes of a fill of this type, for an array of any other. */
export function fillOfBytes(key: string, { write }: Fill, type: ElementType): Fill {
  const make = (start: number, count: number): ElementArray => {
    const values = new ELEMENT_ARRAYS[type](count);
    write(values, start);
    return bytesOf(values);
  };
  return {
    key,
    write: (chunk, first) => writeWhole(bytesOf(chunk), first * chunk.BYTES_PER_ELEMENT, elementBytes(type), make),
  };
}

/** Copies these bytes of each struct. */
export function copyRanges(from: Uint8Array, to: Uint8Array, { bytes }: StructType, ranges: Ranges): void {
  for (let base = 0; base < to.length; base += bytes)
    for (const { start, end } of ranges) for (let at = base + start; at < base + end; at++) to[at] = from[at];
}

const gaps = new WeakMap<StructType, Ranges>();

/** The bytes of a struct that hold no data: padding and pointers. */
export function gapsIn(struct: StructType): Ranges {
  return cached(gaps, struct, () => complement(rangesOf(fieldsOf(struct)), struct.bytes));
}

/** Zeroes those bytes in a piece of an array, which starts at the byte `first`. */
export function clearGaps(chunk: ElementArray, first: number, struct: StructType): void {
  const ranges = gapsIn(struct);
  for (let base = -(first % struct.bytes); ranges.length > 0 && base < chunk.length; base += struct.bytes) {
    for (const { start, end } of ranges) {
      if (base + start >= chunk.length) break;
      const last = Math.min(base + end, chunk.length);
      for (let at = Math.max(base + start, 0); at < last; at++) chunk[at] = 0;
    }
  }
}
