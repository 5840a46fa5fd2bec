import { withinCache } from '../../model/devices/ceilings.ts';
import { cacheBound, isEmulated, type Device } from '../../model/devices/device.ts';
import { clamp, MIB } from '../../model/numbers.ts';
import type { PeakParams } from './info.ts';

/** The bytes that a bandwidth test works on. */
export function workingSet({ test, size }: PeakParams, device: Device): number {
  if (size !== 'auto') return size;
  if (test === 'cache') return withinCache(device);
  if (isEmulated(device)) return 16 * MIB;
  // A CPU computes each texel's address in software, which limits it long before memory does.
  const wanted = (test === 'image' && device.kind === 'cpu' ? 2 : 8) * cacheBound(device);
  const room = Math.min(
    device.maxAllocationBytes / 2,
    device.memoryBytes / 4,
    Math.max(1024 * MIB, device.kind === 'cpu' ? 0 : wanted),
  );
  return 2 ** Math.floor(Math.log2(clamp(wanted, 64 * MIB, room)));
}
