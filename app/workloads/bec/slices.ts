import type { ElementArray } from '../../arrays/elements.ts';
import type { Slice } from '../../model/results/figure.ts';
import { range } from '../../plan/code.ts';
import type { CaseDevice, Range } from '../../plan/workload.ts';
import { encodeFrame } from '../frame.ts';
import type { Physics } from './physics.ts';

const MAX_SIDE = 128;
/** A slice of fewer cells takes no longer to read whole than one row of it alone. */
const LEAST_SLICE_CELLS = 2 ** 14;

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
  densities(device: CaseDevice, vacuum: number): number[][] {
    const { grid, cells, members, micrometres } = this.physics;
    const sums = [0, 1].map(() => this.cells.map(() => -vacuum * members));
    const add = (chunk: ElementArray, first: number): void => {
      const [from, to] = [first / 2, (first + chunk.length) / 2];
      for (let field = Math.floor(from / cells); field * cells < to; field++) {
        const [sum, start] = [sums[field < members ? 0 : 1], field * cells - from];
        for (let column = 0; column < this.counts.z; column++) {
          if (start + this.cells[column] >= to - from || start + this.cells[column] + grid[0] <= 0) continue;
          for (let pixel = column; pixel < sum.length; pixel += this.counts.z) {
            const at = 2 * (start + this.cells[pixel]);
            if (at >= 0 && at < chunk.length) sum[pixel] += chunk[at] ** 2 + chunk[at + 1] ** 2;
          }
        }
      }
    };
    for (const part of this.partsToRead()) device.scan('psi', add, part);
    return sums.map((sum) => sum.map((density) => density / members / micrometres ** 3));
  }

  private partsToRead(): Range[] {
    const { grid, cells, members } = this.physics;
    if (grid[0] * grid[1] < LEAST_SLICE_CELLS) return [[0, 4 * members * cells]];
    const starts = range(2 * members).flatMap((field) =>
      this.cells.slice(0, this.counts.z).map((cell) => field * cells + cell),
    );
    return starts.map((start) => [2 * start, 2 * (start + grid[0])]);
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
