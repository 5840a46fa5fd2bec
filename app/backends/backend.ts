import type { CompilerReport } from '../model/compiler.ts';
import type { Device } from '../model/device.ts';

/** Where a device process finds its driver. */
export interface Runtime {
  api: Device['api'];
  /** A vendor's library, or null for the system's loader with all that it knows. */
  library: string | null;
  /** What registered it, for messages. */
  origin: string;
  /** The name under which the user registered it, which keeps its devices' ids apart from those of others. */
  name?: string;
  /** What its process needs in its environment. */
  env?: Record<string, string>;
}

/** A device as its driver describes it. `identity` tells it from the runtime's other devices. */
export interface FoundDevice extends Omit<Device, 'id'> {
  identity: string;
}

export interface Backend {
  devices(): FoundDevice[];
  open(identity: string): Session;
}

export interface Releasable {
  release(): void;
}

export interface ImageLayout {
  /** Width, height and, for a 3-D image, depth. */
  extent: number[];
  channels: 1 | 2 | 4;
  channelType: keyof typeof CHANNEL_BYTES;
  /** The kernel sees 8-bit and 16-bit integers as floats from 0, or -1, to 1. */
  isNormalized?: boolean;
}

export const CHANNEL_BYTES = { char: 1, uchar: 1, short: 2, ushort: 2, half: 2, int: 4, uint: 4, float: 4 };

export function imageBytes({ extent, channels, channelType }: ImageLayout): number {
  return extent.reduce((total, size) => total * size, channels * CHANNEL_BYTES[channelType]);
}

/** A buffer or an image. Transfers block, and start and end on multiples of `granuleBytes`. */
export interface Memory extends Releasable {
  readonly bytes: number;
  readonly granuleBytes: number;
  write(byteOffset: number, data: ArrayBufferView): void;
  read(byteOffset: number, data: ArrayBufferView): void;
}

/**
 * Memory that the host addresses. `pageable` and `pinned` can only be copied from and to. `mapped` is also a kernel's
 * argument: the host holds it at first, and kernels may use it between an unmap and the next map.
 */
export type HostPlace = 'pageable' | 'pinned' | 'mapped';

/** Between two buffers, of which one may be pageable or pinned. */
export interface Copy {
  from: Memory;
  to: Memory;
  /** The same in both. */
  byteOffset: number;
  bytes: number;
  /** The side queue runs beside the main one, in order too. */
  queue: 'main' | 'side';
}

/** A map for `overwriting` need not bring the device's contents back. */
export type Handover = 'unmap' | 'map-for-reading' | 'map-for-overwriting';

export interface Sampler {
  normalized: boolean;
  addressing: 'none' | 'clamp-to-edge' | 'clamp' | 'repeat' | 'mirrored-repeat';
  filter: 'nearest' | 'linear';
}

/** A value is passed as its bytes. */
export type Argument = { memory: Memory } | { value: ArrayBufferView } | { localBytes: number } | { sampler: Sampler };

/** A kernel with its arguments and sizes set, or another command that is ready to go. Enqueuing does not wait. */
export interface Launch extends Releasable {
  enqueue(): void;
  enqueueTimed(): Timestamps;
}

export interface Timestamps extends Releasable {
  /** Nanoseconds on the device's clock, once the queue has finished. Null where the API does not tell. */
  read(): { queued: bigint | null; submitted: bigint | null; start: bigint; end: bigint };
}

/** A point in the main queue. */
export interface Mark extends Releasable {
  /** Blocks until the device has passed it. Later commands keep running. */
  wait(): void;
}

/** A kernel's parameter, as the compiler saw it. */
export interface Parameter {
  name: string;
  /** As written, so perhaps a typedef; a pointer's ends with `*`. */
  typeName: string;
  kind: 'global' | 'constant' | 'local' | 'image' | 'sampler' | 'value';
  isReadOnly: boolean;
}

/** A program must be built with this for `parameters` to answer. */
export const PARAMETER_INFO_OPTION = '-cl-kernel-arg-info';

export interface Program extends Releasable {
  readonly log: string;
  kernels(): string[];
  parameters(kernel: string): Parameter[];
  /** Its `reqd_work_group_size`, if it has one. */
  requiredGroup(kernel: string): number[] | null;
  /** What its own `__local` variables take. */
  localBytes(kernel: string): number;
  maxGroupSize(kernel: string): number;
  /** What the compiler tells of these kernels. */
  report(kernels: string[]): CompilerReport;
  /** A `__constant__` array at file scope, as a buffer that lives as long as the program. Only CUDA has such. */
  constantArray?(name: string): Memory;
  bind(kernel: string, args: Argument[], global: number[], local: number[] | null): Launch;
}

/** One device with an in-order main queue, and a side queue for copies. What it cannot do is thrown as `Unsupported`. */
export interface Session extends Releasable {
  /** False where the driver refused a profiling queue. */
  readonly hasClock: boolean;
  build(source: string, options: string[]): Program;
  createBuffer(bytes: number): Memory;
  /** A buffer and the memory just before it, or null where the device cannot place one so. The margin is whole pages. */
  createBufferWithMargin(bytes: number, marginBytes: number): { memory: Memory; margin: Memory } | null;
  createImage(layout: ImageLayout): Memory;
  createHostMemory(bytes: number, place: HostPlace): Memory;
  /** Enqueues a copy between two buffers or two images of one size. */
  copy(from: Memory, to: Memory): void;
  /** Enqueues setting the first `bytes` of a buffer on the device to one byte. */
  fill(buffer: Memory, bytes: number, byte: number): void;
  bindCopy(copy: Copy): Launch;
  bindHandover(mapped: Memory, handover: Handover): Launch;
  /** Records what `enqueue` puts in the main queue, without running it, to be replayed as one command. */
  record(enqueue: () => void): Launch;
  /** What the main queue gets from now on waits for all that the side queue has so far. The host does not wait. */
  joinQueues(): void;
  mark(): Mark;
  /** Sends what both queues hold to the device, without waiting. */
  flush(): void;
  /** Waits for both queues. */
  finish(): void;
}

export class BuildError extends Error {
  readonly log: string;

  constructor(message: string, log: string) {
    super(message);
    this.log = log;
  }
}
