// Where each element of a stream is on the device.
import { elementBytes, product, roundUp } from '../arrays/elements.ts';
import { isImageLayout, type Layout } from '../model/workloads/layouts.ts';
import type { ImageLayout } from '../plan/resources.ts';
import { extentOf, type Extent, type Stream } from './program.ts';
import type { Leaf, Vector } from './types.ts';

/** Elements along each side of a tile. */
export const TILE = 16;

/** Whether a stream is one run of elements, whatever its shape. */
export const isFlat = (layout: Layout): boolean => layout === 'buffer' || layout === 'folded';

export interface Arrangement {
  layout: Layout;
  /** Texels in a row of a folded image. */
  fold: number;
  hasTwoChannels: boolean;
}

/** A stream on the device. A struct has an array for each of its vectors. */
export interface Storage {
  stream: Stream;
  /** Neighbouring scalars that are loaded as one vector, called a unit. */
  pack: number;
}

export type Texel = Pick<ImageLayout, 'channels' | 'channelType'>;

/** A double is two 32-bit channels. Where a device has no two-channel images, 8 bytes are four 16-bit channels. */
export function texelOf({ scalar, width }: Vector, { hasTwoChannels }: Arrangement): Texel {
  const [channelType, count] = scalar === 'double' ? (['uint', 2 * width] as const) : ([scalar, width] as const);
  if (count === 1 || (count === 2 && hasTwoChannels)) return { channelType, channels: count };
  return { channelType: count === 2 && elementBytes(channelType) === 4 ? 'ushort' : channelType, channels: 4 };
}

export const unitOf = ({ type }: Leaf, { pack }: Pick<Storage, 'pack'>): Vector => ({
  ...type,
  width: type.width * pack,
});

/** The stream's extent in units (see `pack`). Each row is padded to a whole number of them. */
export function sizeOf({ stream, pack }: Storage): Extent {
  const [x, y, z] = extentOf(stream.shape);
  return [Math.ceil(x / pack), y, z];
}

export interface Placement {
  /** In scalars, padding included. */
  length: number;
  image?: ImageLayout;
  /** Where a run of elements along x begins, in scalars. */
  offsetOf(x: number, row: number): number;
  /** Elements in such a run, and the scalars from one to the next. */
  run: number;
  stride: number;
}

export function placementOf(leaf: Leaf, storage: Storage, arrangement: Arrangement): Placement {
  const { layout, fold } = arrangement;
  const { pack, stream } = storage;
  const [[width, height, depth], [unitsAcross]] = [extentOf(stream.shape), sizeOf(storage)];
  const [rows, units] = [height * depth, Math.ceil(product(stream.shape) / pack)];
  const texel = isImageLayout(layout) && texelOf(unitOf(leaf, storage), arrangement);
  const slot = texel
    ? (texel.channels * elementBytes(texel.channelType)) / elementBytes(leaf.type.scalar)
    : leaf.type.width * pack;
  // Padding inside a unit comes after its last element, so such a run is one unit.
  const [stride, run] = pack === 1 ? [slot, width] : [1, slot === pack ? width : 1];
  const at = (element: number): number => Math.floor(element / pack) * slot + (element % pack);

  if (layout === 'tiled' && rows > 1) {
    const across = Math.ceil(width / TILE);
    const offsetOf = (x: number, row: number): number =>
      at(((Math.floor(row / TILE) * across + Math.floor(x / TILE)) * TILE + (row % TILE)) * TILE + (x % TILE));
    return { length: at(roundUp(width, TILE) * roundUp(rows, TILE)), offsetOf, run: TILE, stride };
  }
  let extent = isFlat(layout) ? [units] : [unitsAcross, rows];
  if (layout === 'folded') extent = [Math.min(units, fold), Math.ceil(units / fold)];
  // Some drivers refuse a 3-D image of one plane.
  if (layout === 'image3d') extent = [unitsAcross, height, Math.max(2, depth)];
  const pitch = isFlat(layout) ? width : unitsAcross * pack;
  const image = texel ? { extent, ...texel } : undefined;
  return { length: product(extent) * slot, image, offsetOf: (x, row) => at(row * pitch + x), run, stride };
}
