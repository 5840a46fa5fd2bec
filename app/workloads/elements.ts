export const ELEMENT_ARRAYS = { float: Float32Array, double: Float64Array, int: Int32Array, uint: Uint32Array };
export type ElementType = keyof typeof ELEMENT_ARRAYS;
export type ElementArray = Float32Array | Float64Array | Int32Array | Uint32Array;
export type Real = 'float' | 'double';

/** The largest relative error of one rounding. */
export const UNIT_ROUNDOFF: Record<Real, number> = { float: 2 ** -24, double: 2 ** -53 };

export function elementBytes(type: ElementType): number {
  return ELEMENT_ARRAYS[type].BYTES_PER_ELEMENT;
}

export function product(extents: readonly number[]): number {
  return extents.reduce((total, extent) => total * extent, 1);
}

export function roundUp(value: number, multiple: number): number {
  return Math.ceil(value / multiple) * multiple;
}

/** A kernel argument passed by value. */
export function scalar(type: ElementType | 'ulong', value: number): { value: ArrayBufferView } {
  return { value: type === 'ulong' ? BigUint64Array.of(BigInt(value)) : ELEMENT_ARRAYS[type].of(value) };
}
