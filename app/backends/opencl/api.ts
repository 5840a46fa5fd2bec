import koffi from 'koffi';
import { P, TEXT, TEXTS, type Arguments, type Handle } from '../foreign.ts';
import { check, create } from './status.ts';

/** A pointer as a bare number, which halves koffi's time for a call. */
const A = 'uintptr_t';
const QUERY = ['uint', 'size_t', P, P] as const;
const WAITS = ['uint', P, P] as const;
const BUFFER_TRANSFER = [P, P, 'uint', 'size_t', 'size_t', P, ...WAITS] as const;
const IMAGE_TRANSFER = [P, P, 'uint', P, P, 'size_t', 'size_t', P, ...WAITS] as const;

/** The part of OpenCL 1.2 that Weir calls: each function's slot in the cl_khr_icd dispatch table, result and parameters. */
const SIGNATURES = {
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
  CreateProgramWithSource: [26, P, [P, 'uint', TEXTS, P, P]],
  ReleaseProgram: [29, 'int', [P]],
  BuildProgram: [30, 'int', [P, 'uint', P, TEXT, P, P]],
  GetProgramInfo: [32, 'int', [P, ...QUERY]],
  GetProgramBuildInfo: [33, 'int', [P, P, ...QUERY]],
  CreateKernel: [34, P, [P, TEXT, P]],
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
  EnqueueCopyImageToBuffer: [54, 'int', [P, P, P, P, P, 'size_t', ...WAITS]],
  EnqueueCopyBufferToImage: [55, 'int', [P, P, P, 'size_t', P, P, ...WAITS]],
  EnqueueMapBuffer: [56, P, [P, P, 'uint', 'uint64', 'size_t', 'size_t', ...WAITS, P]],
  EnqueueUnmapMemObject: [58, 'int', [P, P, P, ...WAITS]],
  EnqueueNDRangeKernel: [59, 'int', [A, A, 'uint', A, A, A, 'uint', A, A]],
  CreateSubBuffer: [82, P, [P, 'uint64', 'uint', P, P]],
  CreateImage: [96, P, [P, 'uint64', P, P, P, P]],
  GetKernelArgInfo: [101, 'int', [P, 'uint', ...QUERY]],
  EnqueueFillBuffer: [102, 'int', [P, P, P, 'size_t', 'size_t', 'size_t', ...WAITS]],
  EnqueueMarkerWithWaitList: [105, 'int', [P, ...WAITS]],
  EnqueueBarrierWithWaitList: [106, 'int', [P, ...WAITS]],
} as const;

type Name = keyof typeof SIGNATURES;
type Call<Types extends readonly string[], Result> = (...args: Arguments<Types>) => Result;
type Entry = readonly [slot: number, result: string, parameters: readonly string[]];
type Raw<Signature extends Entry> = Call<Signature[2], Signature[1] extends typeof P ? Handle : number>;
type Checked<Signature extends Entry> = Signature extends readonly [
  number,
  typeof P,
  readonly [...infer Types extends string[], string],
]
  ? Call<Types, Handle>
  : Call<Signature[2], void>;

export type Api = { [Each in Name]: Raw<(typeof SIGNATURES)[Each]> } & {
  /** The same functions, which throw where they fail. One that gives a handle is called without its status parameter. */
  checked: { [Each in Name]: Checked<(typeof SIGNATURES)[Each]> };
};

/** Makes the API from a way to find each function's address. */
export function bindApi(addressOf: (name: string, slot: number) => Handle | null): Api {
  const [raw, checked]: Record<string, (...args: unknown[]) => unknown>[] = [{}, {}];
  for (const [name, [slot, result, parameters]] of Object.entries(SIGNATURES)) {
    const symbol = `cl${name}`;
    const address = addressOf(symbol, slot);
    if (!address) throw new Error(`it lacks ${symbol}; Weir needs OpenCL 1.2`);
    const call = (raw[name] = koffi.decode(address, koffi.proto(result, [...parameters])) as (typeof raw)[string]);
    checked[name] =
      result === P
        ? (...args) => create(symbol, (status) => call(...args, status) as Handle)
        : (...args) => check(symbol, call(...args) as number);
  }
  return { ...raw, checked } as Api;
}

export function sizes(values: number[]): BigUint64Array {
  return BigUint64Array.from(values, BigInt);
}
