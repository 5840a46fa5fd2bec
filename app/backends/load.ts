import type { Backend, Runtime } from './backend.ts';
import { cudaBackend } from './cuda/backend.ts';
import { openclBackend } from './opencl/backend.ts';

export function loadBackend({ api, library }: Runtime): Backend {
  return api === 'cuda' && library ? cudaBackend(library) : openclBackend(library);
}
