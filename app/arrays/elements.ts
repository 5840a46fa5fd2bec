/** `long`, `ulong` and `half` travel as bit patterns in an array of their width: see `numbers.ts`. */
export const ELEMENT_ARRAYS = {
  char: Int8Array,
  uchar: Uint8Array,
  short: Int16Array,
  ushort: Uint16Array,
  int: Int32Array,
  uint: Uint32Array,
  long: Float64Array,
  ulong: Float64Array,
  half: Uint16Array,
  float: Float32Array,
  double: Float64Array,
};
export type ElementType = keyof typeof ELEMENT_ARRAYS;
export type ElementArray =
  Int8Array | Uint8Array | Int16Array | Uint16Array | Int32Array | Uint32Array | Float32Array | Float64Array;
export type Real = 'float' | 'double';

/** The largest relative error of one rounding. */
export const UNIT_ROUNDOFF: Record<Real | 'half', number> = { half: 2 ** -11, float: 2 ** -24, double: 2 ** -53 };

/** A device may flush smaller values to zero. */
export const LEAST_NORMAL = { half: 2 ** -14, float: 2 ** -126, double: 2 ** -1022 };

export function elementBytes(type: ElementType): number {
  return ELEMENT_ARRAYS[type].BYTES_PER_ELEMENT;
}

/** The least value of an integer type, and one more than the greatest. */
export function integerRange(type: ElementType): [least: number, beyond: number] {
  const count = 2 ** (8 * elementBytes(type));
  return type.startsWith('u') ? [0, count] : [-count / 2, count / 2];
}

export function product(extents: readonly number[]): number {
  return extents.reduce((total, extent) => total * extent, 1);
}

export function dataBytes({ type, shape }: { type: ElementType; shape: number[] }): number {
  return product(shape) * elementBytes(type);
}

export function roundUp(value: number, multiple: number): number {
  return Math.ceil(value / multiple) * multiple;
}

/** A kernel argument passed by value. */
export function scalar(type: Exclude<ElementType, 'long' | 'half'>, value: number): { value: ArrayBufferView } {
  return { value: type === 'ulong' ? BigUint64Array.of(BigInt(value)) : ELEMENT_ARRAYS[type].of(value) };
}

export function bytesOf({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}

export interface VectorType {
  element: ElementType;
  width: number;
}

/** Every scalar and vector type of OpenCL C, by name. */
export const VECTOR_TYPES = new Map<string, VectorType>(
  (Object.keys(ELEMENT_ARRAYS) as ElementType[]).flatMap((element) =>
    [1, 2, 3, 4, 8, 16].map((width) => [element + (width > 1 ? width : ''), { element, width }] as const),
  ),
);

/** A vector of three takes the room of four. */
export function lanesOf({ width }: VectorType): number {
  return width === 3 ? 4 : width;
}

export function vectorBytes(type: VectorType): number {
  return lanesOf(type) * elementBytes(type.element);
}
