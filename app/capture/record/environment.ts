import { join } from 'node:path';

/** A program that loads a binary from its cache has no source to capture. */
const CACHES_OFF = {
  PYOPENCL_NO_CACHE: '1',
  OPENCV_OPENCL_CACHE_ENABLE: '0',
  MIOPEN_DISABLE_CACHE: '1',
  SYCL_CACHE_PERSISTENT: '0',
  GMX_OCL_NOGENCACHE: '1',
  // These are off unless they are set.
  GMX_OCL_GENCACHE: undefined,
  CLFFT_CACHE_PATH: undefined,
  VIENNACL_CACHE_PATH: undefined,
};

/** The program's environment, which its children inherit. `folder` holds the socket and the counters. */
export function environmentWith(layer: string, folder: string, env = process.env): NodeJS.ProcessEnv {
  const joined = (...parts: (string | undefined)[]): string => parts.filter(Boolean).join(':');
  return {
    ...env,
    ...CACHES_OFF,
    AF_JIT_KERNEL_CACHE_DIRECTORY: join(folder, 'arrayfire'),
    WEIR_CAPTURE: folder,
    OPENCL_LAYERS: joined(layer, env.OPENCL_LAYERS),
    // For a loader that ignores layers.
    LD_PRELOAD: joined(env.LD_PRELOAD, layer),
    // AddressSanitizer refuses to start after a preloaded library.
    ASAN_OPTIONS: joined('verify_asan_link_order=0', env.ASAN_OPTIONS),
  };
}
