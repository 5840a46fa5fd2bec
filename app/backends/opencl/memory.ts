import { Unsupported } from '../../model/errors.ts';
import { plural } from '../../model/format.ts';
import type { ImageLayout, Memory } from '../backend.ts';
import { sizes, type Api, type Handle } from './api.ts';
import { check, create, listWords } from './status.ts';

export interface Context {
  cl: Api;
  device: Handle;
  context: Handle;
  queue: Handle;
}

export interface ClMemory extends Memory {
  handle: Handle;
  copyTo(target: Handle): void;
}

const READ_WRITE = 1;
const IMAGE_TYPES: Record<number, number> = { 2: 0x10f1, 3: 0x10f2 };
const CHANNEL_ORDERS = { 1: 0x10b0, 2: 0x10b2, 4: 0x10b5 };
const CHANNEL_TYPES = { int: 0x10d9, uint: 0x10dc, float: 0x10de };
const NO_EVENTS = [0, null, null] as const;

export function createBuffer({ cl, context, queue }: Context, bytes: number): ClMemory {
  const handle = create('clCreateBuffer', (status) => cl.CreateBuffer(context, READ_WRITE, bytes, null, status));
  return {
    handle,
    bytes,
    granuleBytes: 1,
    write: (at, data) =>
      check('clEnqueueWriteBuffer', cl.EnqueueWriteBuffer(queue, handle, 1, at, data.byteLength, data, ...NO_EVENTS)),
    read: (at, data) =>
      check('clEnqueueReadBuffer', cl.EnqueueReadBuffer(queue, handle, 1, at, data.byteLength, data, ...NO_EVENTS)),
    copyTo: (target) =>
      check('clEnqueueCopyBuffer', cl.EnqueueCopyBuffer(queue, handle, target, 0, 0, bytes, ...NO_EVENTS)),
    release: () => check('clReleaseMemObject', cl.ReleaseMemObject(handle)),
  };
}

/** Asked beforehand, because drivers disagree on the error code for a format that they lack. */
function supportsFormat(cl: Api, context: Handle, imageType: number, format: Uint32Array): boolean {
  const formats = listWords('clGetSupportedImageFormats', (...out) =>
    cl.GetSupportedImageFormats(context, READ_WRITE, imageType, ...out),
  );
  return formats.includes(new BigUint64Array(format.buffer)[0]);
}

export function createImage({ cl, context, queue }: Context, { extent, channels, channelType }: ImageLayout): ClMemory {
  const [width, height, depth = 1] = extent;
  const format = Uint32Array.of(CHANNEL_ORDERS[channels], CHANNEL_TYPES[channelType]);
  if (!supportsFormat(cl, context, IMAGE_TYPES[extent.length], format)) {
    throw new Unsupported(
      `This device has no ${extent.length}-D images with ${plural(channels, 'channel')} of ${channelType}.`,
    );
  }
  // cl_image_desc: type, extent, then array size, pitches, mip levels and a buffer, all unused.
  const description = sizes([IMAGE_TYPES[extent.length], width, height, depth, 0, 0, 0, 0, 0]);
  const handle = create('clCreateImage', (status) =>
    cl.CreateImage(context, READ_WRITE, format, description, null, status),
  );

  const bytes = width * height * depth * channels * 4;
  const granuleBytes = bytes / extent[extent.length - 1];
  /** Whole rows of a 2-D image, whole slices of a 3-D one. */
  const window = (at: number, length: number): [origin: BigUint64Array, region: BigUint64Array] => {
    const [first, count] = [at / granuleBytes, length / granuleBytes];
    return extent.length === 2
      ? [sizes([0, first, 0]), sizes([width, count, 1])]
      : [sizes([0, 0, first]), sizes([width, height, count])];
  };
  const [origin, whole] = window(0, bytes);
  return {
    handle,
    bytes,
    granuleBytes,
    write: (at, data) =>
      check(
        'clEnqueueWriteImage',
        cl.EnqueueWriteImage(queue, handle, 1, ...window(at, data.byteLength), 0, 0, data, ...NO_EVENTS),
      ),
    read: (at, data) =>
      check(
        'clEnqueueReadImage',
        cl.EnqueueReadImage(queue, handle, 1, ...window(at, data.byteLength), 0, 0, data, ...NO_EVENTS),
      ),
    copyTo: (target) =>
      check('clEnqueueCopyImage', cl.EnqueueCopyImage(queue, handle, target, origin, origin, whole, ...NO_EVENTS)),
    release: () => check('clReleaseMemObject', cl.ReleaseMemObject(handle)),
  };
}
