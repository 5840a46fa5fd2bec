import { Unsupported } from '../../model/errors.ts';
import { plural } from '../../model/format.ts';
import { CHANNEL_ORDERS, imageBytes, type ImageLayout } from '../../plan/resources.ts';
import type { Image, Memory, Releasable } from '../backend.ts';
import type { Handle } from '../foreign.ts';
import { sizes, type Api } from './api.ts';
import { CHANNEL_TYPES, IMAGE_TYPES, LAYERED_TYPES, NORMALIZED_TYPES, USUAL_ORDERS } from './codes.ts';
import { alignmentOf } from './describe.ts';
import type { Slabs } from './slabs.ts';
import { listWords, numberIn, queryBytes } from './status.ts';

export interface Context {
  cl: Api;
  device: Handle;
  context: Handle;
  queue: Handle;
  /** Where the driver works in host memory that it is given. */
  slabs?: Slabs;
}

export interface ClMemory extends Memory {
  handle: Handle;
  /** Of a sub-buffer, which can have none of its own. */
  parent?: { handle: Handle; byteOffset: number };
  copyTo(target: Handle): void;
}

const READ_WRITE = 1;
const READ_ONLY = 4;
const USE_HOST_PTR = 8;
const MAX_LAYERS = 0x1041;
const REGION = 0x1220;
const NO_EVENTS = [0, null, null] as const;

function allocate(
  { cl, slabs }: Context,
  bytes: number,
  create: (flags: number, host: Handle | null) => Handle,
  access = READ_WRITE,
): Pick<ClMemory, 'handle' | 'release'> {
  const slab = slabs?.take(bytes);
  let handle: Handle;
  try {
    handle = slab ? create(access | USE_HOST_PTR, slab.address) : create(access, null);
  } catch (error) {
    slab?.release();
    throw error;
  }
  const release = (): void => {
    cl.checked.ReleaseMemObject(handle);
    slab?.release();
  };
  return { handle, release };
}

export function createBuffer(owner: Context, bytes: number): ClMemory {
  const { cl, context } = owner;
  const { handle, release } = allocate(owner, bytes, (flags, host) =>
    cl.checked.CreateBuffer(context, flags, bytes, host),
  );
  return { ...bufferOf(owner, handle, bytes), release };
}

/** The buffer is the tail of a larger one. A device that needs a wider alignment refuses it. */
export function createBufferWithMargin(
  owner: Context,
  bytes: number,
  marginBytes: number,
): { memory: ClMemory; margin: ClMemory } | null {
  const parent = createBuffer(owner, marginBytes + bytes);
  const tail = owner.cl.CreateSubBuffer(parent.handle, READ_WRITE, REGION, sizes([marginBytes, bytes]), null);
  if (tail) {
    const memory = { ...bufferOf(owner, tail, bytes), parent: { handle: parent.handle, byteOffset: marginBytes } };
    return { memory, margin: { ...parent, bytes: marginBytes } };
  }
  parent.release();
  return null;
}

/** The buffer from that byte on. The caller releases it. */
export function createTail({ cl, device }: Context, { handle, bytes, parent }: ClMemory, byteOffset: number): Handle {
  const region = sizes([(parent?.byteOffset ?? 0) + byteOffset, bytes - byteOffset]);
  const tail = cl.CreateSubBuffer(parent?.handle ?? handle, READ_WRITE, REGION, region, null);
  if (tail) return tail;
  throw new Unsupported(
    `This device cannot begin a sub-buffer at byte ${byteOffset}. It takes multiples of ${alignmentOf(cl, device)}.`,
  );
}

/** OpenCL has no such call, but NVIDIA's driver pins the host memory of a buffer that uses some. */
export function pin({ cl, context }: Context, memory: Uint8Array): Releasable | null {
  const handle = cl.CreateBuffer(context, READ_WRITE | USE_HOST_PTR, memory.length, memory, null);
  return handle ? { release: () => void cl.ReleaseMemObject(handle) } : null;
}

export function fillBuffer({ cl, queue }: Context, { handle }: ClMemory, bytes: number, byte: number): void {
  // A wider pattern is written faster, but must divide the length.
  const pattern = new Uint8Array([16, 4].find((width) => bytes % width === 0) ?? 1).fill(byte);
  cl.checked.EnqueueFillBuffer(queue, handle, pattern, pattern.length, 0, bytes, ...NO_EVENTS);
}

