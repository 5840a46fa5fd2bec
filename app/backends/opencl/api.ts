import koffi from 'koffi';

export type Handle = bigint;
type Out = ArrayBufferView | null;
type Sizes = BigUint64Array | null;
type Query = [name: number, size: number, value: Out, sizeOut: Out];
type Waits = [count: number, waitFor: Out, event: Out];
type Host = ArrayBufferView | Handle;
type ImageTransfer = [Handle, Handle, blocking: 1, Sizes, Sizes, rowPitch: 0, slicePitch: 0, ArrayBufferView, ...Waits];
type BufferRange = [offset: number, size: number];
type BufferTransfer = [Handle, Handle, blocking: 0 | 1, ...BufferRange, Host, ...Waits];

/** The part of OpenCL 1.2 that Weir calls. */
export interface Api {
  GetPlatformInfo(platform: Handle, ...query: Query): number;
  GetDeviceIDs(platform: Handle, type: number, size: number, devices: Out, count: Out): number;
  GetDeviceInfo(device: Handle, ...query: Query): number;
  CreateContext(properties: Out, count: 1, devices: Out, notify: null, data: null, status: Out): Handle;
  ReleaseContext(context: Handle): number;
  CreateCommandQueue(context: Handle, device: Handle, properties: number, status: Out): Handle;
  ReleaseCommandQueue(queue: Handle): number;
  CreateBuffer(context: Handle, flags: number, size: number, host: null, status: Out): Handle;
  CreateSubBuffer(buffer: Handle, flags: number, type: number, region: Sizes, status: Out): Handle;
  CreateImage(context: Handle, flags: number, format: Out, description: Out, host: null, status: Out): Handle;
  ReleaseMemObject(memory: Handle): number;
  GetSupportedImageFormats(
    context: Handle,
    flags: number,
    type: number,
    size: number,
    formats: Out,
    count: Out,
  ): number;
  CreateSampler(context: Handle, normalized: number, addressing: number, filter: number, status: Out): Handle;
  ReleaseSampler(sampler: Handle): number;
  CreateProgramWithSource(context: Handle, count: 1, sources: string[], lengths: null, status: Out): Handle;
  ReleaseProgram(program: Handle): number;
  BuildProgram(program: Handle, count: 1, devices: Out, options: string, notify: null, data: null): number;
  GetProgramBuildInfo(program: Handle, device: Handle, ...query: Query): number;
  GetProgramInfo(program: Handle, ...query: Query): number;
  GetKernelInfo(kernel: Handle, ...query: Query): number;
  GetKernelArgInfo(kernel: Handle, index: number, ...query: Query): number;
  CreateKernel(program: Handle, name: string, status: Out): Handle;
  ReleaseKernel(kernel: Handle): number;
  SetKernelArg(kernel: Handle, index: number, size: number, value: Out): number;
  GetKernelWorkGroupInfo(kernel: Handle, device: Handle, ...query: Query): number;
  ReleaseEvent(event: Handle): number;
  GetEventProfilingInfo(event: Handle, ...query: Query): number;
  WaitForEvents(count: 1, events: Out): number;
  Flush(queue: Handle): number;
  EnqueueMarkerWithWaitList(queue: Handle, ...waits: Waits): number;
  EnqueueBarrierWithWaitList(queue: Handle, ...waits: Waits): number;
  EnqueueMapBuffer(
    queue: Handle,
    buffer: Handle,
    blocking: 0 | 1,
    flags: number,
    ...rest: [...BufferRange, ...Waits, status: Out]
  ): Handle;
  EnqueueUnmapMemObject(queue: Handle, buffer: Handle, address: Handle, ...waits: Waits): number;
  Finish(queue: Handle): number;
  EnqueueReadBuffer(...transfer: BufferTransfer): number;
  EnqueueWriteBuffer(...transfer: BufferTransfer): number;
  EnqueueCopyBuffer(
    queue: Handle,
    from: Handle,
    to: Handle,
    fromAt: number,
    toAt: number,
    size: number,
    ...waits: Waits
  ): number;
  EnqueueFillBuffer(
    queue: Handle,
    buffer: Handle,
    pattern: Out,
    patternBytes: number,
    ...rest: [...BufferRange, ...Waits]
  ): number;
  EnqueueReadImage(...transfer: ImageTransfer): number;
  EnqueueWriteImage(...transfer: ImageTransfer): number;
  EnqueueCopyImage(
    queue: Handle,
    from: Handle,
    to: Handle,
    fromAt: Sizes,
    toAt: Sizes,
    size: Sizes,
    ...waits: Waits
  ): number;
  EnqueueNDRangeKernel(
    queue: Handle,
    kernel: Handle,
    rank: number,
    offset: 0,
    global: Handle,
    local: Handle | 0,
    waitCount: 0,
    waitFor: 0,
    event: Handle | 0,
  ): number;
}

