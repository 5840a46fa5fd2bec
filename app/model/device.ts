import { z } from 'zod';

export const deviceSchema = z.object({
  /** Stable across restarts, enumeration order and driver upgrades. */
  id: z.string(),
  name: z.string(),
  api: z.enum(['opencl', 'cuda']),
  kind: z.enum(['gpu', 'cpu', 'accelerator']),
  vendor: z.string(),
  platform: z.string(),
  driver: z.string(),
  version: z.string(),
  computeUnits: z.number(),
  clockMhz: z.number(),
  memoryBytes: z.number(),
  maxAllocationBytes: z.number(),
  /** On GPUs, what the driver reports, which is often not the last level. */
  cacheBytes: z.number(),
  localMemoryBytes: z.number(),
  constantMemoryBytes: z.number(),
  maxGroupSize: z.number(),
  maxGroupShape: z.array(z.number()),
  fp64: z.boolean(),
  fp16: z.boolean(),
  images: z
    .object({
      max2d: z.array(z.number()),
      max3d: z.array(z.number()),
      writes3d: z.boolean(),
    })
    .nullable(),
  extensions: z.array(z.string()),
});
export type Device = z.infer<typeof deviceSchema>;

/** A runtime that is installed but gave no devices. */
export interface RuntimeProblem {
  runtime: string;
  message: string;
}

export interface DeviceList {
  devices: Device[];
  problems: RuntimeProblem[];
}

const GPU_CACHE_BOUND = 128 * 2 ** 20;

/** The most that the last-level cache may hold. An H200 reports 4 MB and has 60, so GPUs get a floor. */
export function cacheBound(device: Device): number {
  return device.kind === 'cpu' ? device.cacheBytes : Math.max(device.cacheBytes, GPU_CACHE_BOUND);
}

/** The device's name, with its id where another of `among` has the same name. */
export function deviceLabel(
  device: Pick<Device, 'id' | 'name'>,
  among: readonly Pick<Device, 'id' | 'name'>[],
): string {
  const ambiguous = among.some((other) => other.name === device.name && other.id !== device.id);
  return ambiguous ? `${device.name} (${device.id})` : device.name;
}
