import { product } from '../../arrays/elements.ts';
import type { DeviceArrays } from '../../plan/workload.ts';
import type { Reference } from './reference.ts';
import type { Scene } from './scene.ts';

/** Where weight goes, in the order of transport.cl. The counts of photons and of extra steps follow. */
export const FATES = ['reflected', 'transmitted', 'sideways', 'remaining', 'stopped', 'absorbed'] as const;
export const GRID = 32;
const WEIGHT_SCALE = 2 ** 30;

export interface Sums {
  ended: number;
  /** The mean for one photon. */
  extraSteps: number;
  /** Shares of the launched weight. */
  fractions: Record<(typeof FATES)[number], number>;
  /** Weight times length in each voxel, for one launched photon. Null without a grid. */
  tracks: Float64Array | null;
}

/** Makes the mean photon's whole track about 2^29 units, so that the sum for 2^32 photons fits in 64 bits. */
export function trackScale({ track }: Reference): number {
  return 2 ** Math.round(29 - Math.log2(track.mean));
}

export function readSums(arrays: DeviceArrays, scene: Scene, reference: Reference, photons: number): Sums {
  const sums: number[] = [];
  arrays.scan('sums', (halves) => {
    for (let at = 0; at < halves.length; at += 2) sums.push(halves[at] + halves[at + 1] * 2 ** 32);
  });
  const end = GRID + product(scene.extent);
  const unit = 1 / trackScale(reference) / photons;
  const fractions = FATES.map((fate, at) => [fate, sums[at] / WEIGHT_SCALE / photons]);
  return {
    ended: sums[FATES.length],
    extraSteps: sums[FATES.length + 1] / photons,
    fractions: Object.fromEntries(fractions) as Sums['fractions'],
    tracks: sums.length < end ? null : new Float64Array(sums.slice(GRID, end)).map((sum) => sum * unit),
  };
}
