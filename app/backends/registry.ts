import type { BackendEntry } from './backend.ts';
import { cuda } from './cuda/locate.ts';
import { opencl } from './opencl/locate.ts';

export const BACKENDS: BackendEntry[] = [opencl, cuda];

export function backendOf(api: string): BackendEntry | undefined {
  return BACKENDS.find((backend) => backend.api === api);
}
