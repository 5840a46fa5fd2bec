import koffi from 'koffi';
import { messageOf } from '../../model/errors.ts';
import { bindApi, type Api, type Handle } from './api.ts';
import { check } from './status.ts';

export interface Platform {
  cl: Api;
  handle: Handle;
}

type ListHandles = (size: number, handles: BigUint64Array | null, count: Uint32Array | null) => number;

const LOADERS: Partial<Record<NodeJS.Platform, string[]>> = {
  win32: ['OpenCL.dll'],
  darwin: ['/System/Library/Frameworks/OpenCL.framework/OpenCL'],
};
const UNIX_LOADERS = ['libOpenCL.so.1', 'libOpenCL.so'];

const NOTHING_FOUND = [-1, -1001];

export function listHandles(call: string, list: ListHandles): Handle[] {
  const count = new Uint32Array(1);
  const status = list(0, null, count);
  if (NOTHING_FOUND.includes(status)) return [];
  check(call, status);
  const handles = new BigUint64Array(count[0]);
  if (handles.length > 0) check(call, list(handles.length, handles, null));
  return [...handles];
}

function platformHandles(address: Handle): Handle[] {
  const list = koffi.decode(address, koffi.proto('int', ['uint', 'void *', 'void *'])) as ListHandles;
  return listHandles('clGetPlatformIDs', list);
}

/**
 * Talks to one vendor's library as a loader would: a platform starts with a pointer to its dispatch table.
 * That needs no loader, keeps other runtimes out of the process, and shows why a library does not load.
 */
function vendorPlatforms(path: string): Platform[] {
  const lookUp = koffi.load(path).func('void *clGetExtensionFunctionAddress(const char *)');
  const address = lookUp('clIcdGetPlatformIDsKHR') as Handle | null;
  if (!address) throw new Error('it is not an installable OpenCL driver (no clIcdGetPlatformIDsKHR)');
  return platformHandles(address).map((handle) => {
    const table = koffi.decode(handle, 'void *') as Handle;
    return { handle, cl: bindApi((_, slot) => koffi.decode(table, slot * 8, 'void *') as Handle | null) };
  });
}

function loaderPlatforms(): Platform[] {
  const failures: string[] = [];
  for (const name of LOADERS[process.platform] ?? UNIX_LOADERS) {
    try {
      const library = koffi.load(name);
      const cl = bindApi((symbol) => library.symbol(symbol) as Handle);
      return platformHandles(library.symbol('clGetPlatformIDs') as Handle).map((handle) => ({ handle, cl }));
    } catch (error) {
      failures.push(messageOf(error));
    }
  }
  throw new Error(failures[0]);
}

export function loadPlatforms(library: string | null): Platform[] {
  // The driver's compiler runs on koffi's stack.
  koffi.config({ sync_stack_size: 16 * 2 ** 20 });
  return library === null ? loaderPlatforms() : vendorPlatforms(library);
}
