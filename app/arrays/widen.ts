import { isExtraReal, type ElementArray, type ElementType } from './elements.ts';
import { valuesOf } from './small-floats.ts';
import type { StructType } from './structs/layout.ts';
import { widenedStructs } from './structs/widen.ts';

interface Scannable {
  type: ElementType;
  shape: number[];
  struct?: StructType;
  scan(visit: (chunk: ElementArray) => void): void;
}

/** NumPy has neither bfloat16 nor fp8, so it gets floats, which hold them exactly. */
export function forNumpy<T extends Scannable>(array: T): T {
  if (array.struct) return { ...array, ...widenedStructs({ ...array, struct: array.struct }) };
  if (!isExtraReal(array.type)) return array;
  const table = valuesOf(array.type);
  const scan: Scannable['scan'] = (visit) =>
    array.scan((chunk) => visit(new Float32Array(chunk).map((bits) => table[bits])));
  return { ...array, type: 'float', scan };
}
