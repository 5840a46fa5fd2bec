import type { Slice } from '../../model/figure.ts';
import type { Output } from '../workload.ts';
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

/** The plane that holds the beam, over whole decades. */
export function sliceOf({ shape: [nz, ny, nx], values }: Fluence, { source, voxelMm }: Scene): Slice {
  const plane = Array.from({ length: nz * nx }, (_, pixel) =>
    Math.log10(values[(Math.floor(pixel / nx) * ny + source[1] - 1) * nx + (pixel % nx)]),
  );
  const lit = plane.filter(Number.isFinite);
  const high = Math.ceil(Math.max(...lit));
  const low = Math.min(high - 1, Math.max(high - MAX_DECADES, Math.floor(Math.min(...lit))));
  const levels = Uint8ClampedArray.from(plane, (decades) => (255 * (decades - low)) / (high - low));
  const side = (label: string, count: number): Slice['x'] => ({
    label,
    unit: 'mm',
    range: [0, count * voxelMm],
    count,
  });
  return {
    kind: 'slice',
    title: 'Fluence in the plane of the beam',
    x: side('x', nx),
    y: side('Depth z', nz),
    value: { label: 'Fluence', unit: '1/mm²', range: [10 ** low, 10 ** high], scale: 'log' },
    time: null,
    frames: [Buffer.from(levels.buffer).toString('base64')],
  };
}
