import type { Slice } from '../../model/results/figure.ts';
import type { DeviceArrays } from '../../plan/workload.ts';
import { encodeFrame } from '../frame.ts';
import type { Physics } from './physics.ts';

const MAX_SIDE = 128;

/** The plane through the middle of y, with the cloud's long axis z drawn across. Large grids are thinned. */
export class Plane {
  private readonly physics: Physics;
  private readonly counts: { z: number; x: number };
  /** The grid cell of each pixel. */
  private readonly cells: number[];

  constructor(physics: Physics) {
    const [nx, ny, nz] = physics.grid;
    const counts = { z: Math.min(nz, MAX_SIDE), x: Math.min(nx, MAX_SIDE) };
    this.physics = physics;
    this.counts = counts;
    this.cells = Array.from({ length: counts.z * counts.x }, (_, pixel) => {
      const [z, x] = [((pixel % counts.z) * nz) / counts.z, (Math.floor(pixel / counts.z) * nx) / counts.x];
      return (z * ny + ny / 2) * nx + x;
    });
  }

  cut(field: Float64Array): number[] {
    return this.cells.map((cell) => field[cell]);
  }

  /** The density of each component, averaged over the members, less `vacuum`, in atoms per µm³. */
  densities(device: DeviceArrays, vacuum: number): number[][] {
    const { cells, members, micrometres } = this.physics;
    const sums = [0, 1].map(() => this.cells.map(() => -vacuum * members));
    device.scan('psi', (chunk, first) => {
      const [from, to] = [first / 2, (first + chunk.length) / 2];
      for (let field = Math.floor(from / cells); field * cells < to; field++) {
        const sum = sums[field < members ? 0 : 1];
        for (let pixel = 0; pixel < sum.length; pixel++) {
          const at = 2 * (field * cells + this.cells[pixel] - from);
          if (at >= 0 && at < chunk.length) sum[pixel] += chunk[at] ** 2 + chunk[at + 1] ** 2;
        }
      }
    });
    return sums.map((sum) => sum.map((density) => density / members / micrometres ** 3));
  }

  figure(title: string, value: Slice['value'], frames: number[][], time: Slice['time']): Slice {
    const { halfSides, micrometres } = this.physics;
    const side = (label: 'x' | 'z', half: number): Slice['x'] => ({
      label,
      unit: 'µm',
      range: [-half * micrometres, half * micrometres],
      count: this.counts[label],
    });
    return {
      kind: 'slice',
      title,
      x: side('z', halfSides[2]),
      y: side('x', halfSides[0]),
      value,
      time,
      frames: frames.map((frame) => encodeFrame(frame, ...value.range)),
    };
  }
}

export function rangeOf(values: number[]): [number, number] {
  const [low, high] = [Math.min, Math.max].map((pick) => values.reduce((best, value) => pick(best, value)));
  return [low, high > low ? high : low + 1];
}
