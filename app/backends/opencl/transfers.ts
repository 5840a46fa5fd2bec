import type { Handover } from '../../plan/resources.ts';
import type { Copy, Launch, Memory } from '../backend.ts';
import { hostMemoryAt, isOnHost, type HostMemory } from '../host-memory.ts';
import type { Api, Handle } from './api.ts';
import { launchOf } from './events.ts';
import type { ClMemory, Context } from './memory.ts';
import { check, create } from './status.ts';

export interface MappedMemory extends HostMemory {
  handle: Handle;
  bindHandover(handover: Handover): Launch;
}

const READ_WRITE_ON_HOST = 0x11;
const MAP_READ_WRITE = 3;
const MAP_FLAGS = { 'map-for-reading': 1, 'map-for-overwriting': 4 };

export function createMapped({ cl, context, queue }: Context, bytes: number): MappedMemory {
  const handle = create('clCreateBuffer', (status) =>
    cl.CreateBuffer(context, READ_WRITE_ON_HOST, bytes, null, status),
  );
  const map = (blocking: 0 | 1, flags: number, event: BigUint64Array | null): Handle =>
    create('clEnqueueMapBuffer', (status) =>
      cl.EnqueueMapBuffer(queue, handle, blocking, flags, 0, bytes, 0, null, event, status),
    );
  let address = map(1, MAP_READ_WRITE, null);
  const unmap = (event: BigUint64Array | null): number =>
    cl.EnqueueUnmapMemObject(queue, handle, address, 0, null, event);
  const release = (): void => {
    unmap(null);
    cl.Finish(queue);
    check('clReleaseMemObject', cl.ReleaseMemObject(handle));
  };
  return {
    ...hostMemoryAt(() => address, bytes, release),
    handle,
    bindHandover: (handover) =>
      launchOf(cl, (event) => {
        if (handover === 'unmap') check('clEnqueueUnmapMemObject', unmap(event));
        else address = map(0, MAP_FLAGS[handover], event);
      }),
  };
}

export function bindCopy(cl: Api, queue: Handle, { from, to, byteOffset: at, bytes }: Copy): Launch {
  const handleOf = (memory: Memory): Handle => (memory as ClMemory).handle;
  if (isOnHost(from)) {
    const source = from.address() + BigInt(at);
    return launchOf(cl, (event) =>
      check('clEnqueueWriteBuffer', cl.EnqueueWriteBuffer(queue, handleOf(to), 0, at, bytes, source, 0, null, event)),
    );
  }
  if (isOnHost(to)) {
    const target = to.address() + BigInt(at);
    return launchOf(cl, (event) =>
      check('clEnqueueReadBuffer', cl.EnqueueReadBuffer(queue, handleOf(from), 0, at, bytes, target, 0, null, event)),
    );
  }
  return launchOf(cl, (event) =>
    check(
      'clEnqueueCopyBuffer',
      cl.EnqueueCopyBuffer(queue, handleOf(from), handleOf(to), at, at, bytes, 0, null, event),
    ),
  );
}
