// What the workloads' default sweeps have in common.
import { cacheBound, type Device } from '../model/devices/device.ts';

/** With no device chosen, a CPU is assumed, since its small defaults suit any device. */
export function mayRunOnCpu(devices: Device[]): boolean {
  return devices.length === 0 || devices.some(({ kind }) => kind === 'cpu');
}

/**
 * A power of two of elements, the same for all devices so that they compare. One float array of that length is `caches`
 * times the largest cache, unless `arrays` arrays of doubles would then not fit in some device's memory.
 */
export function lengthBeyondCache(
  devices: Device[],
  wanted: { least: number; caches: number; arrays: number },
): number {
  const length = Math.max(wanted.least, ...devices.map((device) => (wanted.caches * cacheBound(device)) / 4));
  const bytes = devices.map((device) => Math.min(device.maxAllocationBytes, device.memoryBytes / wanted.arrays));
  return 2 ** Math.min(Math.ceil(Math.log2(length)), Math.floor(Math.log2(Math.min(...bytes) / 8)));
}
