import type { Backend, FoundDevice, Session } from '../backend.ts';
import type { Handle } from './api.ts';
import { describeDevice } from './describe.ts';
import { createBuffer, createBufferWithMargin, createImage, type ClMemory } from './memory.ts';
import { loadPlatforms, type Platform } from './platforms.ts';
import { buildProgram } from './program.ts';
import { check, create, listWords } from './status.ts';

const ALL_DEVICE_TYPES = 0xffffffff;
const CONTEXT_PLATFORM = 0x1084n;
const QUEUE_PROFILING = 2;

export function openclBackend(library: string | null): Backend {
  const found = new Map<string, { platform: Platform; handle: Handle; device: FoundDevice }>();
  for (const platform of loadPlatforms(library)) {
    const handles = listWords('clGetDeviceIDs', (...out) =>
      platform.cl.GetDeviceIDs(platform.handle, ALL_DEVICE_TYPES, ...out),
    );
    for (const handle of handles) {
      const device = describeDevice(platform, handle);
      // Twins whose driver gives no serial can be told apart only by their order.
      while (found.has(device.identity)) device.identity += '+';
      found.set(device.identity, { platform, handle, device });
    }
  }
  return {
    devices: () => [...found.values()].map(({ device }) => device),
    open(identity) {
      const entry = found.get(identity);
      if (!entry) throw new Error('The runtime no longer lists this device.');
      return openSession(entry.platform, entry.handle);
    },
  };
}

function openSession({ cl, handle: platform }: Platform, device: Handle): Session {
  const properties = BigUint64Array.of(CONTEXT_PLATFORM, platform, 0n);
  const context = create('clCreateContext', (status) =>
    cl.CreateContext(properties, 1, BigUint64Array.of(device), null, null, status),
  );
  const profiling = cl.CreateCommandQueue(context, device, QUEUE_PROFILING, null);
  const queue =
    profiling || create('clCreateCommandQueue', (status) => cl.CreateCommandQueue(context, device, 0, status));
  const owner = { cl, device, context, queue };
  return {
    hasClock: Boolean(profiling),
    build: (source, options) => buildProgram(owner, source, options),
    createBuffer: (bytes) => createBuffer(owner, bytes),
    createBufferWithMargin: (bytes) => createBufferWithMargin(owner, bytes),
    createImage: (layout) => createImage(owner, layout),
    copy: (from, to) => (from as ClMemory).copyTo((to as ClMemory).handle),
    finish: () => check('clFinish', cl.Finish(queue)),
    release() {
      check('clReleaseCommandQueue', cl.ReleaseCommandQueue(queue));
      check('clReleaseContext', cl.ReleaseContext(context));
    },
  };
}
