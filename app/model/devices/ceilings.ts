import { clamp, MIB } from '../numbers.ts';
import type { Device } from './device.ts';

/** The limits that other results are judged against. */
export const ROOFS = ['fp32', 'fp64', 'fp16', 'memory', 'cache'] as const;
export type Roof = (typeof ROOFS)[number];
export type Precision = Exclude<Roof, 'memory' | 'cache'>;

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

/** Bytes that surely fit. A GPU's driver may report any cache level, so its L2 is guessed from its compute units. */
export function withinCache({ kind, cacheBytes, computeUnits }: Device): number {
  const [wanted, least, most] =
    kind === 'cpu' ? [cacheBytes / 8, MIB / 4, 4 * MIB] : [computeUnits * 48 * 1024, MIB / 2, 8 * MIB];
  return clamp(wanted, least, most);
}
