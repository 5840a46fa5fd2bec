import koffi from 'koffi';
import { unlessThrown } from '../../model/errors.ts';
import { OutOfMemory } from '../backend.ts';
import { P, TEXT, type Arguments, type Handle } from '../foreign.ts';

const [INT, UINT, SIZE] = ['int', 'uint', 'size_t'] as const;

/** The part of CUDA 12's driver API that Weir calls: each function's parameters, and its symbol's version. */
const SIGNATURES = {
  Init: [[UINT]],
  DriverGetVersion: [[P]],
  DeviceGetCount: [[P]],
  DeviceGet: [[P, INT]],
  DeviceGetName: [[P, INT, INT]],
  DeviceGetUuid: [[P, INT], '_v2'],
  DeviceGetAttribute: [[P, INT, INT]],
  DeviceTotalMem: [[P, INT], '_v2'],
  DevicePrimaryCtxRetain: [[P, INT]],
  DevicePrimaryCtxRelease: [[INT], '_v2'],
  CtxSetCurrent: [[P]],
  StreamCreate: [[P, UINT]],
  StreamDestroy: [[P], '_v2'],
  StreamSynchronize: [[P]],
  StreamWaitEvent: [[P, P, UINT]],
  StreamBeginCapture: [[P, INT], '_v2'],
  StreamEndCapture: [[P, P]],
  GraphInstantiateWithFlags: [[P, P, SIZE]],
  GraphLaunch: [[P, P]],
  GraphDestroy: [[P]],
  GraphExecDestroy: [[P]],
  EventCreate: [[P, UINT]],
  EventDestroy: [[P], '_v2'],
  EventRecord: [[P, P]],
  EventSynchronize: [[P]],
  EventElapsedTime: [[P, P, P]],
  MemAlloc: [[P, SIZE], '_v2'],
  MemFree: [[P], '_v2'],
  MemHostAlloc: [[P, SIZE, UINT]],
  MemFreeHost: [[P]],
  MemHostRegister: [[P, SIZE, UINT], '_v2'],
  MemHostUnregister: [[P]],
  MemHostGetDevicePointer: [[P, P, UINT], '_v2'],
  MemcpyHtoDAsync: [[P, P, SIZE, P], '_v2'],
  MemcpyDtoHAsync: [[P, P, SIZE, P], '_v2'],
  MemcpyDtoDAsync: [[P, P, SIZE, P], '_v2'],
  MemsetD8Async: [[P, UINT, SIZE, P]],
  Memcpy3DAsync: [[P, P], '_v2'],
  Array3DCreate: [[P, P], '_v2'],
  ArrayDestroy: [[P]],
  TexObjectCreate: [[P, P, P, P]],
  TexObjectDestroy: [[P]],
  SurfObjectCreate: [[P, P]],
  SurfObjectDestroy: [[P]],
  ModuleLoadData: [[P, P]],
  ModuleUnload: [[P]],
  ModuleGetFunction: [[P, P, TEXT]],
  ModuleGetGlobal: [[P, P, P, TEXT], '_v2'],
  FuncGetAttribute: [[P, INT, P]],
  FuncSetAttribute: [[P, INT, INT]],
  OccupancyMaxActiveBlocksPerMultiprocessor: [[P, P, INT, SIZE]],
  LaunchKernelEx: [[P, P, P, P]],
  ProfilerStart: [[]],
  ProfilerStop: [[]],
} as const;

/** Each function throws `DriverError`, or `OutOfMemory` where memory ran out. */
export type Api = { [Name in keyof typeof SIGNATURES]: (...args: Arguments<(typeof SIGNATURES)[Name][0]>) => void };

export class DriverError extends Error {
  readonly status: number;

  constructor(message: string, status: number) {
    super(message);
    this.status = status;
  }
}

const OUT_OF_MEMORY = 2;

/** Illegal and misaligned addresses, traps and the like. They poison the context, so its process must end. */
const FAULTS = [700, 710, 714, 715, 716, 717, 718, 719];

export function loadApi(path: string): Api {
  // The compilers run on koffi's stack, and need more than its default size.
  if (koffi.config().sync_stack_size !== 2 ** 24) koffi.config({ sync_stack_size: 2 ** 24 });
  const library = koffi.load(path);
  const errorName = library.func('cuGetErrorName', INT, [INT, P]);
  const failure = (call: string, status: number): Error => {
    const word = new BigUint64Array(1);
    const name = errorName(status, word) === 0 ? (koffi.decode(word, TEXT) as string) : 'an unknown error';
    const message = `${call} failed with ${name} (${status}).${FAULTS.includes(status) ? ' A kernel faulted; it probably went out of bounds.' : ''}`;
    return status === OUT_OF_MEMORY ? new OutOfMemory(message) : new DriverError(message, status);
  };
  const functions = Object.entries(SIGNATURES).map(([name, [parameters, version = '']]) => {
    const call = library.func(`cu${name}${version}`, INT, [...parameters]);
    const checked = (...args: unknown[]): void => {
      const status = call(...args) as number;
      if (status !== 0) throw failure(`cu${name}`, status);
    };
    return [name, checked];
  });
  return Object.fromEntries(functions) as Api;
}

const word = new BigUint64Array(1);

/** Calls a function that gives a handle, or a size, through its first parameter. */
export function create(make: (out: BigUint64Array) => void): Handle {
  make(word);
  return word[0];
}

export function askNumber(ask: (out: Int32Array) => void): number {
  const out = new Int32Array(1);
  ask(out);
  return out[0];
}

/** After a kernel fault every call fails, and an error from cleaning up would hide the first one. */
export function quietly(release: () => void): void {
  unlessThrown(release, undefined, DriverError);
}
