import type { Device } from '../../model/devices/device.ts';
import { GPU_GROUPS } from '../../plan/groups.ts';
import type { Layout, StreamParams } from './info.ts';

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

/** 1 except for a reduction, so that the compared layouts and widths differ in nothing else. */
export function autoItems({ op, layout, width, n }: StreamParams, device: Device): number {
  if (op !== 'dot') return 1;
  const isCpu = device.kind === 'cpu';
  // A reduction must spread its barriers over many loads.
  let items = isCpu && layout.startsWith('buffer') ? 256 : 16;
  const itemsToFillDevice = device.computeUnits * (isCpu ? 16 : 2048);
  while (items > 1 && n / width / items < itemsToFillDevice) items /= 2;
  return items;
}
