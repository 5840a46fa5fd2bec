// Calls of kernels on streams, as a host program makes them. The emitter and the reference both start from this.
import type { Kernel, Variable } from './tree.ts';
import type { ValueType } from './types.ts';

/** Columns, rows and planes. */
export type Extent = [x: number, y: number, z: number];

export interface Stream {
  name: string;
  /** As it is stored: a `fixed` is a `uchar` here. */
  type: ValueType;
  /** As NumPy's, slowest first. */
  shape: number[];
}

export interface Call {
  kernel: Kernel;
  streams: Map<Variable, Stream>;
  /** The scalars of each constant parameter, in order. */
  uniforms: Map<Variable, number[]>;
  /** The positions that the body runs at. For a reduction, the extent of its result. */
  domain: Extent;
  /** Outputs that start from what their stream holds, rather than from zero. */
  kept: Set<Variable>;
}

export function extentOf(shape: number[]): Extent {
  return [shape.at(-1) ?? 1, shape.at(-2) ?? 1, shape.at(-3) ?? 1];
}

export const areEqual = (a: Extent, b: Extent): boolean => a.every((size, axis) => size === b[axis]);

/** The stream that a reduction reads, the part of it that goes into each element of the target, and the type that is folded. */
export function tileOf({ streams, domain }: Call): { source: Stream; tile: Extent; element: ValueType } {
  const [[input, source]] = [...streams].filter(([{ role }]) => role === 'input');
  return {
    source,
    element: input.type,
    tile: extentOf(source.shape).map((size, axis) => size / domain[axis]) as Extent,
  };
}
