import { OutOfMemory } from '../backend.ts';
import type { Handle } from '../foreign.ts';

/** From -1 down. */
const RUNTIME_ERRORS = `DEVICE_NOT_FOUND DEVICE_NOT_AVAILABLE COMPILER_NOT_AVAILABLE MEM_OBJECT_ALLOCATION_FAILURE
  OUT_OF_RESOURCES OUT_OF_HOST_MEMORY PROFILING_INFO_NOT_AVAILABLE MEM_COPY_OVERLAP IMAGE_FORMAT_MISMATCH
  IMAGE_FORMAT_NOT_SUPPORTED BUILD_PROGRAM_FAILURE MAP_FAILURE MISALIGNED_SUB_BUFFER_OFFSET
  EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST COMPILE_PROGRAM_FAILURE LINKER_NOT_AVAILABLE LINK_PROGRAM_FAILURE
  DEVICE_PARTITION_FAILED KERNEL_ARG_INFO_NOT_AVAILABLE`.split(/\s+/);

/** From -30 down, each after `INVALID_`. */
const INVALID_THINGS = `VALUE DEVICE_TYPE PLATFORM DEVICE CONTEXT QUEUE_PROPERTIES COMMAND_QUEUE HOST_PTR MEM_OBJECT
  IMAGE_FORMAT_DESCRIPTOR IMAGE_SIZE SAMPLER BINARY BUILD_OPTIONS PROGRAM PROGRAM_EXECUTABLE KERNEL_NAME
  KERNEL_DEFINITION KERNEL ARG_INDEX ARG_VALUE ARG_SIZE KERNEL_ARGS WORK_DIMENSION WORK_GROUP_SIZE WORK_ITEM_SIZE
  GLOBAL_OFFSET EVENT_WAIT_LIST EVENT OPERATION GL_OBJECT BUFFER_SIZE MIP_LEVEL GLOBAL_WORK_SIZE PROPERTY
  IMAGE_DESCRIPTOR COMPILER_OPTIONS LINKER_OPTIONS DEVICE_PARTITION_COUNT PIPE_SIZE DEVICE_QUEUE SPEC_ID`.split(/\s+/);

const NAMES = new Map<number, string>([
  ...RUNTIME_ERRORS.map((name, index): [number, string] => [-1 - index, `CL_${name}`]),
  ...INVALID_THINGS.map((name, index): [number, string] => [-30 - index, `CL_INVALID_${name}`]),
  [-1001, 'CL_PLATFORM_NOT_FOUND_KHR'],
  [-9999, "NVIDIA's illegal memory access"],
]);

const ALLOCATION_FAILURE = -4;

/** How GPU drivers report a kernel that faulted, when the queue is next waited for. */
const FAULT_CODES = [-5, -36, -9999];

export function statusName(status: number): string {
  return `${NAMES.get(status) ?? 'an unknown error'} (${status})`;
}

export function check(call: string, status: number): void {
  if (status === 0) return;
  const isFault = ['clFinish', 'clWaitForEvents'].includes(call) && FAULT_CODES.includes(status);
  const message = `${call} failed with ${statusName(status)}.${isFault ? ' A kernel probably went out of bounds.' : ''}`;
  throw status === ALLOCATION_FAILURE ? new OutOfMemory(message) : new Error(message);
}

/** Calls a function that gives a handle and reports through its last parameter. */
export function create(call: string, make: (status: Int32Array) => Handle): Handle {
  const status = new Int32Array(1);
  const handle = make(status);
  check(call, status[0]);
  return handle;
}

type Getter = (size: number, value: ArrayBufferView | null, sizeOut: ArrayBufferView | null) => number;

/** The answer to a clGet...Info call; empty where the driver does not know the question. */
export function queryBytes(get: Getter): Buffer {
  const size = new BigUint64Array(1);
  if (get(0, null, size) !== 0) return Buffer.alloc(0);
  const value = Buffer.alloc(Number(size[0]));
  return value.length > 0 && get(value.length, value, null) === 0 ? value : Buffer.alloc(0);
}

export function queryText(get: Getter): string {
  return queryBytes(get).toString().replaceAll('\0', '').trim();
}

/** Zero where the driver does not know the question. */
export function numberIn(answer: Buffer): number {
  return Number(Buffer.concat([answer], 8).readBigUInt64LE());
}

export type Lister = (size: number, words: BigUint64Array | null, count: Uint32Array | null) => number;

const NOTHING_FOUND = [-1, -1001];

/** The answer to a call that lists 64-bit things: words, or image formats. */
export function listWords(call: string, list: Lister): bigint[] {
  const count = new Uint32Array(1);
  const status = list(0, null, count);
  if (NOTHING_FOUND.includes(status)) return [];
  check(call, status);
  const words = new BigUint64Array(count[0]);
  if (words.length > 0) check(call, list(words.length, words, null));
  return [...words];
}
