import type { Handover } from '../../plan/resources.ts';
import type { Copy, Launch, Memory } from '../backend.ts';
import type { Handle } from '../foreign.ts';
import { hostMemoryAt, isOnHost, type HostMemory } from '../host-memory.ts';
import type { Api } from './api.ts';
import { launchOf } from './events.ts';
import type { ClMemory, Context } from './memory.ts';
import { check } from './status.ts';

export interface MappedMemory extends HostMemory {
  handle: Handle;
  bindHandover(handover: Handover): Launch;
}

const READ_WRITE_ON_HOST = 0x11;
const MAP_READ_WRITE = 3;
const MAP_FLAGS = { 'map-for-reading': 1, 'map-for-overwriting': 4 };

export function createMapped({ cl, context, queue }: Context, bytes: number): MappedMemory {
  const handle = cl.checked.CreateBuffer(context, READ_WRITE_ON_HOST, bytes, null);
  const map = (blocking: 0 | 1, flags: number, event: BigUint64Array | null): Handle =>
    cl.checked.EnqueueMapBuffer(queue, handle, blocking, flags, 0, bytes, 0, null, event);
  let address = map(1, MAP_READ_WRITE, null);
  const unmap = (event: BigUint64Array | null): number =>
    cl.EnqueueUnmapMemObject(queue, handle, address, 0, null, event);
  const release = (): void => {
    unmap(null);
    cl.Finish(queue);
    cl.checked.ReleaseMemObject(handle);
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
      cl.checked.EnqueueWriteBuffer(queue, handleOf(to), 0, at, bytes, source, 0, null, event),
    );
  }
  if (isOnHost(to)) {
    const target = to.address() + BigInt(at);
    return launchOf(cl, (event) =>
      cl.checked.EnqueueReadBuffer(queue, handleOf(from), 0, at, bytes, target, 0, null, event),
    );
  }
  return launchOf(cl, (event) =>
    cl.checked.EnqueueCopyBuffer(queue, handleOf(from), handleOf(to), at, at, bytes, 0, null, event),
  );
}
