import koffi, { type LibraryHandle } from 'koffi';
import { messageOf } from '../../model/errors.ts';
import { MissingLibrary } from '../backend.ts';
import type { Handle } from '../foreign.ts';
import { bindApi, type Api } from './api.ts';
import { loadablePath } from './stand-in.ts';
import { listWords, type Lister } from './status.ts';

export interface Platform {
  cl: Api;
  handle: Handle;
}

// The driver's compiler runs on koffi's stack.
koffi.config({ sync_stack_size: 16 * 2 ** 20 });

const LOADERS: Partial<Record<NodeJS.Platform, string[]>> = {
  win32: ['OpenCL.dll'],
  darwin: ['/System/Library/Frameworks/OpenCL.framework/OpenCL'],
};
const UNIX_LOADERS = ['libOpenCL.so.1', 'libOpenCL.so'];

/** koffi unloads a library once nothing refers to it, and a bare function address does not count. */
const loaded: LibraryHandle[] = [];

function load(path: string): LibraryHandle {
  const library = koffi.load(path);
  loaded.push(library);
  return library;
}

function platformHandles(address: Handle): Handle[] {
  const list = koffi.decode(address, koffi.proto('int', ['uint', 'void *', 'void *'])) as Lister;
  return listWords('clGetPlatformIDs', list);
}

/**
 * Talks to one vendor's library as a loader would: a platform starts with a pointer to its dispatch table.
 * That needs no loader, keeps other runtimes out of the process, and shows why a library does not load.
 */
function vendorPlatforms(path: string): Platform[] {
  const lookUp = load(loadablePath(path)).func('void *clGetExtensionFunctionAddress(const char *)');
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
      const library = load(name);
      const cl = bindApi((symbol) => library.symbol(symbol) as Handle);
      return platformHandles(library.symbol('clGetPlatformIDs') as Handle).map((handle) => ({ handle, cl }));
    } catch (error) {
      failures.push(messageOf(error));
    }
  }
  throw new MissingLibrary('loader', failures[0]);
}

export function loadPlatforms(library: string | null): Platform[] {
  return library === null ? loaderPlatforms() : vendorPlatforms(library);
}
