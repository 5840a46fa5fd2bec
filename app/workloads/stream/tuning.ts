import type { Device } from '../../model/device.ts';
import { elementBytes } from '../elements.ts';
import type { Layout, StreamParams } from './info.ts';

const GPU_GROUPS: Record<Layout, number[]> = {
  buffer: [256],
  buffer2d: [64, 4],
  image2d: [16, 16],
  image3d: [16, 8, 2],
};

/** A CPU runs a group as a loop over x, so long rows suit it. */
const CPU_GROUPS: Record<Layout, number[]> = {
  buffer: [1024],
  buffer2d: [1024, 1],
  image2d: [64, 1],
  image3d: [64, 1, 1],
};

export function autoGroup({ op, layout }: StreamParams, device: Device): number[] {
  if (device.kind !== 'cpu') return GPU_GROUPS[layout];
  return op === 'dot' ? [8] : CPU_GROUPS[layout];
}

export function autoItems({ op, layout, type, width, n }: StreamParams, device: Device): number {
  const isCpu = device.kind === 'cpu';
  let items = 1;
  // A reduction must spread its barriers over many loads.
  if (op === 'dot') items = isCpu && layout.startsWith('buffer') ? 256 : 16;
  // A GPU needs about 16 bytes in flight for each work-item to fill its memory pipeline.
  else if (!isCpu && layout === 'buffer') items = Math.max(1, 16 / (width * elementBytes(type)));

  const itemsToFillDevice = device.computeUnits * (isCpu ? 16 : 2048);
  while (items > 1 && n / width / items < itemsToFillDevice) items /= 2;
  return items;
}
