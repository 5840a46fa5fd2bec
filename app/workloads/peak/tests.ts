import type { CeilingCases } from '../../model/workloads/workload.ts';

export const ARITHMETIC_TESTS = ['fp32', 'fp64', 'fp16', 'int32'] as const;
export type ArithmeticTest = (typeof ARITHMETIC_TESTS)[number];

export const PEAK_TESTS = [
  ...ARITHMETIC_TESTS,
  'global',
  'triad',
  'cache',
  'local',
  'image',
  'launch',
  'enqueue',
] as const;
export type PeakTest = (typeof PEAK_TESTS)[number];

export const INTEGER_RATE_ID = 'giopsPerSecond';

export const CEILING_CASES: CeilingCases = {
  axis: 'test',
  roofs: { fp32: 'fp32', fp64: 'fp64', fp16: 'fp16', global: 'memory', triad: 'memory', cache: 'cache' },
  // A size that the user chose may lie on the wrong side of a cache.
  only: { size: 'auto' },
};
