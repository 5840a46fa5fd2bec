import { cacheBound, type Device } from '../../model/device.ts';
import type { PeakParams } from './info.ts';
import { knob } from './knob.ts';

const MIB = 2 ** 20;

function clamp(value: number, least: number, most: number): number {
  return Math.min(most, Math.max(least, value));
}

/** The bytes that a bandwidth test works on. */
export function workingSet({ test, size }: PeakParams, device: Device): number {
  if (size !== 'auto') return size;
  const isCpu = device.kind === 'cpu';
  if (test === 'cache') {
    // A GPU's driver may report any level of cache. This is within most second levels, and past every first.
    return isCpu
      ? clamp(device.cacheBytes / 8, MIB / 4, 4 * MIB)
      : knob('CACHE', clamp(device.cacheBytes / 2, MIB / 2, 2 * MIB));
  }
  // A CPU computes each texel's address in software, which limits it long before memory does.
  const wanted = test === 'image' && isCpu ? 2 * cacheBound(device) : knob('PAST', 8) * cacheBound(device);
  const room = Math.min(device.maxAllocationBytes / 2, device.memoryBytes / 4, 1024 * MIB * knob('ROOM', 1));
  return 2 ** Math.floor(Math.log2(clamp(wanted, 64 * MIB, room)));
}
