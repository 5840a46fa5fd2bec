import { clamp, MIB } from '../numbers.ts';
import type { Device } from './device.ts';

export const ARITHMETIC_TESTS = ['fp32', 'fp64', 'fp16', 'int32'] as const;
export type ArithmeticTest = (typeof ARITHMETIC_TESTS)[number];

/** The values of the `test` axis of `peak`. */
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

export type Precision = Exclude<ArithmeticTest, 'int32'>;

/** The limits that other results are judged against. */
export type Roof = Precision | 'memory' | 'cache';

/** The tests that measure a roof. */
export const ROOF_OF_TEST: Partial<Record<string, Roof>> = {
  fp32: 'fp32',
  fp64: 'fp64',
  fp16: 'fp16',
  global: 'memory',
  triad: 'memory',
  cache: 'cache',
};

export interface Ceiling {
  /** GFLOP/s or GB/s. */
  value: number;
  /** Half the width of its 95 % interval, as a share of it; 0 where it has none. */
  noise: number;
  /** Those of the case that measured it, if it has any. */
  warnings?: string[];
  /** The run that measured it. */
  runId: string;
  startedAt: string;
  driver: string;
}

export type DeviceCeilings = Partial<Record<Roof, Ceiling>>;

/** By device id. They are looked up whenever a run is read, and never stored or exported with it. */
export type Ceilings = Record<string, DeviceCeilings>;

/** The bytes that `cache` reads. A GPU's driver may report any cache level, so its L2 is guessed from its compute units. */
export function withinCache({ kind, cacheBytes, computeUnits }: Device): number {
  const [wanted, least, most] =
    kind === 'cpu' ? [cacheBytes / 8, MIB / 4, 4 * MIB] : [computeUnits * 48 * 1024, MIB / 2, 8 * MIB];
  return clamp(wanted, least, most);
}
