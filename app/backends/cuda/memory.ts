import { unlessThrown } from '../../model/errors.ts';
import type { HostPlace } from '../../plan/resources.ts';
import type { Copy, Memory, Releasable } from '../backend.ts';
import type { Handle } from '../foreign.ts';
import { createPageable, hostMemoryAt, isOnHost } from '../host-memory.ts';
import { create, quietly, type Api } from './api.ts';
import type { Clock } from './clock.ts';

export interface Context {
  cu: Api;
  device: number;
  /** The main queue. */
  stream: Handle;
  clock: Clock;
  /** Grows whenever memory may have changed unseen, as in a graph. */
  generation: number;
}

export interface CudaBuffer extends Memory {
  pointer: Handle;
  /** Grows with each write, so that a copy in constant memory knows when it is stale. */
  version: number;
}

const HOST_ALLOC_DEVICEMAP = 2;

export function bufferAt(
  { cu, stream }: Context,
  pointer: Handle,
  bytes: number,
  release = (): void => undefined,
): CudaBuffer {
  const buffer: CudaBuffer = {
    pointer,
    bytes,
    granuleBytes: 1,
    version: 0,
    write(at, data) {
      buffer.version++;
      cu.MemcpyHtoDAsync(pointer + BigInt(at), data, data.byteLength, stream);
      cu.StreamSynchronize(stream);
    },
    read(at, data) {
      cu.MemcpyDtoHAsync(data, pointer + BigInt(at), data.byteLength, stream);
      cu.StreamSynchronize(stream);
    },
    release,
  };
  return buffer;
}

export function createBuffer(owner: Context, bytes: number): CudaBuffer {
  const pointer = create((out) => owner.cu.MemAlloc(out, bytes));
  return bufferAt(owner, pointer, bytes, () => quietly(() => owner.cu.MemFree(pointer)));
}

export function createBufferWithMargin(
  owner: Context,
  bytes: number,
  marginBytes: number,
): { memory: CudaBuffer; margin: CudaBuffer } {
  const whole = createBuffer(owner, marginBytes + bytes);
  return {
    memory: bufferAt(owner, whole.pointer + BigInt(marginBytes), bytes),
    margin: bufferAt(owner, whole.pointer, marginBytes, () => whole.release()),
  };
}

export function fillBuffer({ cu, stream }: Context, buffer: CudaBuffer, bytes: number, byte: number): void {
  buffer.version++;
  cu.MemsetD8Async(buffer.pointer, byte, bytes, stream);
}

export function createHostMemory(owner: Context, bytes: number, place: HostPlace): Memory {
  if (place === 'pageable') return createPageable(bytes);
  const { cu } = owner;
  const address = create((out) => cu.MemHostAlloc(out, bytes, place === 'mapped' ? HOST_ALLOC_DEVICEMAP : 0));
  const memory = hostMemoryAt(
    () => address,
    bytes,
    () => quietly(() => cu.MemFreeHost(address)),
  );
  if (place === 'pinned') return memory;
  const pointer = create((out) => cu.MemHostGetDevicePointer(out, address, 0));
  // The host's writes are not counted. NaN never equals an earlier version, so a copy of it is always refreshed.
  const mapped: CudaBuffer = { ...memory, pointer, version: NaN };
  return mapped;
}

export function pin({ cu }: Context, memory: Uint8Array): Releasable | null {
  return unlessThrown(() => {
    cu.MemHostRegister(memory, memory.length, 0);
    return { release: () => quietly(() => cu.MemHostUnregister(memory)) };
  }, null);
}

/** What enqueues the copy. */
export function copier(cu: Api, stream: Handle, { from, to, byteOffset, bytes }: Omit<Copy, 'queue'>): () => void {
  const [source, target] = [from, to].map(
    (end) => (isOnHost(end) ? end.address() : (end as CudaBuffer).pointer) + BigInt(byteOffset),
  );
  if (isOnHost(to)) return () => cu.MemcpyDtoHAsync(target, source, bytes, stream);
  const copy = isOnHost(from) ? cu.MemcpyHtoDAsync : cu.MemcpyDtoDAsync;
  return () => {
    (to as CudaBuffer).version++;
    copy(target, source, bytes, stream);
  };
}
