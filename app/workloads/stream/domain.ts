import { elementBytes, product, roundUp } from '../../arrays/elements.ts';
import type { Device } from '../../model/devices/device.ts';
import { isImageLayout } from '../../model/workloads/layouts.ts';
import { channelTypeOf, requireImageFits } from '../../plan/features.ts';
import type { ImageLayout } from '../../plan/resources.ts';
import type { StreamParams } from './info.ts';

/** How one element lies in an image: up to four 32-bit channels in each of several adjacent texels. */
export function texelsOf({ type, width }: StreamParams): { channels: 1 | 2 | 4; texels: number } {
  const words = (width * elementBytes(type)) / 4;
  return words >= 4 ? { channels: 4, texels: words / 4 } : { channels: words as 1 | 2, texels: 1 };
}

export interface Domain {
  global: number[];
  image?: ImageLayout;
}

/** Lays the elements out as a line, a square or a cube, padded to whole work-groups. Items run along x. */
export function domainOf(params: StreamParams, group: number[], items: number, device: Device): Domain {
  const { layout, n, width, type } = params;
  const isImage = isImageLayout(layout);
  const { channels, texels } = texelsOf(params);
  const elements = Math.ceil(n / width);
  const limits = (isImage && (layout === 'image2d' ? device.images?.max2d : device.images?.max3d)) || [];
  const tile = [group[0] * items, ...group.slice(1)];

  const extent: number[] = [];
  tile.forEach((step, axis) => {
    const left = Math.ceil(elements / product(extent));
    const axesLeft = tile.length - axis;
    const limit = (limits[axis] ?? Infinity) / (axis === 0 ? texels : 1);
    const side = axesLeft === 1 ? left : Math.min(2 ** Math.ceil(Math.log2(left) / axesLeft), limit);
    const padded = roundUp(side, step);
    extent.push(axesLeft > 1 && padded > limit && padded > step ? padded - step : padded);
  });
  const global = [extent[0] / items, ...extent.slice(1)];
  if (!isImage) return { global };

  extent[0] *= texels;
  requireImageFits(extent, device);
  return { global, image: { extent, channels, channelType: channelTypeOf(type) } };
}