const P = 'void *';
/** A pointer as a bare number, which halves koffi's time for a call. */
const A = 'uintptr_t';
const QUERY = ['uint', 'size_t', P, P];
const WAITS = ['uint', P, P];
const BUFFER_TRANSFER = [P, P, 'uint', 'size_t', 'size_t', P, ...WAITS];
const IMAGE_TRANSFER = [P, P, 'uint', P, P, 'size_t', 'size_t', P, ...WAITS];

/** Each function's slot in the cl_khr_icd dispatch table, its result and its parameters. */
const SIGNATURES: Record<keyof Api, [slot: number, result: string, parameters: string[]]> = {
  GetPlatformInfo: [1, 'int', [P, ...QUERY]],
  GetDeviceIDs: [2, 'int', [P, 'uint64', 'uint', P, P]],
  GetDeviceInfo: [3, 'int', [P, ...QUERY]],
  CreateContext: [4, P, [P, 'uint', P, P, P, P]],
  ReleaseContext: [7, 'int', [P]],
  CreateCommandQueue: [9, P, [P, P, 'uint64', P]],
  ReleaseCommandQueue: [11, 'int', [P]],
  CreateBuffer: [14, P, [P, 'uint64', 'size_t', P, P]],
  ReleaseMemObject: [18, 'int', [P]],
  GetSupportedImageFormats: [19, 'int', [P, 'uint64', 'uint', 'uint', P, P]],
  CreateSampler: [22, P, [P, 'uint', 'uint', 'uint', P]],
  ReleaseSampler: [24, 'int', [P]],
  CreateProgramWithSource: [26, P, [P, 'uint', 'const char **', P, P]],
  ReleaseProgram: [29, 'int', [P]],
  BuildProgram: [30, 'int', [P, 'uint', P, 'const char *', P, P]],
  GetProgramInfo: [32, 'int', [P, ...QUERY]],
  GetProgramBuildInfo: [33, 'int', [P, P, ...QUERY]],
  CreateKernel: [34, P, [P, 'const char *', P]],
  ReleaseKernel: [37, 'int', [P]],
  SetKernelArg: [38, 'int', [P, 'uint', 'size_t', P]],
  GetKernelInfo: [39, 'int', [P, ...QUERY]],
  GetKernelWorkGroupInfo: [40, 'int', [P, P, ...QUERY]],
  WaitForEvents: [41, 'int', ['uint', P]],
  ReleaseEvent: [44, 'int', [P]],
  GetEventProfilingInfo: [45, 'int', [P, ...QUERY]],
  Flush: [46, 'int', [P]],
  Finish: [47, 'int', [P]],
  EnqueueReadBuffer: [48, 'int', BUFFER_TRANSFER],
  EnqueueWriteBuffer: [49, 'int', BUFFER_TRANSFER],
  EnqueueCopyBuffer: [50, 'int', [P, P, P, 'size_t', 'size_t', 'size_t', ...WAITS]],
  EnqueueReadImage: [51, 'int', IMAGE_TRANSFER],
  EnqueueWriteImage: [52, 'int', IMAGE_TRANSFER],
  EnqueueCopyImage: [53, 'int', [P, P, P, P, P, P, ...WAITS]],
  EnqueueMapBuffer: [56, P, [P, P, 'uint', 'uint64', 'size_t', 'size_t', ...WAITS, P]],
  EnqueueUnmapMemObject: [58, 'int', [P, P, P, ...WAITS]],
  EnqueueNDRangeKernel: [59, 'int', [A, A, 'uint', A, A, A, 'uint', A, A]],
  CreateSubBuffer: [82, P, [P, 'uint64', 'uint', P, P]],
  CreateImage: [96, P, [P, 'uint64', P, P, P, P]],
  GetKernelArgInfo: [101, 'int', [P, 'uint', ...QUERY]],
  EnqueueFillBuffer: [102, 'int', [P, P, P, 'size_t', 'size_t', 'size_t', ...WAITS]],
  EnqueueMarkerWithWaitList: [105, 'int', [P, ...WAITS]],
  EnqueueBarrierWithWaitList: [106, 'int', [P, ...WAITS]],
};

/** Makes the API from a way to find each function's address. */
export function bindApi(addressOf: (name: string, slot: number) => Handle | null): Api {
  const functions = Object.entries(SIGNATURES).map(([name, [slot, result, parameters]]) => {
    const address = addressOf(`cl${name}`, slot);
    if (!address) throw new Error(`it lacks cl${name}; Weir needs OpenCL 1.2`);
    return [name, koffi.decode(address, koffi.proto(result, parameters)) as unknown];
  });
  return Object.fromEntries(functions) as Api;
}

export function sizes(values: number[]): BigUint64Array {
  return BigUint64Array.from(values, BigInt);
}
