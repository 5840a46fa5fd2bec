import koffi from 'koffi';
import type { Memory } from './backend.ts';

/** Memory whose address a driver can be given. */
export interface HostMemory extends Memory {
  address(): bigint;
}

const bytesIn = (data: ArrayBufferView): Uint8Array => new Uint8Array(data.buffer, data.byteOffset, data.byteLength);

export function isOnHost(memory: Memory): memory is HostMemory {
  return 'address' in memory;
}

export function createPageable(bytes: number): HostMemory {
  const whole = new Uint8Array(new ArrayBuffer(bytes));
  const address = koffi.address(whole);
  return {
    bytes,
    granuleBytes: 1,
    address: () => address,
    write: (at, data) => whole.set(bytesIn(data), at),
    read: (at, data) => bytesIn(data).set(whole.subarray(at, at + data.byteLength)),
    release: () => undefined,
  };
}

/** Memory that a driver owns. It is copied in and out, because a view of it aborts Electron. */
export function hostMemoryAt(address: () => bigint, bytes: number, release: () => void): HostMemory {
  return {
    bytes,
    granuleBytes: 1,
    address,
    write: (at, data) => koffi.encode(address(), at, 'uint8', bytesIn(data), data.byteLength),
    read: (at, data) => bytesIn(data).set(koffi.decode(address(), at, 'uint8', data.byteLength) as Uint8Array),
    release,
  };
}
