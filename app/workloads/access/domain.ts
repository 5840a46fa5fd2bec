import { elementBytes } from '../../arrays/elements.ts';
import type { Device } from '../../model/devices/device.ts';
import { isImageLayout, RANKS, type Layout } from '../../model/workloads/layouts.ts';
import { channelTypeOf, requireImageFits, requireImageWrites3d } from '../../plan/features.ts';
import type { ImageLayout } from '../../plan/resources.ts';
import { TYPES, type AccessParams } from './info.ts';

export const TILE = 16;

/** Brook wrapped a long stream at the widest texture of its day. */
const FOLD_WIDTH = 8192;

/** The same elements as a line, a grid and a box. Every extent is a power of two. */
export interface Domain {
  count: number;
  bits: number;
  grid: number[];
  box: number[];
}

export function domainOf({ n, type }: AccessParams): Domain {
  const count = n / TYPES[type].lanes;
  const bits = Math.log2(count);
  const extents = (rank: number): number[] =>
    Array.from({ length: rank }, (_, axis) => 2 ** Math.ceil((bits - axis) / rank));
  return { count, bits, grid: extents(2), box: extents(3) };
}

export function launchExtent(layout: Layout, { count, grid, box }: Domain): number[] {
  return [[count], grid, box][RANKS[layout] - 1];
}

/** Undefined for a buffer. Throws `Unsupported`. */
export function imageOf({ layout, type }: AccessParams, domain: Domain, device: Device): ImageLayout | undefined {
  if (!isImageLayout(layout)) return undefined;
  if (layout === 'image3d') requireImageWrites3d(device);
  const fold = Math.min(domain.count, Math.max(FOLD_WIDTH, domain.grid[0]));
  const extent = layout === 'folded' ? [fold, domain.count / fold] : launchExtent(layout, domain);
  requireImageFits(extent, device);
  const { real, lanes } = TYPES[type];
  const channels = ((lanes * elementBytes(real)) / 4) as 1 | 2 | 4;
  return { extent, channels, channelType: channelTypeOf(real) };
}
