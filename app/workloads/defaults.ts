// What the workloads' default sweeps have in common.
import { cacheBound, isEmulated, type Device } from '../model/devices/device.ts';

/** With no device chosen, a CPU is assumed, since its small defaults suit any device. */
export function mayRunOnCpu(devices: Device[]): boolean {
  return devices.length === 0 || devices.some(({ kind }) => kind === 'cpu');
}

/** Sizes are the same for all devices, so that they compare, and must then suit the slowest. */
export const hasEmulated = (devices: Device[]): boolean => devices.some(isEmulated);

/** Whether each device is a card that can allocate this much at once, and hold several such arrays. */
export function suitsLargeArrays(devices: Device[], bytes: number): boolean {
  const hasRoom = ({ maxAllocationBytes, memoryBytes }: Device): boolean =>
    bytes <= Math.min(maxAllocationBytes, memoryBytes / 3);
  return !mayRunOnCpu(devices) && devices.every(hasRoom);
}

/**
 * A power of two of elements, the same for all devices so that they compare. One float array of that length is `caches`
 * times the largest cache, unless `arrays` arrays of doubles would then not fit in some device's memory.
 */
export function lengthBeyondCache(
  devices: Device[],
  wanted: { least: number; caches: number; arrays: number },
): number {
  const caches = devices.map((device) => (wanted.caches * cacheBound(device)) / 4);
  // An emulator's own work limits it long before memory does.
  const length = hasEmulated(devices) ? wanted.least / 4 : Math.max(wanted.least, ...caches);
  const bytes = devices.map((device) => Math.min(device.maxAllocationBytes, device.memoryBytes / wanted.arrays));
  return 2 ** Math.min(Math.ceil(Math.log2(length)), Math.floor(Math.log2(Math.min(...bytes) / 8)));
}
