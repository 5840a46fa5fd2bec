import type { Slice } from '../../model/results/figure.ts';
import type { Output } from '../../plan/workload.ts';
import { encodeFrame } from '../frame.ts';
import { indexOf, type Scene } from './scene.ts';

const MAX_DECADES = 8;

/** The volume without the layer around it, in 1/mm² for each launched photon. */
export interface Fluence {
  /** Along z, y and x. */
  shape: number[];
  values: Float64Array;
}

export function fluenceOf(tracks: Float64Array, scene: Scene): Fluence {
  const [nx, ny, nz] = scene.extent.map((count) => count - 2);
  const values = new Float64Array(nx * ny * nz);
  for (let row = 0; row < ny * nz; row++) {
    const first = indexOf(scene, [1, 1 + (row % ny), 1 + Math.floor(row / ny)]);
    values.set(tracks.subarray(first, first + nx), row * nx);
  }
  return { shape: [nz, ny, nx], values: values.map((track) => track / scene.voxelMm ** 2) };
}

export function outputOf(name: string, { shape, values }: Fluence): Output {
  return { name, type: 'double', shape, scan: (visit) => visit(values) };
}

/** On a log scale of whole decades. A plane that no light reached has no picture. */
function sliceOf(
  title: string,
  x: Slice['x'],
  y: Slice['y'],
  valueAt: (column: number, row: number) => number,
): Slice[] {
  const plane = Array.from({ length: x.count * y.count }, (_, pixel) =>
    Math.log10(valueAt(pixel % x.count, Math.floor(pixel / x.count))),
  );
  const lit = plane.filter(Number.isFinite);
  if (lit.length === 0) return [];
  const high = Math.ceil(Math.max(...lit));
  const low = Math.min(high - 1, Math.max(high - MAX_DECADES, Math.floor(Math.min(...lit))));
  const value: Slice['value'] = { label: 'Fluence', unit: 'mm⁻²', range: [10 ** low, 10 ** high], scale: 'log' };
  return [{ kind: 'slice', title, x, y, value, time: null, frames: [encodeFrame(plane, low, high)] }];
}

export function slicesOf({ shape: [nz, ny, nx], values }: Fluence, { source, voxelMm }: Scene): Slice[] {
  const side = (label: string, count: number): Slice['x'] => ({
    label,
    unit: 'mm',
    range: [0, count * voxelMm],
    count,
  });
  const at = (x: number, y: number, z: number): number => values[(z * ny + y) * nx + x];
  return [
    ...sliceOf('Fluence along the beam', side('x', nx), side('z', nz), (x, z) => at(x, source[1] - 1, z)),
    ...sliceOf('Fluence at half depth', side('x', nx), side('y', ny), (x, y) => at(x, y, nz / 2)),
  ];
}
