import { fillFrom } from '../fill.ts';
import { isExtraReal, product, type ElementArray } from '../elements.ts';
import { readerOf } from '../numbers.ts';
import { gather, structFill } from './columns.ts';
import { fieldsOf, structOf, type StructType } from './layout.ts';

interface Structs {
  shape: number[];
  struct: StructType;
  scan(visit: (chunk: ElementArray) => void): void;
}

/** Where a field is bfloat16 or fp8: packed records with floats in its place. Null for any other struct. */
export function widenedStructs(array: Structs): Structs | null {
  const fields = fieldsOf(array.struct);
  if (!fields.some(({ type }) => isExtraReal(type))) return null;
  const struct = structOf(fields.map((field) => (isExtraReal(field.type) ? { ...field, type: 'float' } : field)));
  const shape = [...array.shape.slice(0, -1), struct.bytes];
  const scan: Structs['scan'] = (visit) => {
    const [given, widened] = [array.shape, shape].map((each) => new Uint8Array(product(each)));
    let length = 0;
    array.scan((chunk) => {
      given.set(chunk, length);
      length += chunk.length;
    });
    const parts = fieldsOf(struct).map((field, at) => {
      const read = readerOf(fields[at].type, gather(given, array.struct, fields[at]));
      return { field, fill: fillFrom('', field.type, read) };
    });
    structFill('', struct, parts).write(widened, 0);
    visit(widened);
  };
  return { shape, struct, scan };
}
