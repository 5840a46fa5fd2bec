/** Each element-wise operation as `weights[0] * a + weights[1] * b`, where `s` is the kernel's scalar. */
export interface Operation {
  inputs: ('a' | 'b')[];
  /** Arrays read and arrays written. */
  transfers: number;
  flops: number;
  weights(s: number): [number, number];
}

export const OPERATIONS = {
  copy: { inputs: ['a'], transfers: 2, flops: 0, weights: () => [1, 0] },
  scale: { inputs: ['a'], transfers: 2, flops: 1, weights: (s) => [s, 0] },
  add: { inputs: ['a', 'b'], transfers: 3, flops: 1, weights: () => [1, 1] },
  triad: { inputs: ['a', 'b'], transfers: 3, flops: 2, weights: (s) => [1, s] },
  axpy: { inputs: ['a', 'b'], transfers: 3, flops: 2, weights: (s) => [s, 1] },
} satisfies Record<string, Operation>;

export const DOT: Omit<Operation, 'weights'> = { inputs: ['a', 'b'], transfers: 2, flops: 2 };
