import { z } from 'zod';

export const deviceSchema = z.object({
  /** Stable across restarts, enumeration order and driver upgrades. */
  id: z.string(),
  name: z.string(),
  api: z.enum(['opencl', 'cuda']),
  /** The name under which the user registered its runtime. */
  runtime: z.string().optional(),
  /** The other machine that it is in. */
  host: z.string().optional(),
  /** Equal for one card under two APIs. */
  card: z.string().optional(),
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
  /** Where the runtime is sound, but lacks this. */
  lacks?: 'device' | 'compiler' | 'loader';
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

export function areSameHardware(a: Device, b: Device): boolean {
  return a.api !== b.api && a.name === b.name && a.host === b.host && a.card === b.card;
}

/** Each card once: under this API where it has both. */
export function withOneApiPerCard(devices: Device[], api: Device['api'] = 'opencl'): Device[] {
  return devices.filter((device) => device.api === api || !devices.some((other) => areSameHardware(device, other)));
}

export const API_NAMES: Record<Device['api'], string> = { opencl: 'OpenCL', cuda: 'CUDA' };

/** NVIDIA calls its OpenCL platform "NVIDIA CUDA", which reads as the other API. */
export function platformLabel({ api, platform }: Pick<Device, 'api' | 'platform'>): string {
  return api === 'opencl' ? platform.replace('CUDA', 'OpenCL') : platform;
}

type Named = Pick<Device, 'id' | 'name'> & Partial<Pick<Device, 'api' | 'runtime' | 'host'>>;

/** The device's name, with its runtime and host if it has them, and whatever else tells it from the others of `among`. */
export function deviceLabel(device: Named, among: readonly Named[] = []): string {
  const others = among.filter((other) => other.name === device.name && other.id !== device.id);
  const namesakes = others.filter(({ runtime, host }) => runtime === device.runtime && host === device.host);
  const { api } = device;
  const parts = [
    api && (api === 'cuda' || namesakes.some((other) => other.api !== api)) && API_NAMES[api],
    device.runtime,
    device.host && `at ${device.host}`,
    namesakes.some((other) => other.api === api) && device.id,
  ].filter(Boolean);
  return parts.length > 0 ? `${device.name} (${parts.join(', ')})` : device.name;
}

export function hasEnergyCounter({ kind, vendor }: Pick<Device, 'kind' | 'vendor'>): boolean {
  return kind === 'gpu' && vendor.startsWith('NVIDIA');
}