function bufferOf({ cl, queue }: Context, handle: Handle, bytes: number): ClMemory {
  return {
    handle,
    bytes,
    granuleBytes: 1,
    write: (at, data) => cl.checked.EnqueueWriteBuffer(queue, handle, 1, at, data.byteLength, data, ...NO_EVENTS),
    read: (at, data) => cl.checked.EnqueueReadBuffer(queue, handle, 1, at, data.byteLength, data, ...NO_EVENTS),
    copyTo: (target) => cl.checked.EnqueueCopyBuffer(queue, handle, target, 0, 0, bytes, ...NO_EVENTS),
    release: () => cl.checked.ReleaseMemObject(handle),
  };
}

/** Asked beforehand, because drivers disagree on the error code for a format that they lack. */
function supportsFormat(cl: Api, context: Handle, access: number, imageType: number, format: Uint32Array): boolean {
  const formats = listWords('clGetSupportedImageFormats', (...out) =>
    cl.GetSupportedImageFormats(context, access, imageType, ...out),
  );
  return formats.includes(new BigUint64Array(format.buffer)[0]);
}

export function createImage(owner: Context, layout: ImageLayout, isOnlyRead = false): ClMemory & Image {
  const { cl, context, device, queue } = owner;
  const { extent, channels, channelType, isNormalized, isLayered, order } = layout;
  const [width, height = 1, depth = 1] = isLayered ? extent.slice(0, -1) : extent;
  const [type, layers] = isLayered
    ? [LAYERED_TYPES[extent.length], extent[extent.length - 1]]
    : [IMAGE_TYPES[extent.length], 0];
  const format = Uint32Array.of(
    order ? CHANNEL_ORDERS[order].code : USUAL_ORDERS[channels],
    (isNormalized ? NORMALIZED_TYPES : CHANNEL_TYPES)[channelType],
  );
  // Kernels can only read some formats, such as sRGB, and on some devices all 3-D images.
  const access = [READ_WRITE, ...(isOnlyRead ? [READ_ONLY] : [])].find((each) =>
    supportsFormat(cl, context, each, type, format),
  );
  if (!access) {
    const kind = isLayered ? `${extent.length - 1}-D image arrays` : `${extent.length}-D images`;
    const held = order ? `${order} channels` : plural(channels, 'channel');
    throw new Unsupported(`This device has no ${kind} with ${held} of ${channelType}.`);
  }
  const most = layers && numberIn(queryBytes((...query) => cl.GetDeviceInfo(device, MAX_LAYERS, ...query)));
  if (layers > most)
    throw new Unsupported(`It needs an image array of ${layers} layers; this device's limit is ${most}.`);
  // cl_image_desc: type, extent and layers, then pitches, mip levels and a buffer, all unused.
  const description = sizes([type, width, height, depth, layers, 0, 0, 0, 0]);
  const bytes = imageBytes(layout);
  const create = (flags: number, host: Handle | null): Handle =>
    cl.checked.CreateImage(context, flags, format, description, host);
  const { handle, release } = allocate(owner, bytes, create, access);

  const granuleBytes = bytes / extent[extent.length - 1];
  /** A range along the last extent, with all of the others. */
  const window = (at: number, length: number): [origin: BigUint64Array, region: BigUint64Array] => [
    sizes([0, 0, 0].with(extent.length - 1, at / granuleBytes)),
    sizes([...extent.slice(0, -1), length / granuleBytes, 1, 1].slice(0, 3)),
  ];
  const [origin, whole] = window(0, bytes);
  return {
    handle,
    bytes,
    granuleBytes,
    write: (at, data) =>
      cl.checked.EnqueueWriteImage(queue, handle, 1, ...window(at, data.byteLength), 0, 0, data, ...NO_EVENTS),
    read: (at, data) =>
      cl.checked.EnqueueReadImage(queue, handle, 1, ...window(at, data.byteLength), 0, 0, data, ...NO_EVENTS),
    copyRange(at, length, direction, buffer) {
      const [other, range] = [(buffer as ClMemory).handle, window(at, length)];
      if (direction === 'to') cl.checked.EnqueueCopyImageToBuffer(queue, handle, other, ...range, 0, ...NO_EVENTS);
      else cl.checked.EnqueueCopyBufferToImage(queue, other, handle, 0, ...range, ...NO_EVENTS);
    },
    copyTo: (target) => cl.checked.EnqueueCopyImage(queue, handle, target, origin, origin, whole, ...NO_EVENTS),
    release,
  };
}
